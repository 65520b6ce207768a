// Guards that the agent offers where no question is put to the user: they may add to a rule, and never take from it.
import { acceptGuards, type Given } from '../guards/given.ts';
import { Refusal } from '../rules/refusal.ts';
import type { Context } from '../store/context.ts';
import type { Draft } from '../store/draft.ts';
import type { Rule } from '../store/rule.ts';
import { doubtAboutChange, doubtAboutGuards, withGuards } from './add-guards.ts';
import { type Trial, tryOnHistory } from './replay/trial.ts';

export type Offer = Given & { trial: Trial };

/** Checks guards against their examples, and tries them on the latest sessions. */
export async function checkOffer(context: Context, raw: unknown): Promise<Offer> {
  const given = acceptGuards(raw);
  if ('reason' in given) throw new Refusal(`The guard is wrong: ${given.reason}.`);
  return { ...given, trial: await tryOnHistory(context, given.guards) };
}

/** The rule with the offered guards, or why they were left out. The checks are those of `add`. */
export function withOffer(draft: Draft, rule: Rule, offer: Offer): Rule | string {
  const doubt = doubtAboutGuards(offer, rule.text, offer.trial) ?? doubtAboutChange(draft.context, rule, offer);
  return doubt ?? withGuards(draft, rule, offer).rule;
}
