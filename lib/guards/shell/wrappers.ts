import { posixFormOf } from './cmdlets.ts';
import { lookUp, wordsOf } from './options.ts';

export const MAX_WRAPPERS = 8;
const WORKSPACE = '-C -F --dir --cwd --filter --prefix --workspace';
const UV = '-p --python --with --from --project --directory --group --extra --package --env-file';

/** Commands that run another one, each with those of its own flags that take a value. */
const WRAPPERS: Record<string, string> = {
  sudo: '-u -g -h -p -C -D -R -T -U',
  doas: '-u -C',
  env: '-u -C -S',
  command: '',
  builtin: '',
  exec: '-a',
  nohup: '',
  time: '-f -o',
  nice: '-n',
  timeout: '-k -s',
  gtimeout: '-k -s',
  stdbuf: '-i -o -e',
  watch: '-n',
  xargs: '-I -n -P -L -d -E -s -a',
  flock: '-w -E',
  ionice: '-c -n',
  caffeinate: '-t -w',
  'xvfb-run': '-n -s',
  wsl: '-d -u --cd',
  ...Object.fromEntries(wordsOf('setsid chronic unbuffer winpty busybox corepack rtk').map((name) => [name, ''])),
  'cross-env': '',
  dotenv: '-e -c -v',
  npx: '-p --package',
  pnpx: '',
  bunx: '-p --package',
  uvx: UV,
  'npm exec': `-p --package -w ${WORKSPACE}`,
  'npm x': `-p --package -w ${WORKSPACE}`,
  'pnpm exec': WORKSPACE,
  'pnpm dlx': '--package',
  'yarn exec': '',
  'yarn dlx': '-p',
  'bun x': '',
  'uv run': UV,
  'poetry run': '',
  'pipenv run': '',
  'pdm run': '',
  'hatch run': '',
  'pipx run': '--spec',
  'conda run': '-n -p --name',
  'mamba run': '-n -p --name',
  'micromamba run': '-n -p --name',
  'pixi run': '-e --environment',
  'rye run': '',
  'volta run': '--node --npm --yarn',
  'fnm exec': '--using',
  'asdf exec': '',
  'pyenv exec': '',
  'rbenv exec': '',
  'devbox run': '',
  'direnv exec': '',
  'dotenvx run': '-f -e --env-file',
  'doppler run': '-p -c --project --config',
  'infisical run': '--env --path',
  'op run': '--env-file',
  'bundle exec': '',
  'composer exec': '',
};

/** These take a time, a lock file or a folder before the command. */
const TAKES_OPERAND = /^(?:g?timeout|flock|direnv)$/;

/** `pnpm jest` runs jest, but `pnpm add` runs no program called add. */
const SCRIPT_RUNNERS = new Set(['pnpm', 'yarn', 'bun']);
const RUNNER_COMMANDS = new Set(
  wordsOf(`add install i ci remove rm un uninstall update up upgrade link unlink list ls why info view outdated audit
    publish pack init create patch config test start build version help workspace npm`),
);
const INTERPRETER = /^(?:python[\d.]*|py|node|tsx|ruby|php)$/;
export const SHELL = /^(?:ba|z|da|k)?sh$/;
export const WINDOWS_SHELL = /^(?:pwsh|powershell|cmd)$/i;

/** The command and each command that it wraps. */
export function formsOf(words: string[]): string[][] {
  return unwrap(words).forms;
}

export function unwrap(words: string[]): { forms: string[][]; written: string[] } {
  const forms: string[][] = [];
  const written: string[] = [];
  for (let rest = words; rest.length > 0 && forms.length < MAX_WRAPPERS; ) {
    const form = [programOf(rest[0] ?? ''), ...rest.slice(1)];
    forms.push(form);
    written.push(rest[0] ?? '');
    rest = wrappedBy(form);
  }
  return { forms, written };
}

/** `/usr/bin/npm`, `npm.cmd` and `npm@10` are all npm. */
export function programOf(word: string): string {
  const name = word.slice(Math.max(word.lastIndexOf('/'), word.lastIndexOf('\\')) + 1);
  return name.replace(/\.(?:exe|cmd|bat)$/i, '').split(/(?<=.)@/)[0] ?? '';
}

