import { contradicted } from '../rules/confidence.ts';
import { change } from '../store/change.ts';
import type { Context } from '../store/context.ts';
import { findLiveRule } from '../store/find-rule.ts';
import { type Changed, evidenceOf } from '../store/learning/learn.ts';

export function contradictRule(context: Context, reference: string): Promise<Changed> {
  return change(context, { label: 'contradict' }, (draft) => {
    const before = findLiveRule(draft.rules, reference);
    const evidence = evidenceOf(draft.context, 'contradiction', 'Contradicted');
    // A team rule's age is no decay.
    const score = { ...before.instinct.score, last_applied_at: context.now.toISOString() };
    const present = { ...before.instinct, score, confidence: before.confidence };
    return { before, rule: draft.update(before, contradicted(present, evidence, context.now)) };
  });
}
