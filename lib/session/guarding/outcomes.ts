import type { Finding, OnGiveUp } from '../../guards/findings.ts';
import { recordFault } from '../../store/faults.ts';
import { recordOutcome } from '../../store/outcomes.ts';
import type { Reply } from '../reply.ts';
import type { SessionContext } from '../views/views.ts';
import type { Armed } from './armed.ts';

const MOST_NAMED = 3;

type Counted = Pick<Finding<{ id: string; key?: string }>, 'rule' | 'outcome' | 'narrowing'>;

/** Counts the calls that go ahead. A new exception may come with an offer to narrow the guard. */
export async function countOutcomes(context: SessionContext, findings: Counted[]): Promise<Reply[]> {
  const replies: Reply[] = [];
  for (const { rule, outcome, narrowing } of findings) {
    if (outcome === 'broken' || !recordOutcome(context, rule.id, outcome, rule.key) || outcome === 'followed') continue;
    replies.push({ notice: (await import('./offer-except.ts')).offerExcept(context, rule, narrowing) });
  }
  return replies;
}

/** Collects the guards that gave up. `report` tells the user, and leaves the same for `doctor`. */
export function watchGiveUps(home: string, what: string): { onGiveUp: OnGiveUp<Armed>; report(): Reply } {
  const idsByCause = new Map<string, Set<string>>();
  return {
    onGiveUp: ({ id }, why) => idsByCause.set(why, (idsByCause.get(why) ?? new Set<string>()).add(id)),
    report() {
      const lines = [...idsByCause].map(([why, ids]) => {
        const more = ids.size > MOST_NAMED ? ` and ${ids.size - MOST_NAMED} more` : '';
        return `could not check ${what} against ${[...ids].slice(0, MOST_NAMED).join(', ')}${more}: ${why}`;
      });
      for (const line of lines) recordFault(home, 'guard', line);
      return { notice: lines.map((line) => `Instincts ${line}.`).join('\n') };
    },
  };
}
