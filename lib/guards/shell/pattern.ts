import { resolvePath } from '../paths.ts';
import { isAlwaysSpelled, readingsOf, withoutAlias } from './aliases.ts';
import { flagsOf, hasOtherSpellings } from './flags.ts';
import { flagNamed, hasFlag, lookUp, type Options, optionsOf, valuesOf, wordsOf } from './options.ts';
import { sendsStatement } from './sql.ts';
import type { Step } from './step.ts';
import { programOf } from './wrappers.ts';

/** `pnpm run lint` is `pnpm lint`, but `bun run test` is not `bun test`. */
const OPTIONAL_RUN =
  /^(?:(?:npm|pnpm|yarn|mise) run |bun run (?!(?:test|build)$))(?!(?:publish|install|link|version|pack|update|audit)$)/;
const TAKES_MANY_TARGETS = new Set(['make', 'just', 'mvn', 'mvnw', 'gradle', 'gradlew', 'rake', 'turbo']);

/** Their arguments are text to print or look for. */
export const TEXT_PROGRAMS = new Set(wordsOf('echo printf grep rg ag ack sed awk man which type test ['));

/** Forms that only look, or back out. A pattern covers them only by naming them. */
const HARMLESS_FLAGS = ['--help', '--dry-run', '--dryrun', '--abort', '--no-run', '--collect-only'];
const HARMLESS: Record<string, string> = {
  make: '-n',
  'git stash': 'list show',
  'git push': '-n',
  'git rm': '-n',
  'git clean': '-n',
  'git add': '-n',
  'git restore': '-S --staged',
  'git tag': '-l --list',
  'git config': '-l --list --get get list',
  'git worktree': 'list',
};

/**
 * Whether a step, or a wrapper of it, is the command in `pattern`: the same program, its subcommands in order and its
 * flags anywhere, however they are spelled. `*` stands for any program, or for any characters of an operand. `VAR=x`
 * in front asks for that variable, a program with a folder for that very file, and a closing `$` for no further operand.
 * A pattern may also be the start of an SQL statement, with or without its client: `DROP TABLE`, `psql TRUNCATE`.
 */
export function matchesCommand(pattern: string, step: Step): boolean {
  return step.forms.some((form) => matchesForm(pattern, form, step));
}

/** Without the form's `step`, no variable is set and the program's folder is not compared. */
export function matchesForm(pattern: string, given: string[], step?: Step): boolean {
  const { variables, name, args, isClosed } = partsOf(pattern);
  if (step && sendsStatement([name, ...args], step)) return true;
  const form = withComposeAs(name, args, given);
  if (!isProgram(programOf(name), form[0] ?? '')) return false;
  if (!variables.every((variable) => step && isSet(variable, step))) return false;
  if (step && !isInFolder(name, step.forms.indexOf(given), step)) return false;
  if (step && sendsStatement(args, step)) return true;
  // `cat <<EOF` is how the shell writes a long string, not a use of cat.
  if (form[0] === 'cat' && form.length === 1) return false;
  const wanted = wantedBy([form[0] ?? '', ...args]);
  return readingsOf(form).some((actual) => {
    const run = optionalRunOf(actual);
    if (run !== undefined) actual.maybeValue.add(run);
    if (args.at(-1) === '--' && actual.beforeDashes === undefined) return false;
    if (isClosed && hasFurtherOperand(wanted, actual)) return false;
    return hasOperands(wanted, actual) && hasFlags(wanted, actual) && !isHarmless(wanted, actual);
  });
}

/** Words of which a matching command line holds at least one each. */
export function telltalesOf(pattern: string): string[] {
  const { variables, name, args } = partsOf(pattern);
  const set = variables.map((variable) => variable.slice(0, variable.indexOf('=')));
  if (name === '*')
    return [...set, ...args.filter((arg) => /^--[\w-]+$/.test(arg) && !hasOtherSpellings(arg)).slice(0, 1)];
  const program = programOf(name);
  const words = wantedBy([program, ...args]).operands.slice(0, 2);
  const spelled = words.filter((word) => /^[\w:-]+$/.test(word) && isAlwaysSpelled(program, word));
  return [...set, ...(program === 'docker-compose' ? ['docker', 'compose'] : [program]), ...spelled];
}

/**
 * `docker-compose` and `docker compose` are one program to a rule about what is done with it. A rule about the spelling
 * names the old one, at most with a harmless subcommand, and then they differ.
 */
function withComposeAs(name: string, args: string[], form: string[]): string[] {
  if (name === 'docker' && args.length > 1 && form[0] === 'docker-compose') return [name, 'compose', ...form.slice(1)];
  const isAboutEffect = name === 'docker-compose' && args.some((arg) => /^(?:-|(?:down|rm|kill)$)/.test(arg));
  return isAboutEffect && form[0] === 'docker' && form[1] === 'compose' ? [name, ...form.slice(2)] : form;
}

function partsOf(pattern: string): { variables: string[]; name: string; args: string[]; isClosed: boolean } {
  const words = wordsOf(pattern);
  const isClosed = words.length > 1 && words.at(-1) === '$';
  if (isClosed) words.pop();
  const variables: string[] = [];
  while (/^\w+=/.test(words[0] ?? '')) variables.push(words.shift() ?? '');
  return { variables, name: words[0] ?? '*', args: words.slice(1), isClosed };
}

