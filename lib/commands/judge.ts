// The user's word on a rule that exists.
import { compileGuard } from '../guards/compile.ts';
import { commandLine } from '../rules/command-line.ts';
import { archived, contradicted, revived, SOMETIMES_CAP, withEvidence } from '../rules/confidence.ts';
import { Refusal } from '../rules/refusal.ts';
import type { Evidence, EvidenceKind } from '../rules/schema.ts';
import { unmarkSteps } from '../store/agent-written.ts';
import { change } from '../store/change.ts';
import type { Context } from '../store/context.ts';
import { findRule } from '../store/find-rule.ts';
import { type Beaten, settle } from '../store/learning/rivals.ts';
import { overriddenBy, wordingOf } from '../store/personal.ts';
import { clashesWith } from '../store/precedence.ts';
import { isInForce, type Rule } from '../store/rule.ts';

export type Judged = { before: Rule; rule: Rule } & Partial<Beaten>;

export function confirmRule(context: Context, reference: string, { sometimes = false } = {}): Promise<Judged> {
  return change(context, { label: 'confirm' }, (draft) => {
    const before = findRule(draft.rules, reference);
    const {
      confidence_cap: _,
      proposed_global,
      ...base
    } = before.status === 'archived' ? revived(before.instinct) : before.instinct;
    const isObserved = base.evidence.some(({ kind }) => kind === 'observed');
    const guard = base.guard ?? (isObserved ? undefined : compileGuard(before.text));
    const capped = { ...base, guard, ...(sometimes && { confidence_cap: SOMETIMES_CAP }) };
    const evidence = evidenceOf(draft.context, 'confirmed', sometimes ? 'Confirmed as holding sometimes' : 'Confirmed');
    const scope = proposed_global && !sometimes && !before.borrowed ? 'global' : undefined;
    const rule = draft.update(before, withEvidence(capped, evidence, context.now), scope);
    draft.steps.push(...unmarkSteps(before));
    return { before, ...settle(draft, rule, true) };
  });
}

/** Lets a team rule hold, in this project, instead of the user's own rules that it clashes with. */
export function allowOverride(context: Context, reference: string): Promise<Judged> {
  return change(context, { label: 'override' }, (draft) => {
    if (context.actor !== 'user') {
      throw new Refusal(
        'Only the user can let a repository override their rule, by running this in their own terminal.',
      );
    }
    const before = liveRule(draft.rules, reference);
    if (before.scope !== 'team') throw new Refusal(`${before.id} is your own rule. Give the id of the team's.`);
    if (!isInForce(before))
      throw new Refusal(`${before.id} does not apply. First run "${commandLine('confirm', before.id)}".`);
    const shadowed = clashesWith(draft.rules)(before);
    if (shadowed.length === 0) throw new Refusal(`No rule of yours stands against ${before.id}.`);
    const ids = [...overriddenBy(before), ...shadowed.map(({ id }) => id)];
    const rule = draft.update(before, { ...before.instinct, overrides: { ids, wording: wordingOf(before) } });
    return { before, rule: { ...rule, active: true, shadowedBy: undefined }, shadowed };
  });
}

export function contradictRule(context: Context, reference: string): Promise<Judged> {
  return change(context, { label: 'contradict' }, (draft) => {
    const before = liveRule(draft.rules, reference);
    const evidence = evidenceOf(draft.context, 'contradiction', 'Contradicted');
    // A team rule's age is no decay.
    const score = { ...before.instinct.score, last_applied_at: context.now.toISOString() };
    const present = { ...before.instinct, score, confidence: before.confidence };
    return { before, rule: draft.update(before, contradicted(present, evidence, context.now)) };
  });
}

export function forgetRule(context: Context, reference: string): Promise<Judged> {
  return change(context, { label: 'forget' }, (draft) => {
    const before = findRule(draft.rules, reference);
    // One that has only faded could come back with new evidence, so it can still be forgotten.
    const isDone = before.instinct.status === 'archived' && before.instinct.archived_because !== 'faded';
    return {
      before,
      rule: isDone ? before : draft.update(before, archived(before.instinct, 'forgotten', context.now)),
    };
  });
}

function liveRule(rules: Rule[], reference: string): Rule {
  const rule = findRule(rules, reference);
  if (rule.status === 'archived') throw new Refusal(`${rule.id} is already archived.`);
  return rule;
}

function evidenceOf({ session, now, slug }: Context, kind: EvidenceKind, summary: string): Evidence {
  return { session, kind, summary, ts: now.toISOString(), project: slug };
}
