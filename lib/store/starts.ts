// When a project's sessions began, which tells a rule that is idle from a project that is.

import { appendCapped } from './capped-log.ts';
import { type Context, type InProject, projectStatePath } from './context.ts';
import { orRecordFault } from './faults.ts';
import { readRecords } from './files.ts';

const KEPT = 50;

export function recordStart(context: Context): void {
  orRecordFault(context.home, 'session count', () =>
    appendCapped(startsFile(context), { ts: context.now.toISOString() }, KEPT),
  );
}

export function readStarts(context: InProject): string[] {
  return readRecords<{ ts: string }>(startsFile(context)).map(({ ts }) => ts);
}

function startsFile(context: InProject): string {
  return projectStatePath(context, 'starts.ndjson');
}
