// Guards that the agent offers where no question is put to the user: they may add to a rule, and never take from it.
import { acceptGuards, type Given, readGuards } from '../guards/given.ts';
import { guardField, includesGuards } from '../guards/key.ts';
import { Refusal } from '../rules/refusal.ts';
import type { Context } from '../store/context.ts';
import type { Draft } from '../store/draft.ts';
import type { Rule } from '../store/rule.ts';
import { type Trial, tryOnHistory } from './replay/trial.ts';

export type Offer = Given & { trial: Trial };

/** Checks guards against their examples, and tries them on the latest sessions. */
export async function checkOffer(context: Context, raw: unknown): Promise<Offer> {
  const given = acceptGuards(raw);
  if ('reason' in given) throw new Refusal(`The guard is wrong: ${given.reason}.`);
  return { ...given, trial: await tryOnHistory(context, given.guards) };
}

/** The rule with the offered guards beside its own, or why they were left out. */
export function withOffer(draft: Draft, rule: Rule, { written, trial }: Offer): Rule | string {
  if (rule.instinct.guard === false) return "The user removed this rule's guard.";
  if (rule.scope !== 'project') return 'Only the user can change a rule that others share.';
  if (trial.stopsMuch) return 'It would have stopped much ordinary work. Narrow it, or ask the user to set it.';
  const fresh = written.filter((one) => {
    const read = readGuards(one);
    return 'guards' in read && !includesGuards(rule.guards, read.guards);
  });
  if (fresh.length === 0) return rule;
  const guard = guardField([...rule.written, ...fresh]);
  return draft.update(rule, { ...rule.instinct, guard, updated_at: draft.context.now.toISOString() });
}
