// Every door records a rule through `learn`, so that merging, superseding and counting once work alike for all.

import { compileGuards } from '../../guards/compile.ts';
import { guardField } from '../../guards/key.ts';
import { clip, type Details, oneLine, reword, ruleOf } from '../../rules/body.ts';
import {
  isArchivedOnPurpose,
  isUsersWord,
  liveEvidence,
  revived,
  SOMETIMES_CAP,
  withEvidence,
} from '../../rules/confidence.ts';
import { createInstinct } from '../../rules/create.ts';
import { LIMITS } from '../../rules/limits.ts';
import { meaningOf } from '../../rules/meaning.ts';
import { Refusal } from '../../rules/refusal.ts';
import type { Evidence, EvidenceKind, Instinct } from '../../rules/schema.ts';
import { redact } from '../../rules/secrets.ts';
import { topicOf } from '../../rules/topic.ts';
import { triggersOf } from '../../rules/triggers.ts';
import type { Context } from '../context.ts';
import type { Draft } from '../draft.ts';
import { isInForce, type Rule } from '../rule.ts';
import { type Beaten, rivalsOf, settle } from './rivals.ts';
import { findSame } from './same.ts';

/** One time that a rule was said or seen. */
export type RuleReport = {
  text: string;
  /** Its `kind` picks the ladder, and its `key` counts once. */
  evidence: Evidence;
  source: string;
  /** The agent reports it, so it may not reverse another rule or go global. */
  byAgent?: boolean;
  global?: boolean;
  sometimes?: boolean;
  details?: Details;
  /** Fields for a new rule, or for one that lacks them. */
  fields?: Partial<
    Pick<Instinct, 'failure_mode' | 'guard' | 'signals' | 'stack' | 'category' | 'curator_approved' | 'stated_in'>
  >;
};

export type Learned = Beaten & {
  /**
   * `known`: already counted. `retired`: the user took this rule or this evidence back. `conflict`: `rule` says the
   * opposite and stands. Those three change nothing.
   */
  result: 'created' | 'reinforced' | 'refined' | 'known' | 'retired' | 'conflict';
  rule: Rule;
  before?: Rule;
};

const SUMMARY_CHARS = 300;

export function learn(draft: Draft, given: RuleReport): Learned {
  const report = checked(given, draft);
  const { evidence } = report;
  const meaning = meaningOf(report.text);
  const same = findSame(draft.rules, report, meaning);
  const counted = findCounted(draft, report, same);
  if (counted && !isSaidAgain(counted, same, report))
    return unchanged(isTakenBack(counted, evidence) ? 'retired' : 'known', counted);
  if (same && isRetiredFor(same, report)) return unchanged('retired', same);
  if (same && evidence.kind === 'unverified' && same.status !== 'archived') return unchanged('known', same);
  const standing = rivalsOf(draft.rules, meaning).find((rival) => standsAgainst(rival, report));
  if (standing && standing.id !== same?.id) return unchanged('conflict', standing);

  const scope = report.global && !report.byAgent ? 'global' : undefined;
  const base = same ? (same.status === 'archived' ? revived(same.instinct) : same.instinct) : undefined;
  // The prompt still counts once.
  const known = base && counted ? { ...base, evidence: base.evidence.filter(({ key }) => key !== evidence.key) } : base;
  const instinct = withEvidence(enriched(known, report, draft.context.now), evidence, draft.context.now);
  const rule = same
    ? draft.update(same, instinct, same.borrowed ? undefined : scope)
    : draft.create(instinct, scope ?? 'project');
  return { result: same ? 'reinforced' : 'created', before: same, ...settle(draft, rule, isUsersOwn(report)) };
}

/** A rule with what the report knows and it does not. */
export function enriched(known: Instinct | undefined, report: RuleReport, now: Date): Instinct {
  const { text, evidence, details, fields } = report;
  const fresh = { ...createInstinct(text, now, details), ...topicOf(text), source: report.source };
  const signals = { trigger_patterns: triggersOf(text), anti_patterns: [] };
  const given = Object.fromEntries(Object.entries(fields ?? {}).filter(([, value]) => value !== undefined));
  // The agent's unchecked wording and guard give way to the user's own.
  const isGuess = known?.evidence.length && known.evidence.every(({ kind }) => kind === 'unverified');
  const instinct: Instinct =
    known && !isGuess
      ? { ...given, ...known, body: reword(known.body, ruleOf(known.body), details) }
      : { ...fresh, signals, ...given, ...(known && { id: known.id, name: known.name, evidence: known.evidence }) };
  const guard = instinct.guard ?? (isUsersWord(evidence.kind) ? guardField(compileGuards(text)) : undefined);
  if (guard !== undefined) instinct.guard = guard;
  if (report.sometimes && instinct.confidence <= SOMETIMES_CAP) instinct.confidence_cap = SOMETIMES_CAP;
  else if (liftsCap(report, instinct)) delete instinct.confidence_cap;
  if (report.global && report.byAgent && instinct.scope !== 'global') instinct.proposed_global = true;
  return instinct;
}

