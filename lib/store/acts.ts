// The user's re-edits and refusals in a project. They add up across sessions, so they outlive the session file.
import type { Act } from '../detect/signals/acts.ts';
import { appendCapped } from './capped-log.ts';
import { type Context, projectStatePath } from './context.ts';
import { logEvent } from './events.ts';
import { readRecords } from './files.ts';

const KEPT_ACTS = 500;

/** The caller redacts the example. */
export function recordAct(context: Context, act: Act): void {
  appendCapped(fileOf(context), act, KEPT_ACTS);
  logEvent(context, 'signal', { kind: act.kind, subject: act.subject });
}

export function readActs(context: Context): Act[] {
  return readRecords<Act>(fileOf(context));
}

function fileOf(context: Context): string {
  return projectStatePath(context, 'acts.ndjson');
}
