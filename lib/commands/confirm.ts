import { compileGuards } from '../guards/compile.ts';
import { guardField } from '../guards/key.ts';
import { commandLine } from '../rules/command-line.ts';
import { revived, SOMETIMES_CAP, withEvidence } from '../rules/confidence.ts';
import { Refusal } from '../rules/refusal.ts';
import { unmarkSteps } from '../store/agent-written.ts';
import { change } from '../store/change.ts';
import type { Context } from '../store/context.ts';
import type { Draft } from '../store/draft.ts';
import { findLiveRule, findRule } from '../store/find-rule.ts';
import { type Changed, evidenceOf } from '../store/learning/learn.ts';
import { settle } from '../store/learning/rivals.ts';
import { overriddenBy, wordingOf } from '../store/personal.ts';
import { clashesWith } from '../store/precedence.ts';
import { isInForce } from '../store/rule.ts';

export function confirmRule(context: Context, reference: string, { sometimes = false } = {}): Promise<Changed> {
  return change(context, { label: 'confirm' }, (draft) => confirmIn(draft, reference, { sometimes }));
}

export function confirmIn(draft: Draft, reference: string, { sometimes = false } = {}): Changed {
  const before = findRule(draft.rules, reference);
  const {
    confidence_cap: _,
    proposed_global,
    ...base
  } = before.status === 'archived' ? revived(before.instinct) : before.instinct;
  const isObserved = base.evidence.some(({ kind }) => kind === 'observed');
  const guard = base.guard ?? (isObserved ? undefined : guardField(compileGuards(before.text)));
  const capped = { ...base, guard, ...(sometimes && { confidence_cap: SOMETIMES_CAP }) };
  const evidence = evidenceOf(draft.context, 'confirmed', sometimes ? 'Confirmed as holding sometimes' : 'Confirmed');
  const scope = proposed_global && !sometimes && !before.borrowed ? 'global' : undefined;
  const rule = draft.update(before, withEvidence(capped, evidence, draft.context.now), scope);
  draft.steps.push(...unmarkSteps(before));
  return { before, ...settle(draft, rule, true) };
}

/** Lets a team rule hold, in this project, instead of the user's own rules that it clashes with. */
export function allowOverride(context: Context, reference: string): Promise<Changed> {
  return change(context, { label: 'override' }, (draft) => overrideIn(draft, reference));
}

export function overrideIn(draft: Draft, reference: string): Changed {
  if (draft.context.actor !== 'user') {
    throw new Refusal('Only the user can let a repository override their rule, by running this in their own terminal.');
  }
  const before = findLiveRule(draft.rules, reference);
  if (before.scope !== 'team') throw new Refusal(`${before.id} is your own rule. Give the id of the team's.`);
  if (!isInForce(before))
    throw new Refusal(`${before.id} does not apply. First run "${commandLine('confirm', before.id)}".`);
  const shadowed = clashesWith(draft.rules)(before);
  if (shadowed.length === 0) throw new Refusal(`No rule of yours stands against ${before.id}.`);
  const ids = [...overriddenBy(before), ...shadowed.map(({ id }) => id)];
  const rule = draft.update(before, { ...before.instinct, overrides: { ids, wording: wordingOf(before) } });
  return { before, rule: { ...rule, active: true, shadowedBy: undefined }, shadowed };
}
