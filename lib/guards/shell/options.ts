/** A command's words, sorted. `maybeValue` holds the operands that may belong to an unknown flag before them. */
export type Options = {
  program: string;
  operands: string[];
  maybeValue: Set<number>;
  flags: Map<string, string[]>;
  /** How many operands came before `--`. */
  beforeDashes?: number;
};

const GREP = '-e -f -m -A -B -C --regexp --file --include --exclude --exclude-dir';

/** Flags that take the next word, by program or by program and subcommand. */
const VALUE_FLAGS: Record<string, string> = {
  git: '-C -c --git-dir --work-tree --namespace',
  'git commit': '-m -F -C -c -t --message --file --author --date --trailer --fixup --squash --template --cleanup',
  'git merge': '-m -F -s -X',
  'git tag': '-m -F -u',
  'git stash': '-m --message',
  'git push': '-o --push-option --repo',
  'git checkout': '-b -B --orphan',
  'git switch': '-c -C --create --force-create --orphan',
  'git worktree': '-b -B',
  'git clean': '-e',
  'git log': '-S -G -n --grep --author',
  'git grep': GREP,
  gh: '-R -t -b -F -B -H -l -a --repo --title --body --body-file --base --head --label --subject --search',
  glab: '-R -t -d -m --repo --title --description --message',
  kubectl: '-n -l -o -f -k -c --namespace --context --selector',
  helm: '-n -f --namespace --kube-context',
  grep: GREP,
  rg: `${GREP} -g -t -T -r --glob --iglob --type --type-not --replace`,
  sed: '-e -f --expression --file',
  perl: '-e -E',
  awk: '-f -F -v',
  head: '-n -c',
  tail: '-n -c',
  cut: '-d -f -c',
  cp: '-t',
  mv: '-t',
  curl: '-o -d -H -X --output --data --header',
  wget: '-O',
  truncate: '-s',
  touch: '-r -d -t',
};
const SAME_PROGRAM: Record<string, string> = { egrep: 'grep', fgrep: 'grep', gsed: 'sed', gawk: 'awk' };

/** Programs whose long flags have one dash, so that `-auto-approve` is not twelve short ones. */
const SINGLE_DASH = new Set(['find', 'go', 'terraform', 'tofu', 'terragrunt', 'java', 'xcodebuild', 'ffmpeg', 'kill']);

export function optionsOf([name = '', ...args]: string[]): Options {
  const program = lookUp(SAME_PROGRAM, name) ?? name;
  const options: Options = { program, operands: [], maybeValue: new Set(), flags: new Map() };
  let valueFlags = wordsOf(lookUp(VALUE_FLAGS, program));
  let afterFlag = false;
  for (let index = 0; index < args.length; index++) {
    const arg = args[index] ?? '';
    if (options.beforeDashes !== undefined || !/^-./.test(arg)) {
      if (afterFlag && program !== 'git') options.maybeValue.add(options.operands.length);
      if (options.operands.push(arg) === 1 && program === 'git') valueFlags = wordsOf(VALUE_FLAGS[`git ${arg}`]);
      afterFlag = false;
    } else if (arg === '--') {
      options.beforeDashes = options.operands.length;
    } else {
      const { names, value } = splitFlag(arg, program, valueFlags);
      const takesNext = value === undefined && valueFlags.includes(names.at(-1) ?? '');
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

function splitFlag(arg: string, program: string, valueFlags: string[]): { names: string[]; value?: string } {
  if (/^-(?:-|\d+$)/.test(arg) || SINGLE_DASH.has(program)) {
    const equals = arg.indexOf('=');
    return equals < 0 ? { names: [arg] } : { names: [arg.slice(0, equals)], value: arg.slice(equals + 1) };
  }
  const names: string[] = [];
  for (let index = 1; index < arg.length; index++) {
    if (index > 1 && !/[a-z\d]/i.test(arg.charAt(index))) return { names, value: arg.slice(index).replace(/^=/, '') };
    names.push(`-${arg.charAt(index)}`);
    if (valueFlags.includes(`-${arg.charAt(index)}`)) return { names, value: arg.slice(index + 1) || undefined };
  }
  return { names };
}

function addFlags({ flags, program, operands }: Options, names: string[], value: string | undefined): void {
  // Before git's subcommand, `-C` and `-c` mean something else than after it.
  const prefix = program === 'git' && operands.length === 0 && !names[0]?.startsWith('--') ? 'git' : '';
  for (const name of names) if (!flags.has(prefix + name)) flags.set(prefix + name, []);
  if (value !== undefined) flags.get(prefix + names.at(-1))?.push(value);
}
