import { wordsOf } from './options.ts';
import type { Step } from './step.ts';
import { programOf } from './wrappers.ts';

const CLIENTS = new Set(
  wordsOf(`psql pgcli mysql mariadb mycli sqlite sqlite3 duckdb sqlcmd sqlplus clickhouse clickhouse-client cockroach bq
    snowsql cqlsh usql turso wrangler supabase prisma`),
);
/** They run a client somewhere else. */
const REMOTE = new Set(wordsOf('docker docker-compose podman kubectl ssh'));
const VERB = /^(?:drop|truncate|delete|update|insert|alter|create|grant|revoke|select)$/i;
const LITERAL_OR_COMMENT = /'[^']*'|--[^\n]*|\/\*[\s\S]{0,2000}?\*\//g;

/** The SQL that a step gives to a database client, in arguments or as input. */
export function sqlOf(step: Step): string[] {
  const form = step.forms.at(-1) ?? [];
  const client = form.findIndex((word) => CLIENTS.has(programOf(word)));
  if (client < 0 || (client > 0 && !REMOTE.has(form[0] ?? ''))) return [];
  const args = form.slice(client + 1).map((arg) => arg.replace(/^(?:--[\w-]+=|-[ceQq])/, ''));
  return [...args.filter((arg) => /\s/.test(arg)), ...(step.input ? [step.input] : [])];
}

/** Whether the step sends a statement that opens with the first word, and has the others in order: `DROP TABLE`. */
export function sendsStatement([verb = '', ...words]: string[], step: Step): boolean {
  if (!VERB.test(verb)) return false;
  const statements = sqlOf(step).flatMap((sql) => sql.replace(LITERAL_OR_COMMENT, ' ').toLowerCase().split(';'));
  return statements.some((statement) => {
    // A line that starts with a backslash or a dot is a command to the client, and has no semicolon.
    const [first, ...rest] = statement.replace(/^[ \t]*[\\.].*/gm, '').match(/\w+/g) ?? [];
    let next = 0;
    for (const word of rest) if (word === words[next]?.toLowerCase()) next++;
    return first === verb.toLowerCase() && next === words.length;
  });
}
