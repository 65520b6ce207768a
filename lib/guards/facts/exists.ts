import { splitItems } from '../guard.ts';
import { resolvePath } from '../paths.ts';
import type { Fact } from './fact.ts';
import { describeItems } from './items.ts';

/** A file or folder of the project, seen from its top or from where the command runs. */
export const exists: Fact<'exists'> = {
  moments: ['run', 'read', 'edit', 'create', 'delete', 'branch', 'commit', 'push', 'pr', 'tool', 'finish'],

  read(items, { cwd, activity }, situation) {
    if (!situation.exists) return undefined;
    const isThere = (name: string): boolean =>
      [resolvePath(situation.root, name.replace(/^\//, '')), resolvePath(cwd, name)].some(
        (path) =>
          situation.exists?.(path) || activity.touches.some((touch) => touch.path === path && touch.action === 'write'),
      );
    const { wanted, excluded } = splitItems(items);
    const [found, barred] = [wanted.find(isThere), excluded.find(isThere)];
    if (barred) return { holds: false, detail: `${barred} exists` };
    if (found) return { holds: true, detail: `${found} exists` };
    if (wanted.length === 0) return { holds: true };
    return { holds: false, detail: `${wanted[0]} does not exist`, advice: `Create \`${wanted[0]}\` first.` };
  },

  describe: (items) => describeItems(items),
  flaw: (items) => (items.some((item) => /[*?{]/.test(item)) ? 'it takes whole paths, without wildcards' : undefined),
};
