// `add`: the user stating a rule, or the agent reporting one that the user stated.

import { checkQuote } from '../detect/quote.ts';
import { acceptGuards, type Given, readGuards } from '../guards/given.ts';
import { guardField, includesGuards } from '../guards/key.ts';
import { clip, type Details, oneLine, reword } from '../rules/body.ts';
import { liveEvidence, withEvidence } from '../rules/confidence.ts';
import { hash } from '../rules/hash.ts';
import { type Meaning, meaningOf } from '../rules/meaning.ts';
import { Refusal } from '../rules/refusal.ts';
import type { Evidence } from '../rules/schema.ts';
import { redact } from '../rules/secrets.ts';
import { compare } from '../rules/similarity.ts';
import { change } from '../store/change.ts';
import type { Context } from '../store/context.ts';
import type { Draft } from '../store/draft.ts';
import { enriched, isSameClause, type Learned, learn, type RuleReport } from '../store/learning/learn.ts';
import { rivalsOf } from '../store/learning/rivals.ts';
import { changedFields } from '../store/personal.ts';
import { recentPrompts } from '../store/recent-sessions.ts';
import { isInForce, type Rule } from '../store/rule.ts';
import { refuseIfPaused } from './pause.ts';

export type Addition = {
  text: string;
  /** A few of the user's words. Needed from the agent. */
  quote?: string;
  global?: boolean;
  details?: Details;
  fields?: RuleReport['fields'];
};

export type Added = Learned & {
  /** Why the rule waits for `confirm`. */
  waiting?: string;
  /** Why the agent's quote does not count. */
  unquoted?: string;
  /** Why the given guard was left out. */
  guardRefused?: string;
  /** The given guard joined those that the rule had. */
  keptGuards?: boolean;
};

export function addRule(context: Context, addition: Addition): Promise<Added> {
  return change(context, { label: 'add' }, (draft) => addTo(draft, addition));
}

export function addTo(draft: Draft, addition: Addition): Added {
  if (addition.fields?.guard === undefined) return record(draft, addition);
  const given = acceptGuards(addition.fields.guard);
  if ('reason' in given) throw new Refusal(`Nothing was recorded, because the guard is wrong: ${given.reason}.`);
  const added = record(draft, { ...addition, fields: { ...addition.fields, guard: guardField(given.written) } });
  return withGuards(draft, added, given);
}

/** A rule that has guards keeps them beside the given ones: to stop less than before is for `guard --set`. */
function withGuards(draft: Draft, added: Added, given: Given): Added {
  const { rule, result, unquoted } = added;
  if (result === 'retired' || result === 'conflict' || includesGuards(rule.guards, given.guards)) return added;
  if (draft.context.actor !== 'user') {
    const guardRefused =
      unquoted ??
      (rule.instinct.guard === false ? "The user removed this rule's guard." : undefined) ??
      (rule.scope === 'global' ? 'Only the user can change a rule that holds in every project.' : undefined);
    if (guardRefused) return { ...added, guardRefused };
  }
  const isNew = (one: unknown): boolean => {
    const read = readGuards(one);
    return 'guards' in read && !includesGuards(rule.guards, read.guards);
  };
  const guard = guardField([...rule.written, ...given.written.filter(isNew)]);
  const updated = draft.update(rule, { ...rule.instinct, guard, updated_at: draft.context.now.toISOString() });
  return {
    ...added,
    rule: updated,
    result: result === 'known' ? 'refined' : result,
    keptGuards: rule.guards.length > 0,
  };
}

function record(draft: Draft, { quote, ...ruleReport }: Addition): Added {
  const { context } = draft;
  const said = { session: context.session, ts: context.now.toISOString() };
  if (context.actor === 'user') {
    const evidence = { ...said, kind: 'stated', summary: ruleReport.text, key: hash(said.ts + ruleReport.text) };
    return learn(draft, { ...ruleReport, source: 'user', evidence });
  }
  refuseIfPaused(draft);
  const reported = { ...ruleReport, source: 'agent', byAgent: true };
  const checked = evidenceFor(draft, ruleReport.text, quote);
  if (typeof checked !== 'string') return report(draft, { ...reported, ...checked });
  const learned = learn(draft, { ...reported, evidence: { ...said, kind: 'unverified', summary: checked } });
  return { ...learned, unquoted: checked, waiting: isInForce(learned.rule) ? undefined : checked };
}

