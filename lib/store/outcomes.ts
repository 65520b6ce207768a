// What guards saw. Outcomes wait in a queue, so that a tool hook never takes the lock or rewrites a rule file.
import { hash } from '../rules/hash.ts';
import type { Instinct } from '../rules/schema.ts';
import { type Context, type InProject, projectStatePath } from './context.ts';
import { logEvent } from './events.ts';
import { orRecordFault } from './faults.ts';
import { enqueue } from './queue.ts';
import type { SessionLog } from './session.ts';

const COUNTERS = { followed: 'successes', stopped: 'failures', excepted: 'exceptions' } as const;

export type Counts = Record<keyof typeof COUNTERS, number>;
/** `guard` is the guard's key. With `guardOnly`, another guard of the rule has had this outcome in the session. */
export type Outcome = { id: string; outcome: keyof Counts; ts: string; guard?: string; guardOnly?: boolean };

/** Counts an outcome for a rule and for one of its guards, each once a session. Returns whether it was new. */
export function recordOutcome(
  context: Context & { log: SessionLog },
  id: string,
  outcome: Outcome['outcome'],
  guard?: string,
): boolean {
  const subject = [outcome, id, guard].join(' ').trim();
  if (!context.log.once(subject)) return false;
  const guardOnly = guard !== undefined && !context.log.once(`${outcome} ${id}`);
  const item: Outcome = { id, outcome, ts: context.now.toISOString(), guard, guardOnly };
  orRecordFault(context.home, 'outcome', () =>
    enqueue(outcomesDir(context), hash(`${context.session} ${subject}`), item),
  );
  if (!guardOnly) logEvent(context, outcome, { rule: id });
  return true;
}

export function countsOf({ score }: Instinct, guard: string): Counts {
  const { followed = 0, stopped = 0, excepted = 0 } = score.guards?.find(({ key }) => key === guard) ?? {};
  return { followed, stopped, excepted };
}

/** Being followed keeps a rule from fading, and never raises its stored confidence. */
export function withOutcome(instinct: Instinct, { outcome, ts, guard, guardOnly }: Outcome): Instinct {
  const score = { ...instinct.score };
  if (!guardOnly) score[COUNTERS[outcome]] = (score[COUNTERS[outcome]] ?? 0) + 1;
  if (outcome === 'followed' && ts > score.last_applied_at) score.last_applied_at = ts;
  if (guard !== undefined) {
    const counts = countsOf(instinct, guard);
    counts[outcome]++;
    score.guards = [...(score.guards ?? []).filter(({ key }) => key !== guard), { key: guard, ...counts }];
  }
  return { ...instinct, score };
}

export function outcomesDir(context: InProject): string {
  return projectStatePath(context, 'outcomes');
}