/** Whether two pieces of evidence are the same words of the same prompt. */
export function isSameClause(one: Evidence, other: Evidence): boolean {
  if (one.key === undefined || one.key !== other.key) return false;
  const [a = '', b = ''] = [one, other].map(({ summary }) => summary.toLowerCase().replace(/[^\p{L}\p{N}]/gu, ''));
  return a.includes(b) || b.includes(a);
}

/** A rule's words as they are stored. */
export function checkedText(given: string): string {
  if (given.length > LIMITS.ruleChars) {
    throw new Refusal(`The rule has ${given.length} characters, and the limit is ${LIMITS.ruleChars}.`);
  }
  const text = oneLine(redact(given));
  if (!/[\p{L}\p{N}]/u.test(text)) throw new Refusal('The rule is empty. Give it as one sentence.');
  return text;
}

function checked(report: RuleReport, { context }: Draft): RuleReport {
  const text = checkedText(report.text);
  const summary = clip(oneLine(redact(report.evidence.summary)), SUMMARY_CHARS);
  return { ...report, text, evidence: { project: context.slug, ...report.evidence, summary } };
}

/** The rule that already has this evidence, perhaps in other words. */
function findCounted({ library }: Draft, { evidence, byAgent }: RuleReport, same: Rule | undefined): Rule | undefined {
  if (evidence.key === undefined) return undefined;
  if (same?.instinct.evidence.some(({ key }) => key === evidence.key)) return same;
  if (!isUsersWord(evidence.kind)) return undefined;
  const holders = library.rules.filter(({ instinct }) =>
    instinct.evidence.some((item) => isSameClause(item, evidence)),
  );
  // One clause can hold two rules, which the agent may record one by one.
  return holders.find((rule) => !byAgent || isTakenBack(rule, evidence));
}

function isTakenBack(rule: Rule, evidence: Evidence): boolean {
  return isArchivedOnPurpose(rule.instinct) || isVoided(rule, evidence);
}

function isVoided({ instinct }: Rule, { key }: Evidence): boolean {
  return instinct.evidence.some((item) => item.key === key && item.voided);
}

/** The user types the same words once more in one session, after a change of mind or a `forget`. An undo is for good. */
function isSaidAgain(counted: Rule, same: Rule | undefined, { source, evidence }: RuleReport): boolean {
  const { archived_because } = counted.instinct;
  const isRetired = archived_because === 'superseded' || archived_because === 'forgotten';
  return (
    source === 'prompt' && evidence.kind === 'stated' && counted === same && isRetired && !isVoided(counted, evidence)
  );
}

/** Only the user, speaking afterwards, overrules their own decision to retire or contradict a rule. */
function isRetiredFor({ instinct }: Rule, report: RuleReport): boolean {
  const isLater = (time: string): boolean => isUsersWord(report.evidence.kind) && !isFromBefore(report, time);
  const contradiction = instinct.evidence.findLast(({ kind, voided }) => kind === 'contradiction' && !voided);
  if (contradiction && isFromBefore(report, contradiction.ts)) return true;
  return instinct.status === 'archived' && instinct.archived_because !== 'faded' && !isLater(instinct.updated_at);
}

/** An unverified rule is too weak to need stopping, and waits beside its rival for `confirm`. */
function standsAgainst(rival: Rule, report: RuleReport): boolean {
  if (!isInForce(rival) || report.evidence.kind === 'unverified') return false;
  if (!isUsersOwn(report)) return true;
  // Backfill adds old evidence after new.
  const said = rival.instinct.evidence.flatMap(({ kind, voided, ts }) => (isUsersWord(kind) && !voided ? ts : []));
  return isFromBefore(report, said.sort().at(-1) ?? rival.instinct.created_at);
}

/** A prompt that a hook read is the latest word whatever the clock says. One that is quoted or found later may not be. */
function isFromBefore({ source, evidence }: RuleReport, time: string): boolean {
  return source !== 'prompt' && source !== 'user' && evidence.ts < time;
}

/** A "sometimes" that was said gives way to a plain statement. One that was confirmed holds until a plain `confirm`. */
function liftsCap(report: RuleReport, instinct: Instinct): boolean {
  if (report.evidence.kind === 'confirmed') return true;
  const isConfirmed = liveEvidence(instinct).some(({ kind }) => kind === 'confirmed');
  return report.evidence.kind === 'stated' && isUsersOwn(report) && !report.sometimes && !isConfirmed;
}

function isUsersOwn({ byAgent, evidence }: RuleReport): boolean {
  return !byAgent && isUsersWord(evidence.kind);
}

function unchanged(result: Learned['result'], rule: Rule): Learned {
  return { result, rule, before: rule, superseded: [], shadowed: [] };
}

/** What a command did to a rule that exists. */
export type Changed = { before: Rule; rule: Rule } & Partial<Beaten>;

/** The evidence that a command leaves, here and now. */
export function evidenceOf({ session, now, slug }: Context, kind: EvidenceKind, summary: string): Evidence {
  return { session, kind, summary, ts: now.toISOString(), project: slug };
}