function isSet(variable: string, { env = {}, forms }: Step): boolean {
  const byWrappers = forms.flatMap((form, index) => form.slice(0, -(forms[index + 1] ?? form).length));
  return [...Object.entries(env).map(([name, value]) => `${name}=${value}`), ...byWrappers].some((setting) =>
    isOperand(variable.replace(/["']/g, ''), setting),
  );
}

/** A bare name is found where it runs, in the active virtual environment, or else among the system's or npm's programs. */
function isInFolder(name: string, index: number, { forms, written, env, cwd }: Step): boolean {
  const folderOf = (path: string): string => path.slice(0, path.lastIndexOf('/') + 1).replace(/\/Scripts\/$/, '/bin/');
  const wanted = folderOf(name.replaceAll('\\', '/')).replace(/^(?:[.~]{0,2}\/)+/, '');
  if (wanted === '') return true;
  const path = (written?.[index] ?? '').replaceAll('\\', '/');
  const isManaged = /^(?:uv|poetry|pdm|pipenv|hatch)$/.test(forms[index - 1]?.[0] ?? '');
  const environment = env?.VIRTUAL_ENV || (isManaged ? '.venv' : undefined);
  const isOnPath = !environment && !path.includes('/');
  if (isOnPath && (/^\/(?:usr\/)?bin\//.test(name) || (index > 0 && wanted === 'node_modules/.bin/'))) return true;
  const found = environment && !path.includes('/') ? [path, `${environment}/bin/${path}`] : [path];
  return found.some((file) => folderOf(resolvePath(cwd, file)).endsWith(`/${wanted}`));
}

/** A number after a flag is its value. Any other word there may be a file or a filter, and so counts. */
function hasFurtherOperand(wanted: Options, { program, operands, maybeValue }: Options): boolean {
  // `git stash` is read as `git stash push`.
  if (program === 'git' && operands.join(' ') === 'stash push') return false;
  const ends = wanted.operands.map((word) => operands.findIndex((operand) => isOperand(word, operand)));
  const last = Math.max(-1, ...ends);
  return operands.some((operand, index) => index > last && !(maybeValue.has(index) && /^\d+$/.test(operand)));
}

/** `pip` covers `pip3` and `pip3.12`. */
function isProgram(wanted: string, actual: string): boolean {
  if (wanted === '*') return !TEXT_PROGRAMS.has(optionsOf([actual]).program);
  if (wanted === 'sed') return /^g?sed$/.test(actual);
  if (wanted === 'grep') return /^[ef]?grep$/.test(actual);
  return actual.startsWith(wanted) && /^(?:\d[\d.]*)?$/.test(actual.slice(wanted.length));
}

function wantedBy(words: string[]): Options {
  const options = optionsOf(withoutAlias(words));
  const run = optionalRunOf(options);
  if (run !== undefined) options.operands.splice(run, 1);
  return options;
}

function optionalRunOf({ program, operands }: Options): number | undefined {
  const run = operands.indexOf('run');
  return run >= 0 && operands[run + 1] && OPTIONAL_RUN.test(`${program} run ${operands[run + 1]}`) ? run : undefined;
}

function hasOperands(wanted: Options, { operands, maybeValue, program }: Options): boolean {
  let next = 0;
  return wanted.operands.every((word, position) => {
    const isSubcommand = /^[a-z][\w:-]*$/i.test(word) && !TAKES_MANY_TARGETS.has(program);
    if (!isSubcommand || position > 1) return operands.some((operand) => isOperand(word, operand));
    while (next < operands.length && operands[next] !== word && maybeValue.has(next)) next++;
    return operands[next++] === word;
  });
}

function isOperand(wanted: string, actual: string): boolean {
  const [start = '', end] = wanted.replace(/^\.\/(?=.)/, '').split('*');
  const plain = actual.replace(/^\.\/(?=.)/, '');
  return end === undefined ? plain === start : plain.startsWith(start) && plain.endsWith(end);
}

function hasFlags(wanted: Options, actual: Options): boolean {
  const { program, operands } = actual;
  const known = flagsOf(program, operands);
  return [...wanted.flags].every(([flag, values]) => {
    const spellings = flagNamed(known, flag)?.names ?? [flag];
    const given = [...valuesOf(actual, ...spellings), ...operands];
    return hasFlag(actual, ...spellings) && values.every((value) => given.some((word) => isOperand(value, word)));
  });
}

function isHarmless(wanted: Options, actual: Options): boolean {
  const { program, operands, flags } = actual;
  if (operands.length === 0 && flags.size === 1 && hasFlag(actual, '-v', '-V', '-h')) return wanted.flags.size === 0;
  // `helm install --version 2` does install.
  if (flags.get('--version')?.length === 0 && !operands.some((word) => /\d/.test(word)))
    return !wanted.flags.has('--version');
  if (program === 'git' && operands.length === 1 && flags.size === 0 && /^(?:tag|branch)$/.test(operands[0] ?? '')) {
    return true;
  }
  if (`${program} ${operands[0]}` === 'git restore' && hasFlag(actual, '-W', '--worktree')) return false;
  const marks = [...HARMLESS_FLAGS, ...wordsOf(lookUp(HARMLESS, program) ?? HARMLESS[`${program} ${operands[0]}`])];
  const has = (options: Options, mark: string): boolean => options.flags.has(mark) || options.operands[1] === mark;
  return marks.some((mark) => has(actual, mark) && !has(wanted, mark));
}
