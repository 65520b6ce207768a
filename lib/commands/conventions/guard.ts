import { Refusal } from '../../rules/refusal.ts';
import { change } from '../../store/change.ts';
import type { Context } from '../../store/context.ts';
import { findRule } from '../../store/find-rule.ts';
import type { Rule } from '../../store/rule.ts';
import { checkOffer, withOffer } from '../offered-guards.ts';
import { refuseIfPaused } from '../pause.ts';
import type { Trial } from '../replay/trial.ts';
import { SOURCE } from './rules.ts';

export type Guarded = { rule: Rule; trial: Trial; guardRefused?: string };

/** Adds guards to the rule of a convention. */
export async function guardConvention(context: Context, reference: string, guard: unknown): Promise<Guarded> {
  const offer = await checkOffer(context, guard);
  return change(context, { label: 'guard' }, (draft) => {
    refuseIfPaused(draft);
    const rule = findRule(draft.rules, reference);
    if (rule.instinct.source !== SOURCE || !rule.active)
      throw new Refusal(`${rule.id} is not the rule of a convention in force. "instincts conventions" lists those.`);
    const guarded = withOffer(draft, rule, offer);
    return {
      trial: offer.trial,
      ...(typeof guarded === 'string' ? { rule, guardRefused: guarded } : { rule: guarded }),
    };
  });
}
