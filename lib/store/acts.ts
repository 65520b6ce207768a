// The user's re-edits and refusals in a project. They add up across sessions, so they outlive the session file.
import type { Act } from '../detect/signals/acts.ts';
import { type Context, projectStatePath } from './context.ts';
import { logEvent } from './events.ts';
import { appendRecord, readRecords, writeAtomic } from './files.ts';

const KEPT_ACTS = 500;

/** The caller redacts the example. */
export function recordAct(context: Context, act: Act): void {
  const acts = readRecords<Act>(fileOf(context));
  if (acts.length >= 2 * KEPT_ACTS) {
    const lines = acts.slice(-KEPT_ACTS).map((kept) => `${JSON.stringify(kept)}\n`);
    writeAtomic(fileOf(context), lines.join(''), { durable: false });
  }
  appendRecord(fileOf(context), act);
  logEvent(context, 'signal', { kind: act.kind, subject: act.subject });
}

export function readActs(context: Context): Act[] {
  return readRecords<Act>(fileOf(context));
}

function fileOf(context: Context): string {
  return projectStatePath(context, 'acts.ndjson');
}
