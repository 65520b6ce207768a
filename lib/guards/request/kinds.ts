/** How people ask for a kind of thing: a class of commands, a sort of tool, a dependency, a new file. */
import { regex } from '../../language/patterns.ts';
import { escapeRegex } from '../regex.ts';
import { lookUp } from '../shell/options.ts';
import { GOALS, verb } from './paraphrases.ts';
import type { Subject } from './subject.ts';

/** Up to a few words between a verb and its object, none of which turns to something else. */
const NEAR = String.raw`(?: (?!(?:not|instead|without|but|from|for|to|in|of|about)\b)\S+){0,3}? \W?`;
const RUN = `(?:re-?)?run|execute|start|launch`;
const USE = String.raw`\b(?:use|using|with|via|in|spawn|launch|start|run|call|try|create|ask|have|to)`;

const row = (name: string, pattern: string, matches: string[], rejects: string[]): string =>
  regex({ name: `request for ${name}`, pattern: new RegExp(pattern), matches, rejects }).source;

const NEW_DEPENDENCY = row(
  'a dependency',
  String.raw`${verb('add|install')}${NEAR}(?:dependenc(?:y|ies)|deps?|packages?|librar(?:y|ies))\b(?!\.\w)`,
  ['add a dependency', 'install a date library', 'add the missing deps', 'install the packages'],
  ['add a test for the package', 'add it to package.json'],
);

/** By the name of a class of commands, or the role of a tool. */
const KINDS: Record<string, string> = {
  '<tests>': row(
    'the tests',
    String.raw`${verb(RUN)}${NEAR}(?:tests?|specs?|suite)\b|${verb('test')} (?:it|this|that|everything)\b`,
    ['run the tests', 'rerun the e2e suite', 'execute the specs', 'test it'],
    ['fix the tests', 'the test this breaks'],
  ),
  '<linter>': row(
    'the linter',
    String.raw`${verb(RUN)}${NEAR}lint|^lint\b|${verb('lint')} (?:it|this|the|everything)\b`,
    ['run the linter', 'lint', 'then lint it'],
    ['fix the lint error'],
  ),
  '<typecheck>': row(
    'a type check',
    `${verb(RUN)}${NEAR}type[- ]?check|${verb('type-?check|check (?:the )?types')}`,
    ['run the type checker', 'typecheck it', 'check the types'],
    ['the typecheck is slow'],
  ),
  '<formatter>': row(
    'the formatter',
    String.raw`${verb(RUN)}${NEAR}format|${verb('(?:re)?format')} (?:it|this|everything|the (?:code|files?))\b`,
    ['run the formatter', 'reformat the code', 'format it'],
    ['format the date'],
  ),
  '<build>': row(
    'a build',
    String.raw`${verb(`${RUN}|do`)}${NEAR}build\b|${verb('(?:re)?build|compile')}(?:\W*$| (?:it|and|everything|the (?:app|project))\b)`,
    ['run a build', 'rebuild', 'build the project', 'compile it'],
    ['build a login page'],
  ),
  '<dev-server>': row(
    'the dev server',
    String.raw`${verb(`${RUN}|restart|spin up|boot`)}${NEAR}(?:server|app|dev)\b`,
    ['start the dev server', 'run the app', 'restart the server', 'spin up dev'],
    ['fix the server', 'run the tests for the app'],
  ),
  '<db-reset>': row(
    'a database reset',
    String.raw`${verb('reset|wipe|drop|recreate')}${NEAR}(?:db|database)\b`,
    ['reset the db', 'wipe the local database', 'drop the db', 'recreate the database'],
    ['drop the column from the database'],
  ),
  '<add-dependency>': NEW_DEPENDENCY,
  '<git-write>': GOALS['git add'] ?? '',
  subagent: row(
    'a subagent',
    String.raw`${USE}${NEAR}(?:sub-?)?agents?\b(?!\.\w)|${verb('delegate')}`,
    ['use a subagent', 'spawn three agents', 'with parallel sub-agents', 'delegate it'],
    ['fix the agent', 'put it in agents.md'],
  ),
  web: row(
    'the web',
    String.raw`${verb('search|look|check|research|find')}(?: \S+){0,4}? (?:online|the (?:web|internet))\b(?! app)|${verb('google|web ?search')}(?= (?:it|this|that|for)\b)|${USE}${NEAR}web ?search|${verb('fetch|read|open|see|check')}${NEAR}https?:`,
    ['search the web', 'look it up online', 'google it', 'use web search', 'read https://example.com'],
    ['fix the web app', 'add google login'],
  ),
  worktree: row(
    'a worktree',
    String.raw`${USE}${NEAR}work ?trees?\b`,
    ['use a worktree', 'do it in a new worktree'],
    ['delete the worktree'],
  ),
};

