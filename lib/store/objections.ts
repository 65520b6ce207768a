// The user's re-edits and refusals in a project. They add up across sessions, so they outlive the session file.
import type { Objection } from '../detect/signals/objections.ts';
import { appendCapped } from './capped-log.ts';
import { type Context, projectStatePath } from './context.ts';
import { logEvent } from './events.ts';
import { readRecords } from './files.ts';

const KEPT_OBJECTIONS = 500;

/** The caller redacts the example. */
export function recordObjection(context: Context, objection: Objection): void {
  appendCapped(fileOf(context), objection, KEPT_OBJECTIONS);
  logEvent(context, 'signal', { kind: objection.kind, subject: objection.subject });
}

export function readObjections(context: Context): Objection[] {
  return readRecords<Objection>(fileOf(context));
}

function fileOf(context: Context): string {
  return projectStatePath(context, 'acts.ndjson');
}
