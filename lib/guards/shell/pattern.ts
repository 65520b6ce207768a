import { resolvePath } from '../paths.ts';
import { hasFlag, lookUp, type Options, optionsOf, valuesOf, wordsOf } from './options.ts';
import type { Step } from './step.ts';
import { programOf } from './wrappers.ts';

/** Spellings of one flag, by program or by program and subcommand. */
const SAME_FLAGS: Record<string, string[]> = {
  rm: ['-r -R --recursive', '-f --force'],
  chmod: ['-R --recursive'],
  sed: ['-i --in-place'],
  curl: ['-k --insecure'],
  docker: ['-v --volumes', '-a --all', '-f --force'],
  'docker-compose': ['-v --volumes'],
  kubectl: ['-n --namespace', '-A --all-namespaces'],
  npm: ['-g --global', '-f --force', '-D --save-dev'],
  pnpm: ['-g --global', '-D --save-dev'],
  bun: ['-g --global'],
  pip: ['-U --upgrade', '-e --editable'],
  kill: ['-9 -KILL -SIGKILL'],
  'pre-commit': ['-a --all-files'],
  jest: ['-u --updateSnapshot'],
  vitest: ['-u --update'],
  git: ['-f --force'],
  'git push': ['-d --delete', '-u --set-upstream'],
  'git commit': ['-n --no-verify', '-a --all', '-s --signoff'],
  'git add': ['-A --all', '-u --update'],
  'git pull': ['-r --rebase'],
  'git rebase': ['-i --interactive'],
  'gh pr': ['-s --squash', '-d --draft'],
};

const SAME_SUBCOMMAND: Record<string, string> = {
  'npm i': 'install',
  'npm add': 'install',
  'npm t': 'test',
  'npm run-script': 'run',
  'pnpm i': 'install',
  'pnpm t': 'test',
  'bun i': 'install',
  'cargo t': 'test',
  'cargo b': 'build',
};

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
 */
export function matchesCommand(pattern: string, step: Step): boolean {
  return step.forms.some((form) => matchesForm(pattern, form, step));
}

/** Without the form's `step`, no variable is set and the program's folder is not compared. */
export function matchesForm(pattern: string, form: string[], step?: Step): boolean {
  const { variables, name, args, isClosed } = partsOf(pattern);
  if (!isProgram(programOf(name), form[0] ?? '')) return false;
  if (!variables.every((variable) => step && isSet(variable, step))) return false;
  if (step && !isInFolder(name, step.forms.indexOf(form), step)) return false;
  const actual = canonical(form);
  const wanted = canonical([actual.program, ...args], false);
  if (isClosed && hasFurtherOperand(wanted, actual)) return false;
  if (args.at(-1) === '--' && actual.beforeDashes === undefined) return false;
  // `cat <<EOF` is how the shell writes a long string, not a use of cat.
  if (actual.program === 'cat' && form.length === 1) return false;
  return hasOperands(wanted, actual) && hasFlags(wanted, actual) && !isHarmless(wanted, actual);
}

/** Words of which a matching command line holds at least one each. */
export function telltalesOf(pattern: string): string[] {
  const { name, args } = partsOf(pattern);
  if (name === '*') return args.filter((arg) => /^--[\w-]+$/.test(arg) && !isAliased(arg)).slice(0, 1);
  const program = programOf(name);
  const { operands } = canonical([program, ...args], false);
  const aliased = Object.values(SAME_SUBCOMMAND);
  return [program, ...operands.slice(0, 2).filter((word) => /^[\w:-]+$/.test(word) && !aliased.includes(word))];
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

/** A bare name is found in the active virtual environment, or, for a script given to an interpreter, where it runs. */
function isInFolder(name: string, index: number, { forms, written, env, cwd }: Step): boolean {
  const folderOf = (path: string): string => path.replace(/[^/]*$/, '').replace(/\/Scripts\/$/, '/bin/');
  const wanted = folderOf(name.replaceAll('\\', '/')).replace(/^(?:[.~]{0,2}\/)+/, '');
  if (wanted === '') return true;
  const path = (written?.[index] ?? '').replaceAll('\\', '/');
  const isManaged = /^(?:uv|poetry|pdm|pipenv|hatch)$/.test(forms[index - 1]?.[0] ?? '');
  const environment = env?.VIRTUAL_ENV || (isManaged ? '.venv' : undefined);
  const found = environment && !path.includes('/') ? [path, `${environment}/bin/${path}`] : [path];
  return found.some((file) => folderOf(resolvePath(cwd, file)).endsWith(`/${wanted}`));
}

/** A number after a flag is its value. Any other word there may be a file or a filter, and so counts. */
function hasFurtherOperand(wanted: Options, { operands, maybeValue }: Options): boolean {
  const ends = wanted.operands.map((word) => operands.findIndex((operand) => isOperand(word, operand)));
  const last = Math.max(-1, ...ends);
  return operands.some((operand, index) => index > last && !(maybeValue.has(index) && /^\d+$/.test(operand)));
}

function isAliased(flag: string): boolean {
  return Object.values(SAME_FLAGS).some((groups) => groups.some((group) => wordsOf(group).includes(flag)));
}

/** `pip` covers `pip3` and `pip3.12`. */
function isProgram(wanted: string, actual: string): boolean {
  if (wanted === '*') return !TEXT_PROGRAMS.has(optionsOf([actual]).program);
  if (wanted === 'grep') return /^[ef]?grep$/.test(actual);
  return actual.startsWith(wanted) && /^(?:\d[\d.]*)?$/.test(actual.slice(wanted.length));
}

function canonical(form: string[], isRun = true): Options {
  const options = optionsOf(form);
  const { program, operands, flags } = options;
  if (operands[0]) operands[0] = SAME_SUBCOMMAND[`${program} ${operands[0]}`] ?? operands[0];
  const run = operands.indexOf('run');
  if (run >= 0 && operands[run + 1] && OPTIONAL_RUN.test(`${program} run ${operands[run + 1]}`)) {
    if (isRun) options.maybeValue.add(run);
    else operands.splice(run, 1);
  }
  if (!isRun) return options;
  if (program === 'cargo' && operands[0]?.startsWith('+')) options.maybeValue.add(0);
  if (
    program === 'git' &&
    operands[0] === 'branch' &&
    hasFlag(options, '-d', '--delete') &&
    hasFlag(options, '-f', '--force')
  )
    flags.set('-D', []);
  if (program === 'yarn' && operands.length === 0) operands.push('install');
  if (program === 'yarn' && operands[0] === 'workspace') options.maybeValue.add(0).add(1);
  if (program === 'git' && operands[0] === 'push' && operands.some((ref) => ref.startsWith('+'))) flags.set('-f', []);
  return options;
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
  const groups = [program.replace(/[\d.]{1,5}$/, ''), `${program} ${operands[0]}`]
    .flatMap((key) => lookUp(SAME_FLAGS, key) ?? [])
    .map((group) => wordsOf(group));
  return [...wanted.flags].every(([flag, values]) => {
    const spellings = groups.find((group) => group.includes(flag)) ?? [flag];
    const given = [...valuesOf(actual, ...spellings), ...operands];
    return hasFlag(actual, ...spellings) && values.every((value) => given.includes(value));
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
