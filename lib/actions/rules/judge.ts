// The user's word on a rule that exists.
import { compileGuard } from '../../guard/compile.ts';
import { commandLine } from '../../instinct/command-line.ts';
import { archived, contradicted, revived, SOMETIMES_CAP, withEvidence } from '../../instinct/confidence.ts';
import { Refusal } from '../../instinct/refusal.ts';
import type { Evidence, EvidenceKind } from '../../instinct/schema.ts';
import { unmarkSteps } from '../../store/agent-written.ts';
import { change } from '../../store/change.ts';
import { overriddenBy, wordingOf } from '../../store/personal.ts';
import type { Place } from '../../store/place.ts';
import { clashesWith } from '../../store/precedence.ts';
import { isInForce, type Rule } from '../../store/rule.ts';
import { findRule } from './find.ts';
import { type Beaten, settle } from './rivals.ts';

export type Judged = { before: Rule; rule: Rule } & Partial<Beaten>;

export function confirmRule(place: Place, reference: string, { sometimes = false } = {}): Promise<Judged> {
  return change(place, { label: 'confirm' }, (draft) => {
    const before = findRule(draft.rules, reference);
    const {
      confidence_cap: _,
      proposed_global,
      ...base
    } = before.status === 'archived' ? revived(before.instinct) : before.instinct;
    const isObserved = base.evidence.some(({ kind }) => kind === 'observed');
    const guard = base.guard ?? (isObserved ? undefined : compileGuard(before.text));
    const capped = { ...base, guard, ...(sometimes && { confidence_cap: SOMETIMES_CAP }) };
    const evidence = evidenceOf(draft.place, 'confirmed', sometimes ? 'Confirmed as holding sometimes' : 'Confirmed');
    const scope = proposed_global && !sometimes && !before.borrowed ? 'global' : undefined;
    const rule = draft.update(before, withEvidence(capped, evidence, place.now), scope);
    draft.steps.push(...unmarkSteps(before));
    return { before, ...settle(draft, rule, true) };
  });
}

/** Lets a team rule hold, in this project, instead of the user's own rules that it clashes with. */
export function allowOverride(place: Place, reference: string): Promise<Judged> {
  return change(place, { label: 'override' }, (draft) => {
    if (place.actor !== 'user') {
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

export function contradictRule(place: Place, reference: string): Promise<Judged> {
  return change(place, { label: 'contradict' }, (draft) => {
    const before = liveRule(draft.rules, reference);
    const evidence = evidenceOf(draft.place, 'contradiction', 'Contradicted');
    // A team rule's age is no decay.
    const score = { ...before.instinct.score, last_applied_at: place.now.toISOString() };
    const present = { ...before.instinct, score, confidence: before.confidence };
    return { before, rule: draft.update(before, contradicted(present, evidence, place.now)) };
  });
}

export function forgetRule(place: Place, reference: string): Promise<Judged> {
  return change(place, { label: 'forget' }, (draft) => {
    const before = findRule(draft.rules, reference);
    // One that has only faded could come back with new evidence, so it can still be forgotten.
    const isDone = before.instinct.status === 'archived' && before.instinct.archived_because !== 'faded';
    return { before, rule: isDone ? before : draft.update(before, archived(before.instinct, 'forgotten', place.now)) };
  });
}

function liveRule(rules: Rule[], reference: string): Rule {
  const rule = findRule(rules, reference);
  if (rule.status === 'archived') throw new Refusal(`${rule.id} is already archived.`);
  return rule;
}

function evidenceOf({ session, now, slug }: Place, kind: EvidenceKind, summary: string): Evidence {
  return { session, kind, summary, ts: now.toISOString(), project: slug };
}
