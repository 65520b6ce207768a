import { statSync } from 'node:fs';
import { isEdit } from '../../guards/call.ts';
import type { SessionLog } from '../../store/session.ts';

/** A change later than this after the agent's edit is the user's own work, not a reaction. */
export const RE_EDIT_MS = 120_000;

const WATCHED_CALLS = 40;

/** A file that changed, at the time `changed`, soon after the agent edited it. */
export type Touched = { path: string; changed: number; agent?: string };

/** Each change is given once. */
export function touchedFiles(log: SessionLog): Touched[] {
  const calls = log.latest('call', WATCHED_CALLS);
  const lastEdits = new Map(calls.filter((call) => call.ok && isEdit(call)).map((call) => [call.path, call]));
  return [...lastEdits.values()].flatMap(({ path = '', ts, agent }) => {
    const changed = statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    const delay = changed - Date.parse(ts);
    if (delay < 1 || delay > RE_EDIT_MS) return [];
    // The commonest cause by far is the command that ended next.
    const next = calls.find((call) => Date.parse(call.ts) >= changed);
    return !next?.command && log.once(`touched ${changed} ${path}`) ? { path, changed, agent } : [];
  });
}
