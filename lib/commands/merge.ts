import { includesGuards } from '../guards/key.ts';
import { combined } from '../rules/combine.ts';
import { commandLine } from '../rules/command-line.ts';
import { archived } from '../rules/confidence.ts';
import { Refusal } from '../rules/refusal.ts';
import { compare } from '../rules/similarity.ts';
import { change } from '../store/change.ts';
import type { Context } from '../store/context.ts';
import type { Draft } from '../store/draft.ts';
import { findRule } from '../store/find-rule.ts';
import { settle } from '../store/learning/rivals.ts';
import { SCOPES } from '../store/library.ts';
import type { Rule } from '../store/rule.ts';

export type Merged = {
  rule: Rule;
  before: Rule;
  merged: Rule;
  superseded: Rule[];
  /** Both had a guard, and only the kept rule's goes on. */
  guardDropped: boolean;
};

/** The user's word that two rules are one. The second keeps its wording and takes the first one's evidence. */
export function mergeRules(context: Context, reference: string, intoReference: string): Promise<Merged> {
  return change(context, { label: 'merge' }, (draft) => {
    const [merged, before] = [findRule(draft.rules, reference), findRule(draft.rules, intoReference)];
    const obstacle = obstacleTo(merged, before);
    if (obstacle) throw new Refusal(obstacle);
    const rule = mergeInto(draft, merged, before);
    const guardDropped = !includesGuards(rule.guards, merged.guards);
    return { rule, before, merged, guardDropped, superseded: settle(draft, rule, true).superseded };
  });
}

export function mergeInto(draft: Draft, rule: Rule, into: Rule): Rule {
  const { now } = draft.context;
  draft.update(rule, { ...archived(rule.instinct, 'merged', now), superseded_by: into.id });
  return draft.update(into, combined(into.instinct, rule.instinct, now));
}

export function obstacleTo(rule: Rule, into: Rule): string | undefined {
  if (rule.id === into.id) return `Both are ${rule.id}. Give two different rules.`;
  const gone = [rule, into].find(({ status }) => status === 'archived');
  if (gone) return `${gone.id} is archived.`;
  if (compare(rule.meaning, into.meaning).relation === 'opposite') {
    return `${rule.id} and ${into.id} say the opposite. Run "instincts confirm" on the one that holds.`;
  }
  if (SCOPES.indexOf(rule.scope) <= SCOPES.indexOf(into.scope)) return undefined;
  return `${rule.id} is a ${rule.scope} rule and would be lost elsewhere. Merge the other way: "${commandLine('merge', [into.id, rule.id])}".`;
}
