// Changes several files as one. All new content is written beside its target first, so a full disk changes nothing.
// Then the list of renames is saved, so that the next writer finishes them if this one is killed.
import { existsSync, renameSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { statePath } from './context.ts';
import { makeFolder, readOwn, type WriteOptions, writeAtomic, writeBeside } from './files.ts';

export type Step =
  { write: string; content: string; options?: WriteOptions } | { move: string; to: string } | { remove: string };

type Rename = { from: string; to?: string };

/** The caller holds the lock. */
export function transact(home: string, steps: Step[]): void {
  const renames: Rename[] = [];
  const written: string[] = [];
  try {
    for (const step of steps) {
      if ('write' in step) {
        const { temporary, target } = writeBeside(step.write, step.content, step.options);
        written.push(temporary);
        renames.push({ from: temporary, to: target });
      } else if ('move' in step) {
        makeFolder(dirname(step.to));
        renames.push({ from: step.move, to: step.to });
      } else {
        renames.push({ from: step.remove });
      }
    }
    writeAtomic(transactionFile(home), JSON.stringify(renames));
  } catch (error) {
    for (const file of written) rmSync(file, { force: true });
    throw error;
  }
  finishTransaction(home);
}

/** The caller holds the lock. A step that is already done has no source left, and is skipped. */
export function finishTransaction(home: string): void {
  const renames = readOwn<Rename[]>(transactionFile(home));
  for (const { from, to } of Array.isArray(renames) ? renames : []) {
    if (!existsSync(from)) continue;
    if (to) renameSync(from, to);
    else rmSync(from, { force: true });
  }
  rmSync(transactionFile(home), { force: true });
}

export function transactionFile(home: string): string {
  return statePath(home, 'transaction.json');
}
