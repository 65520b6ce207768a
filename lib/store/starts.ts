// When a project's sessions began, which tells a rule that is idle from a project that is.

import { type Context, type InProject, projectStatePath } from './context.ts';
import { orRecordFault } from './faults.ts';
import { appendRecord, readRecords, writeAtomic } from './files.ts';

const KEPT = 50;

export function recordStart(context: Context): void {
  orRecordFault(context.home, 'session count', () =>
    appendRecord(startsFile(context), { ts: context.now.toISOString() }),
  );
}

export function readStarts(context: InProject): string[] {
  return readRecords<{ ts: string }>(startsFile(context)).map(({ ts }) => ts);
}

export function trimStarts(context: InProject): void {
  const starts = readStarts(context);
  if (starts.length <= KEPT * 2) return;
  const lines = starts.slice(-KEPT).map((ts) => `${JSON.stringify({ ts })}\n`);
  writeAtomic(startsFile(context), lines.join(''), { durable: false });
}

function startsFile(context: InProject): string {
  return projectStatePath(context, 'starts.ndjson');
}
