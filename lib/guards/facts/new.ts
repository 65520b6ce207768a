import { posix } from 'node:path';
import { resolvePath } from '../paths.ts';
import type { Touch } from '../shell/files.ts';
import type { Situation } from '../situation.ts';
import type { Fact } from './fact.ts';

export const isNew: Fact<'new'> = {
  moments: ['read', 'edit', 'create', 'delete'],
  read(wanted, { touch }, situation) {
    const exists = touch && existed(touch, situation);
    if (!touch || exists === undefined) return undefined;
    return { holds: wanted === (!exists || isStillBeingWritten(touch.path, situation)) };
  },
  describe: (wanted) => (wanted ? 'new' : 'existing'),
};

export function existed({ path, removed }: Touch, situation: Situation): boolean | undefined {
  return removed ? true : situation.exists?.(path);
}

/** A migration that is still being written is not yet one of the existing ones. */
function isStillBeingWritten(path: string, situation: Situation): boolean {
  const createdHere = situation.earlier?.some(
    (call) => call.action === 'write' && resolvePath(call.cwd, call.path ?? '') === path,
  );
  return (
    createdHere === true &&
    (situation.changes?.(posix.dirname(path))?.untracked ?? []).some((file) => resolvePath('/', file) === path)
  );
}
