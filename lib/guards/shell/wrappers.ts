import { lookUp, wordsOf } from './options.ts';

export const MAX_WRAPPERS = 8;
const WORKSPACE = '-C -F -w --dir --cwd --filter --prefix --workspace';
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
  corepack: '',
  'cross-env': '',
  dotenv: '-e -c -v',
  npx: '-p --package',
  pnpx: '',
  bunx: '-p --package',
  uvx: UV,
  'npm exec': `-p --package ${WORKSPACE}`,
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
  'bundle exec': '',
  'composer exec': '',
};

/** `pnpm jest` runs jest, but `pnpm add` runs no program called add. */
const SCRIPT_RUNNERS = new Set(['pnpm', 'yarn', 'bun']);
const RUNNER_COMMANDS = new Set(
  wordsOf(`add install i ci remove rm uninstall update up upgrade link unlink list ls why info view outdated audit
    publish pack init create patch config test start build version help workspace npm`),
);
const INTERPRETER = /^(?:(?:ba|z|da)?sh|python[\d.]*|py|node|tsx|ruby|php)$/;
export const SHELL = /^(?:ba|z|da|k)?sh$/;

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
  if (program === 'find') return execOfFind(args);
  if (program === 'command' && /^-[vV]/.test(args[0] ?? '')) return [];
  if (program === 'mise' && /^(?:x|exec)$/.test(args[0] ?? '')) return args.slice(args.indexOf('--') + 1);
  if (INTERPRETER.test(program)) return scriptOf(program, args);

  const own = lookUp(WRAPPERS, program);
  if (own !== undefined) return skipOptions(args, own).slice(program.endsWith('timeout') ? 1 : 0);

  const [subcommand = '', ...rest] = skipOptions(args, WORKSPACE);
  const nested = lookUp(WRAPPERS, `${program} ${subcommand}`);
  if (nested !== undefined) return skipOptions(rest, nested);
  if (!SCRIPT_RUNNERS.has(program)) return [];
  const script = subcommand === 'run' ? skipOptions(rest, WORKSPACE) : [subcommand, ...rest];
  return !script[0] || RUNNER_COMMANDS.has(script[0]) ? [] : script;
}

function skipOptions(args: string[], valueFlags: string): string[] {
  const takesValue = wordsOf(valueFlags);
  let index = 0;
  while (/^(?:-|\w+=)/.test(args[index] ?? '')) index += takesValue.includes(args[index] ?? '') ? 2 : 1;
  return args.slice(index);
}

/** `python -m pip` runs pip, and `bash deploy.sh` runs deploy.sh. `bash -n` only checks the syntax. */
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
