import { hasFlag, lookUp, type Options, optionsOf, valuesOf, wordsOf } from './options.ts';

const under = (group: string, commands: string): string[] =>
  wordsOf(commands).map((command) => `${command}, ${group} ${command}`);
const inEach = (groups: string, command: string, alias: string): string[] =>
  wordsOf(groups).map((group) => `${group} ${command}, ${group} ${alias}`);

/** By program: a subcommand, and then its other names. */
export const ALIASES: Record<string, string[]> = {
  git: ['add, stage', 'stash push, stash save', 'remote remove, remote rm'],
  gh: [
    ...inEach('pr issue repo release gist', 'create', 'new'),
    ...inEach('pr issue repo release gist run workflow secret variable label', 'list', 'ls'),
    ...inEach('secret variable', 'delete', 'remove'),
    'pr checkout, pr co, co',
  ],
  glab: inEach('mr issue', 'create', 'new'),
  docker: [
    'rm, container rm, container remove',
    'rmi, image rm, image remove',
    'ps, container ls, container list, container ps',
    'images, image ls, image list',
    'build, image build, builder build, buildx build, buildx b',
    ...under('container', 'run exec start stop restart kill create cp commit logs attach pause'),
    ...under('image', 'push pull tag save load'),
    ...inEach('volume network', 'rm', 'remove'),
    ...inEach('volume network', 'ls', 'list'),
  ],
  npm: [
    'install, i, add, in, ins, inst, insta, instal, isnt, isnta, isntal, isntall',
    'uninstall, remove, rm, r, un, unlink',
    'update, up, upgrade, u, udpate',
    'ci, clean-install, install-clean, ic, isntall-clean',
    'test, t, tst',
    'run, run-script, rum, urn',
    'exec, x',
    'init, create, innit',
    'link, ln',
    'ls, list',
    'view, info, show, v',
    'rebuild, rb',
    'dedupe, ddp',
    'config, c',
  ],
  pnpm: [
    'install, i',
    'remove, rm, uninstall, un',
    'update, up, upgrade',
    'test, t, tst',
    'run, run-script',
    'link, ln',
    'list, ls',
  ],
  yarn: ['upgrade, up', 'publish, npm publish'],
  bun: ['install, i', 'add, a', 'remove, rm, uninstall', 'create, c'],
  cargo: ['test, t', 'build, b', 'check, c', 'run, r', 'doc, d', 'remove, rm'],
  composer: ['install, i', 'update, u, upgrade', 'require, r', 'remove, rm, uninstall'],
  bundle: ['install, i'],
  conda: ['remove, uninstall', 'update, upgrade'],
  brew: ['uninstall, remove, rm'],
  helm: ['uninstall, delete, del, un'],
};

/** These install when they are given no subcommand. */
const INSTALLS_WHEN_BARE = ['yarn', 'bundle'];
/** Subcommands that a line can run without holding their name. */
const IMPLIED = ['git rebase', 'git stash push', ...INSTALLS_WHEN_BARE.map((program) => `${program} install`)];

/** The command with its subcommand under the usual name. */
export function withoutAlias(form: string[]): string[] {
  const { program, operands } = optionsOf(form);
  for (const [usual = [], ...others] of namesOf(program)) {
    const alias = others.find((words) => words.every((word, index) => operands[index] === word));
    if (!alias) continue;
    const rest = form.slice(1);
    const places = alias.map((word) => rest.indexOf(word));
    return [program, ...rest.flatMap((word, at) => (at === places[0] ? usual : places.includes(at) ? [] : word))];
  }
  return form;
}

/** Each way to read a command: as written, under its usual name, and as what else it does. */
export function readingsOf(form: string[]): Options[] {
  const usual = withoutAlias(form);
  const options = withImplied(optionsOf(usual));
  const readings = usual === form ? [options] : [options, optionsOf(form)];
  const isPull = options.program === 'git' && options.operands[0] === 'pull';
  const [mode = 'true'] = valuesOf(options, '-r', '--rebase');
  if (!isPull || !hasFlag(options, '-r', '--rebase') || /^(?:false|no|off|0)$/.test(mode)) return readings;
  return [...readings, optionsOf(['git', 'rebase', ...(mode.startsWith('i') ? ['-i'] : [])])];
}

/** Whether every line that runs this subcommand holds the word. */
export function isAlwaysSpelled(program: string, word: string): boolean {
  if (IMPLIED.some((command) => command.startsWith(`${program} `) && command.endsWith(` ${word}`))) return false;
  return namesOf(program).every((names) => !names[0]?.includes(word) || names.every((name) => name.includes(word)));
}

const split = new Map<string[], string[][][]>();

function namesOf(program: string): string[][][] {
  const rows = lookUp(ALIASES, program);
  if (!rows) return [];
  const names = split.get(rows) ?? rows.map((row) => row.split(',').map((name) => wordsOf(name)));
  split.set(rows, names);
  return names;
}

function withImplied(options: Options): Options {
  const { program, operands, flags, maybeValue } = options;
  const command = `${program} ${operands[0]}`;
  const imply = (flag: string, holds: boolean): unknown => holds && !flags.has(flag) && flags.set(flag, []);
  if (program === 'cargo' && operands[0]?.startsWith('+')) maybeValue.add(0);
  if (command === 'yarn workspace') maybeValue.add(0).add(1);
  if (INSTALLS_WHEN_BARE.includes(program) && operands.length === 0) operands.push('install');
  if (command === 'git stash' && (options.beforeDashes ?? operands.length) === 1) operands.splice(1, 0, 'push');
  if (command === 'git branch') {
    imply('-D', hasFlag(options, '-d', '--delete') && hasFlag(options, '-f', '--force'));
    imply('-f', flags.has('-D'));
  }
  if (command === 'git push') {
    imply('-f', flags.has('--mirror') || operands.some((ref) => ref.startsWith('+')));
    imply(
      '-d',
      operands.some((ref) => /^:./.test(ref)),
    );
  }
  if (program === 'npm') imply('-g', valuesOf(options, '--location').includes('global'));
  return options;
}
