import { existsSync, readdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { toBytes } from '../../formats/sync/bytes.ts';
import { writablePath } from '../../project/confined.ts';
import { Refusal } from '../../rules/refusal.ts';
import { backUp } from '../../store/backups.ts';
import type { Context } from '../../store/context.ts';
import { TEMPORARY, writeAtomic } from '../../store/files.ts';
import { type LockTimeout, withLock } from '../../store/lock.ts';
import { recordSynced } from '../../store/synced.ts';
import { type Change, checkWritable, readInstructions } from './change.ts';
import { type Plan, problemOf } from './plan.ts';

/** Before the umask, as for any file that a user creates. */
const ORDINARY_FILE = 0o666;

export type Applied = Plan & { backups: Map<string, string> };

/** Carries out a plan. A file that cannot be written moves from its changes to its problems. */
export async function applySync(context: Context, plan: Plan, lockTimeout?: LockTimeout): Promise<Applied> {
  const applied: Applied = { ...plan, changes: [], problems: [...plan.problems], backups: new Map() };
  const applyAll = (): Applied => {
    for (const change of plan.changes) {
      try {
        const backup = changesFile(change) ? write(context, change) : undefined;
        if (backup) applied.backups.set(change.file, backup);
        applied.changes.push(change);
      } catch (error) {
        applied.problems.push(problemOf(change.file, error));
      }
    }
    return applied;
  };
  return plan.changes.some(changesFile) ? withLock(context.home, applyAll, lockTimeout) : applyAll();
}

export function changesFile({ before, after }: Change): boolean {
  return before !== after;
}

/** The file comes last: killed at any point, it is whole, and what it holds is backed up and known to be ours. */
function write(context: Context, change: Change): string | undefined {
  const { file, level, before, after, entries } = change;
  const present = readInstructions(change);
  if (present === after) return undefined;
  if (present !== before) throw new Refusal(`${file}: it changed while the sync was waiting. Sync again.`);
  checkWritable(change);
  const backup = before === undefined ? undefined : backUp(context.home, file, context.now, 'sync');
  const keys = entries.map(({ key }) => key);
  recordSynced(context, level, file, keys);
  const target = writablePath(file, change.root);
  clearLeftovers(dirname(target));
  if (after === undefined) rmSync(file);
  else writeAtomic(target, toBytes(after), { mode: ORDINARY_FILE });
  return backup;
}

/** Of a sync that was killed. Only the holder of the lock writes such files. */
function clearLeftovers(folder: string): void {
  const names = existsSync(folder) ? readdirSync(folder) : [];
  for (const name of names.filter((it) => TEMPORARY.test(it) && /\.mdc?\./.test(it)))
    rmSync(join(folder, name), { force: true });
}