/** The user's clause behind a rule that the agent reports, or why there is none. */
function evidenceFor(
  draft: Draft,
  text: string,
  quote: string | undefined,
): Pick<RuleReport, 'evidence' | 'sometimes'> | string {
  if (!quote) return "No --quote of the user's words was given.";
  // A rule's own evidence can be quoted long after its session's record is gone.
  const kept = draft.rules
    // Anyone can write evidence into a file of the repository.
    .filter(({ scope, agentMark }) => scope !== 'team' && !agentMark)
    .flatMap(({ instinct }) => liveEvidence(instinct))
    .filter(
      ({ kind, key, project }) => key && project === draft.context.slug && ['stated', 'correction'].includes(kind),
    )
    .map(({ summary, key = '', session, ts }) => ({ text: summary, key, session, ts }));
  const check = checkQuote(redact(quote), text, [...recentPrompts(draft.context), ...kept]);
  if (!check.ok) return check.reason;
  const rival = rivalsOf(draft.rules, meaningOf(text)).find(isInForce);
  if (rival) return `It reverses "${rival.text}" (${rival.id}), which only the user can do.`;
  const { session, key, ts } = check.prompt;
  return { evidence: { session, key, ts, kind: check.kind, summary: check.clause }, sometimes: check.sometimes };
}

/** The hook may have recorded this very clause a moment ago. Then the agent's version improves on that rule. */
function report(draft: Draft, ruleReport: RuleReport): Learned {
  const meaning = meaningOf(ruleReport.text);
  const holders = draft.rules
    .filter(
      ({ status, instinct }) =>
        status !== 'archived' && liveEvidence(instinct).some((item) => isSameClause(item, ruleReport.evidence)),
    )
    .map((rule) => ({ rule, ...compare(meaning, rule.meaning) }))
    .filter(({ rule, relation }) => relation !== 'unrelated' || isRaw(rule))
    .sort((a, b) => b.similarity - a.similarity);
  const [best] = holders;
  if (!best) return learn(draft, ruleReport);
  const { rule, relation } = best;
  const mayReword = !isInForce(rule) || relation === 'same' || (relation !== 'covered' && keepsReach(meaning, rule));
  return refine(draft, rule, mayReword ? ruleReport : { ...ruleReport, text: rule.text });
}

/** New words for a rule in force may neither drop nor add a place, a condition or a second order. */
function keepsReach(worded: Meaning, { meaning: said }: Rule): boolean {
  const limitsOf = ({ places, conditions }: Meaning): string[] => [...places, ...conditions.terms];
  const keeps = (one: Meaning, other: Meaning): boolean => limitsOf(one).every((term) => other.terms.includes(term));
  return keeps(said, worded) && keeps(worded, said) && (said.compound || !worded.compound);
}

function refine(draft: Draft, before: Rule, ruleReport: RuleReport): Learned {
  const { now } = draft.context;
  let { instinct } = before;
  const text = oneLine(redact(ruleReport.text));
  if (isRaw(before) && text !== before.text) {
    const lineage = { ...instinct.lineage, version: instinct.lineage.version + 1 };
    instinct = { ...instinct, lineage, description: clip(text, 200), body: reword(instinct.body, text) };
  }
  instinct = enriched(instinct, ruleReport, now);
  const isThisClause = (item: Evidence): boolean => isSameClause(item, ruleReport.evidence) && !item.voided;
  const recorded = instinct.evidence.find(isThisClause);
  const isContradicted = liveEvidence(instinct).at(-1)?.kind === 'contradiction';
  if (recorded && recorded.kind !== 'stated' && ruleReport.evidence.kind === 'stated' && !isContradicted) {
    // The agent has judged that a correction was meant to last. It is still one prompt, so it still counts once.
    const others = instinct.evidence.filter((item) => item !== recorded);
    instinct = withEvidence({ ...instinct, evidence: others }, { ...recorded, kind: 'stated' }, now);
  }
  const isChanged = Object.keys(changedFields(before.instinct, instinct)).length > 0;
  const rule = isChanged ? draft.update(before, { ...instinct, updated_at: now.toISOString() }) : before;
  return { result: isChanged ? 'refined' : 'known', rule, before, superseded: [], shadowed: [] };
}

/** Still in the words that the hook took from one prompt. */
function isRaw({ instinct }: Rule): boolean {
  return instinct.source === 'prompt' && instinct.lineage.version === 1 && instinct.evidence.length === 1;
}
