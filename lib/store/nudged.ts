import { type InProject, projectStatePath } from './context.ts';
import { orRecordFault } from './faults.ts';
import { readOwn, writeAtomic } from './files.ts';

const KEPT = 500;

/** True the first time that a project passes this clause's key. A lost update costs one nudge more. */
export function isFirstNudge(context: InProject, key: string): boolean {
  const file = projectStatePath(context, 'nudged.json');
  const stored = readOwn<string[]>(file);
  const keys = Array.isArray(stored) ? stored : [];
  if (keys.includes(key)) return false;
  orRecordFault(context.home, 'nudges', () =>
    writeAtomic(file, JSON.stringify([...keys, key].slice(-KEPT)), { durable: false }),
  );
  return true;
}
