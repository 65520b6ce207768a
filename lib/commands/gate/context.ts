import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { ruleOf } from '../../rules/body.ts';
import { liveEvidence } from '../../rules/confidence.ts';
import { BANDS } from '../../rules/decay.ts';
import type { GateContext, Proposal } from '../../rules/gate/model.ts';
import { type Meaning, meaningOf } from '../../rules/meaning.ts';
import { twinsAmong } from '../../rules/related.ts';
import type { Instinct } from '../../rules/schema.ts';
import { compare } from '../../rules/similarity.ts';
import type { Context } from '../../store/context.ts';
import { readOtherProjects } from '../../store/library.ts';
import { isInForce, type Rule } from '../../store/rule.ts';
import { readStarts } from '../../store/starts.ts';
import { tryExamples } from './examples.ts';

/** How far a rule has spread. */
export type Reach = Omit<GateContext, 'others' | 'tryExamples'>;

/** What the gate needs to know about the store. The other projects are read once, however many rules are judged. */
export function contextsIn(context: Context, rules: Rule[]): (proposal: Proposal) => GateContext {
  const reachOf = reachIn(context);
  const live = rules.filter(({ status }) => status !== 'archived');
  return ({ instinct, target, stored }) => {
    const meaning = meaningOf(ruleOf(instinct.body));
    const relationTo = (rule: Rule): string => compare(meaning, rule.meaning).relation;
    // A project's rule that is proposed again as global is that rule, not a repeat of it.
    const isResubmitted = (rule: Rule): boolean =>
      target === 'global' && rule.scope !== 'global' && relationTo(rule) === 'same';
    const self = live.find(({ id }) => id === instinct.id) ?? live.find(isResubmitted);
    // Overriding a wider rule in one project is no contradiction, once the user has done it.
    const counts = (rule: Rule): boolean =>
      target === 'global'
        ? rule.scope === 'global' || (!stored && relationTo(rule) === 'opposite')
        : !(stored && rule.shadowedBy === instinct.id);
    return {
      tryExamples,
      others: live.filter((rule) => rule !== self && counts(rule)),
      ...reachOf(instinct, meaning, self),
    };
  };
}

export function reachIn(context: Context): (instinct: Instinct, meaning: Meaning, stored?: Rule) => Reach {
  const starts = readStarts(context);
  const elsewhere = readOtherProjects(context).flatMap(({ slug, rules }) =>
    rules.filter(isInForce).map(({ meaning }) => ({ slug, meaning })),
  );
  const twinsOf = twinsAmong(elsewhere);
  const project = projectOf(context);
  return (instinct, meaning, stored) => {
    const evidence = [instinct, ...(stored ? [stored.instinct] : [])].flatMap(liveEvidence);
    const projects = new Set(evidence.flatMap((item) => item.project ?? []));
    const isFromHere = stored ? stored.scope !== 'global' : evidence.length > 0 && projects.size === 0;
    if (isFromHere) projects.add(context.slug);
    for (const { relation, rule } of twinsOf(meaning)) if (relation === 'same') projects.add(rule.slug);
    const since = stored && isInForce(stored) ? activeSince(stored.instinct) : undefined;
    return { projects: [...projects], sessions: since ? starts.filter((start) => start > since).length : 0, project };
  };
}

export function projectOf({ slug, root }: Context): GateContext['project'] {
  return { name: slug, has: (path) => existsSync(join(root, path)) };
}

function activeSince(instinct: Instinct): string {
  return liveEvidence(instinct).find(({ confidence = 0 }) => confidence >= BANDS.active)?.ts ?? instinct.created_at;
}