function wrappedBy([program = '', ...args]: string[]): string[] {
  const posix = posixFormOf([program, ...args]);
  if (posix) return posix;
  if (program === 'rtk' && args[0] === 'read') return ['cat', ...args.slice(1)];
  if (program === 'rtk' && /^(?:proxy|err|test|summary)$/.test(args[0] ?? '')) return args.slice(1);
  if (program === 'uv' && args[0] === 'tool' && args[1] === 'run') return skipOptions(args.slice(2), UV);
  if (program === 'nix' && /^(?:develop|shell)$/.test(args[0] ?? '')) {
    const flag = args.findIndex((arg) => arg === '-c' || arg === '--command');
    return flag < 0 ? [] : args.slice(flag + 1);
  }
  if (SHELL.test(program)) {
    const { letters, operands } = shellArguments(args);
    return /[cns]/.test(letters) ? [] : operands;
  }
  if (program === 'find') return execOfFind(args);
  if (program === 'command' && /^-[vV]/.test(args[0] ?? '')) return [];
  if (program === 'mise' && /^(?:x|exec)$/.test(args[0] ?? '')) return args.slice(args.indexOf('--') + 1);
  if (INTERPRETER.test(program)) return scriptOf(program, args);

  const own = lookUp(WRAPPERS, program);
  const skipped = TAKES_OPERAND.test(program) ? 1 : 0;
  if (own !== undefined) return skipOptions(args, own).slice(skipped);

  const [subcommand = '', ...rest] = skipOptions(args, program === 'npm' ? `-w ${WORKSPACE}` : WORKSPACE);
  const nested = lookUp(WRAPPERS, `${program} ${subcommand}`);
  if (nested !== undefined) return skipOptions(rest, nested).slice(skipped);
  if (!SCRIPT_RUNNERS.has(program)) return [];
  const script = subcommand === 'run' ? skipOptions(rest, WORKSPACE) : [subcommand, ...rest];
  return !script[0] || RUNNER_COMMANDS.has(script[0]) ? [] : script;
}

/** A shell's own options, as the letters that are switched on, and what follows them. `-o` takes a name. */
export function shellArguments(args: string[]): { letters: string; operands: string[] } {
  let letters = '';
  let index = 0;
  for (; /^[-+]/.test(args[index] ?? ''); index++) {
    const arg = args[index] ?? '';
    if (/^-[a-z]+$/i.test(arg)) letters += arg;
    if (/^(?:[-+][a-z]{0,9}o[a-z]{0,9}|--rcfile|--init-file)$/i.test(arg)) index++;
  }
  return { letters, operands: args.slice(index) };
}

function skipOptions(args: string[], valueFlags: string): string[] {
  const takesValue = wordsOf(valueFlags);
  let index = 0;
  while (/^(?:-|\w+=)/.test(args[index] ?? '')) index += takesValue.includes(args[index] ?? '') ? 2 : 1;
  return args.slice(index);
}

/** `python -m pip` runs pip, and `node deploy.js` runs deploy.js. `node --check` only checks the syntax. */
function scriptOf(program: string, args: string[]): string[] {
  const rest = skipOptions(args, '');
  const flags = args.slice(0, args.length - rest.length);
  if (program.startsWith('py') && flags.includes('-m')) return rest;
  return flags.some((flag) => /^(?:-[a-z]*c|-[enp]|--check|--eval)$/.test(flag)) ? [] : rest;
}

function execOfFind(args: string[]): string[] {
  const start = args.findIndex((arg) => arg === '-exec' || arg === '-execdir');
  if (start < 0) return [];
  const end = args.findIndex((arg, index) => index > start && (arg === ';' || arg === '+'));
  const folder = args[0]?.startsWith('-') ? '.' : args[0];
  return args.slice(start + 1, end < 0 ? undefined : end).map((arg) => (arg === '{}' ? `${folder}/{}` : arg));
}
