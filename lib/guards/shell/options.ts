import { type Flag, flagsOf } from './flags.ts';

/** A command's words, sorted. `maybeValue` holds the operands that may belong to an unknown flag before them. */
export type Options = {
  program: string;
  operands: string[];
  maybeValue: Set<number>;
  flags: Map<string, string[]>;
  /** How many operands came before `--`. */
  beforeDashes?: number;
};

const SAME_PROGRAM: Record<string, string> = { egrep: 'grep', fgrep: 'grep', gsed: 'sed', gawk: 'awk' };

const ABBREVIATES = new Set(['git', 'sed', 'rm', 'chmod']);

/** Programs whose long flags have one dash, so that `-auto-approve` is not twelve short ones. */
const SINGLE_DASH = new Set(['find', 'go', 'terraform', 'tofu', 'terragrunt', 'java', 'xcodebuild', 'ffmpeg', 'kill']);

export function optionsOf([name = '', ...args]: string[]): Options {
  const program = lookUp(SAME_PROGRAM, name) ?? name;
  const options: Options = { program, operands: [], maybeValue: new Set(), flags: new Map() };
  let known = flagsOf(program, []);
  let afterFlag = false;
  for (let index = 0; index < args.length; index++) {
    const arg = args[index] ?? '';
    if (options.beforeDashes !== undefined || !/^-./.test(arg)) {
      if (afterFlag && program !== 'git') options.maybeValue.add(options.operands.length);
      if (options.operands.push(arg) <= 2) known = flagsOf(program, options.operands);
      afterFlag = false;
    } else if (arg === '--') {
      options.beforeDashes = options.operands.length;
    } else {
      const { names, value } = splitFlag(arg, program, known);
      const takesNext = value === undefined && flagNamed(known, names.at(-1) ?? '')?.value === 'next';
      addFlags(options, names, takesNext ? args[++index] : value);
      afterFlag = value === undefined && !takesNext;
    }
  }
  return options;
}

export function hasFlag({ flags }: Options, ...names: string[]): boolean {
  return names.some((name) => flags.has(name));
}

export function valuesOf({ flags }: Options, ...names: string[]): string[] {
  return names.flatMap((name) => flags.get(name) ?? []);
}

/** The key comes from a command line, where `constructor` is a word like any other. */
export function lookUp<Value>(table: Record<string, Value>, key: string): Value | undefined {
  return Object.hasOwn(table, key) ? table[key] : undefined;
}

export function wordsOf(text = ''): string[] {
  return text.split(/\s+/).filter(Boolean);
}

export function flagNamed(known: Flag[], name: string): Flag | undefined {
  return known.find(({ names }) => names.includes(name));
}

/** Git and the GNU tools take the start of a long option for all of it, if it starts no other. */
function inFull(name: string, program: string, known: Flag[]): string {
  if (!ABBREVIATES.has(program) || name.length < 4) return name;
  const [only = name, other] = new Set(known.flatMap(({ names }) => names.filter((full) => full.startsWith(name))));
  return other ? name : only;
}

function splitFlag(arg: string, program: string, known: Flag[]): { names: string[]; value?: string } {
  if (/^-(?:-|\d+$)/.test(arg) || SINGLE_DASH.has(program)) {
    const equals = arg.indexOf('=');
    const names = [inFull(equals < 0 ? arg : arg.slice(0, equals), program, known)];
    return equals < 0 ? { names } : { names, value: arg.slice(equals + 1) };
  }
  const names: string[] = [];
  for (let index = 1; index < arg.length; index++) {
    if (index > 1 && !/[a-z\d]/i.test(arg.charAt(index))) return { names, value: arg.slice(index).replace(/^=/, '') };
    names.push(`-${arg.charAt(index)}`);
    if (flagNamed(known, `-${arg.charAt(index)}`)?.value)
      return { names, value: arg.slice(index + 1).replace(/^=/, '') || undefined };
  }
  return { names };
}

function addFlags({ flags, program, operands }: Options, names: string[], value: string | undefined): void {
  // Before git's subcommand, `-C` and `-c` mean something else than after it.
  const prefix = program === 'git' && operands.length === 0 && !names[0]?.startsWith('--') ? 'git' : '';
  for (const name of names) if (!flags.has(prefix + name)) flags.set(prefix + name, []);
  if (value !== undefined) flags.get(prefix + names.at(-1))?.push(value);
}
