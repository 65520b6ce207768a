// What guards saw. Outcomes wait in a queue, so that a tool hook never takes the lock or rewrites a rule file.
import { hash } from '../rules/hash.ts';
import type { Instinct } from '../rules/schema.ts';
import { type Context, type InProject, projectStatePath } from './context.ts';
import { logEvent } from './events.ts';
import { orRecordFault } from './faults.ts';
import { enqueue } from './queue.ts';
import type { SessionLog } from './session.ts';

const COUNTERS = { followed: 'successes', stopped: 'failures', excepted: 'exceptions' } as const;

export type Outcome = { id: string; outcome: keyof typeof COUNTERS; ts: string };

/** Counts an outcome, once a session. Returns whether it was new. */
export function recordOutcome(
  context: Context & { log: SessionLog },
  id: string,
  outcome: Outcome['outcome'],
): boolean {
  if (!context.log.once(`${outcome} ${id}`)) return false;
  const item: Outcome = { id, outcome, ts: context.now.toISOString() };
  const name = hash(`${context.session} ${outcome} ${id}`);
  orRecordFault(context.home, 'outcome', () => enqueue(outcomesDir(context), name, item));
  logEvent(context, outcome, { rule: id });
  return true;
}

/** Being followed keeps a rule from fading, and never raises its stored confidence. */
export function withOutcome(instinct: Instinct, { outcome, ts }: Outcome): Instinct {
  const { score } = instinct;
  const counter = COUNTERS[outcome];
  const applied = outcome === 'followed' && ts > score.last_applied_at ? ts : score.last_applied_at;
  return { ...instinct, score: { ...score, [counter]: (score[counter] ?? 0) + 1, last_applied_at: applied } };
}

export function outcomesDir(context: InProject): string {
  return projectStatePath(context, 'outcomes');
}