const CREATE = verb('create|write|add|make|generate|draft|save|put');

/** What people call a new file, by its path. */
const FILE_KINDS: [path: RegExp, nouns: string][] = [
  [/\.mdx?$/i, 'markdown|md file|docs?|documentation|guide'],
  [/(?:^|[/._-])(?:tests?|specs?)[/._-]/i, 'tests?|specs?'],
  [/\.(?:sh|bash|ps1)$|(?:^|\/)scripts\//i, 'scripts?'],
  [/migrations?\//i, 'migrations?'],
  [/\.ipynb$/i, 'notebooks?'],
  [/\.stories\./i, 'story|stories'],
];

/** A pattern for the ways to ask for the subject by its kind, if it has one. */
export function kindOf(subject: Subject): string | undefined {
  switch (subject.kind) {
    case 'command':
      return subject.pattern.startsWith('<') ? lookUp(KINDS, subject.pattern) : undefined;
    case 'tool':
      return [lookUp(KINDS, subject.role ?? '') ?? [], toolByName(subject.name)].flat().join('|');
    case 'dependency':
      return [NEW_DEPENDENCY, ...subject.names.map(packageByName)].join('|');
    case 'file':
      return subject.action === 'create' ? newFile(subject) : undefined;
    default:
      return undefined;
  }
}

/** An MCP tool is asked for by its own name or its server's. */
function toolByName(tool: string): string {
  const names = tool
    .replace(/^mcp__/, '')
    .split('__')
    .map((name) => escapeRegex(name.replace(/(?<=[a-z])(?=[A-Z])|-/g, '_').toLowerCase()).replaceAll('_', '[-_ ]?'));
  return String.raw`\b(?:use|using|via|call|try|with)(?: the)? (?:${names.join('|')})\b`;
}

function packageByName(spec: string): string {
  const name = escapeRegex(spec.toLowerCase().replace(/(?<=.)[@=<>~[].*/, ''));
  return String.raw`\b(?:add|install|use|using|with|try|(?:switch|migrate|move) to)${NEAR}${name}(?![\w-])`;
}

/** The kind is that of the ban, not of the file: "add a test" asks for nothing that a ban on `*.test.js` is about. */
function newFile({ path, globs }: Extract<Subject, { kind: 'file' }>): string {
  const extension = /\.(\w+)$/.exec(path)?.[1]?.toLowerCase();
  const kindsOf = (name: string): string[] => FILE_KINDS.flatMap(([kind, words]) => (kind.test(name) ? words : []));
  const bans = globs.filter((glob) => !glob.startsWith('!'));
  const typed = bans.filter((glob) => /\.(?:\w+|\{.*\})$/.test(glob));
  const nouns = kindsOf(path);
  // Every ban names a type, so the same work could go in a file of another.
  const names =
    bans.length > 0 && typed.length === bans.length
      ? [
          ...kindsOf(`.${extension}`),
          `${extension} (?:${['files?', ...nouns].join('|')})`,
          ...nouns.map((noun) => `(?:${noun})(?: files?)? in ${extension}`),
        ]
      : [...nouns, 'new files?', ...(extension ? [`${extension} files?`] : [])];
  return String.raw`${CREATE}${NEAR}(?:${names.join('|')})\b`;
}
