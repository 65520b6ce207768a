// The hook may have recorded the user's words a moment before the agent reports them. The agent's wording then wins.
import { compileGuards } from '../../guards/compile.ts';
import { guardField, includesGuards } from '../../guards/key.ts';
import { clip, oneLine, reword } from '../../rules/body.ts';
import { isUsersWord, liveEvidence, withEvidence } from '../../rules/confidence.ts';
import { type Meaning, meaningOf } from '../../rules/meaning.ts';
import type { Evidence, Instinct } from '../../rules/schema.ts';
import { redact } from '../../rules/secrets.ts';
import { compare } from '../../rules/similarity.ts';
import type { Draft } from '../draft.ts';
import { changedFields } from '../personal.ts';
import { isInForce, type Rule } from '../rule.ts';
import { enriched, isSameClause, type Learned, type RuleReport } from './learn.ts';

/** The rule that was made of the same words. One clause can hold two rules, which the agent may record one by one. */
export function holderOf(rules: Rule[], text: string, isOfWords: (evidence: Evidence) => boolean): Rule | undefined {
  const meaning = meaningOf(text);
  return rules
    .filter(({ status, instinct }) => status !== 'archived' && liveEvidence(instinct).some(isOfWords))
    .map((rule) => ({ rule, ...compare(meaning, rule.meaning) }))
    .filter(({ rule, relation }) => relation !== 'unrelated' || isRaw(rule))
    .sort((a, b) => b.similarity - a.similarity)[0]?.rule;
}

/** Without the user, new words for a rule in force may neither drop nor add a place, a condition or a second order. */
export function mayReword(rule: Rule, text: string): boolean {
  if (rule.text === oneLine(redact(text))) return true;
  if (!isInForce(rule)) return true;
  const { source, evidence } = rule.instinct;
  if (!['prompt', 'agent'].includes(source ?? '') || evidence.some(({ kind }) => kind === 'confirmed')) return false;
  const [worded, said] = [meaningOf(text), rule.meaning];
  const { relation } = compare(worded, said);
  if (relation === 'same') return true;
  const keepsReach = keepsLimits(said, worded) && keepsLimits(worded, said) && (said.compound || !worded.compound);
  return relation !== 'covered' && keepsReach;
}

/** Whether the text is one of the things that the rule says, with no limit of its own. */
export function isPartOf(rule: Rule, text: string): boolean {
  const worded = meaningOf(text);
  return compare(worded, rule.meaning).relation === 'covered' && keepsLimits(worded, rule.meaning);
}

function keepsLimits({ places, conditions }: Meaning, other: Meaning): boolean {
  return [...places, ...conditions.terms].every((term) => other.terms.includes(term));
}

export function reworded(instinct: Instinct, text: string): Instinct {
  const lineage = { ...instinct.lineage, version: instinct.lineage.version + 1 };
  return { ...instinct, lineage, description: clip(text, 200), body: reword(instinct.body, text) };
}

/** Gives a rule the report's wording and details. It keeps its guards, and gains those that the new words compile to. */
export function refine(draft: Draft, before: Rule, report: RuleReport): Learned {
  const { now } = draft.context;
  const text = oneLine(redact(report.text));
  let instinct = enriched(text === before.text ? before.instinct : reworded(before.instinct, text), report, now);
  if (text !== before.text && before.guards.length > 0 && !report.fields?.guard) {
    const further = compileGuards(text).filter((guard) => !includesGuards(before.guards, [guard]));
    if (further.length > 0) instinct.guard = guardField([...before.written, ...further]);
  }
  const recorded = instinct.evidence.find((item) => isSameClause(item, report.evidence) && !item.voided);
  const isContradicted = liveEvidence(instinct).at(-1)?.kind === 'contradiction';
  if (recorded && recorded.kind !== 'stated' && report.evidence.kind === 'stated' && !isContradicted) {
    // The agent has judged that a correction was meant to last. It is still one prompt, so it still counts once.
    const others = instinct.evidence.filter((item) => item !== recorded);
    instinct = withEvidence({ ...instinct, evidence: others }, { ...recorded, kind: 'stated' }, now);
  }
  const isChanged = Object.keys(changedFields(before.instinct, instinct)).length > 0;
  const rule = isChanged ? draft.update(before, { ...instinct, updated_at: now.toISOString() }) : before;
  return { result: isChanged ? 'refined' : 'known', rule, before, superseded: [], shadowed: [] };
}

/** Still in the words that the hook took from one prompt. */
export function isRaw({ instinct }: Rule): boolean {
  const said = instinct.evidence.filter(({ kind }) => isUsersWord(kind));
  return instinct.source === 'prompt' && instinct.lineage.version === 1 && said.length === 1;
}
