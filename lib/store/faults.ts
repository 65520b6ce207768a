// What went wrong in hooks, which must stay silent about it. `doctor` reads this.
import { clip } from '../rules/body.ts';
import { messageOf } from '../rules/refusal.ts';
import { redact } from '../rules/secrets.ts';
import { appendCapped } from './capped-log.ts';
import { statePath } from './context.ts';
import { readRecords } from './files.ts';

export type Fault = { ts: string; where: string; message: string };

const KEPT = 100;

export function recordFault(home: string, where: string, error: unknown): void {
  const file = statePath(home, 'faults.ndjson');
  try {
    appendCapped(file, { ts: new Date().toISOString(), where, message: clip(redact(messageOf(error)), 600) }, KEPT);
  } catch {
    // The store cannot be written, which doctor finds out for itself.
  }
}

/** Runs a write that the session can do without, so that a full or read-only store still gives rules and guards. */
export function orRecordFault(home: string, where: string, write: () => void): void {
  try {
    write();
  } catch (error) {
    recordFault(home, where, error);
  }
}

export function readFaults(home: string): Fault[] {
  const file = statePath(home, 'faults.ndjson');
  // Release 0.1 moved a full log to `.old`.
  return [...readRecords<Fault>(`${file}.old`), ...readRecords<Fault>(file)];
}
