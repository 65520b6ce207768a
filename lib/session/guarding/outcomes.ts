import type { Finding } from '../../guards/judge.ts';
import type { Reply } from '../../hosts/claude-code/reply.ts';
import { recordOutcome } from '../../store/outcomes.ts';
import type { SessionContext } from '../views/views.ts';

type Counted = Pick<Finding<{ id: string }>, 'rule' | 'outcome' | 'narrowing'>;

/** Counts the calls that go ahead. A new exception may come with an offer to narrow the guard. */
export async function countOutcomes(context: SessionContext, findings: Counted[]): Promise<Reply[]> {
  const replies: Reply[] = [];
  for (const { rule, outcome, narrowing } of findings) {
    if (outcome === 'broken' || !recordOutcome(context, rule.id, outcome) || outcome === 'followed') continue;
    replies.push({ notice: (await import('./offer-except.ts')).offerExcept(context, rule.id, narrowing) });
  }
  return replies;
}
