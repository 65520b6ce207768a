import { matchesGlobs } from '../globs.ts';
import { splitItems } from '../guard.ts';
import { inRepository, isWithin, resolvePath, UNKNOWN_FOLDER } from '../paths.ts';
import { optionsOf } from '../shell/options.ts';
import type { Action, Fact } from './fact.ts';
import { describeItems } from './items.ts';

/** Flags with which a program runs as if it were started in another folder. */
const FOLDER_FLAGS: Record<string, string> = {
  git: '-C',
  make: '-C|--directory',
  go: '-C',
  npm: '-C|--prefix',
  pnpm: '-C|--dir',
  yarn: '--cwd',
  bun: '--cwd',
  uv: '--directory|--project',
  poetry: '-C|--directory',
  terraform: '-chdir',
};

/** The folder that a command runs in, or that holds the file. */
export const cwd: Fact<'cwd'> = {
  moments: ['run', 'read', 'edit', 'create', 'delete', 'branch', 'commit', 'push', 'pr', 'tool'],

  read(items, action, situation) {
    const folder = folderOf(action);
    if (isWithin(UNKNOWN_FOLDER, folder)) return undefined;
    const relative = inRepository(folder, situation);
    const matches = (glob: string): boolean =>
      /^(?:\.\/?|\/)$/.test(glob) ? relative === '' : matchesGlobs([glob], folder, situation);
    const { wanted, excluded } = splitItems(items);
    const place = relative === '' ? "the project's top folder" : (relative ?? folder);
    if (!excluded.some(matches) && (wanted.length === 0 || wanted.some(matches)))
      return { holds: true, detail: `in ${place}` };
    return { holds: false, detail: `in ${place}`, advice: `Do it in ${describeItems(items)}.` };
  },

  describe: (items) => describeItems(items),
};

function folderOf({ touch, step, cwd: start }: Action): string {
  if (touch) return resolvePath(touch.path, '..');
  const named = (step?.forms ?? []).flatMap((form) => {
    const { program, operands } = optionsOf(form);
    // After git's subcommand, `-C` means something else.
    const words = program === 'git' ? form.slice(0, form.indexOf(operands[0] ?? '')) : form;
    const flags = Object.hasOwn(FOLDER_FLAGS, program) && FOLDER_FLAGS[program];
    return (flags && new RegExp(`\0(?:${flags})[\0=]([^\0]+)`).exec(words.join('\0'))?.[1]) || [];
  });
  return named.reduce(resolvePath, start);
}
