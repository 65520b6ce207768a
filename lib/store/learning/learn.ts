// Every door records a rule through `learn`, so that merging, superseding and counting once work alike for all.

import { compileGuard } from '../../guards/compile.ts';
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

export type Lesson = {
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

export function learn(draft: Draft, given: Lesson): Learned {
  const lesson = checked(given, draft);
  const { evidence } = lesson;
  const meaning = meaningOf(lesson.text);
  const same = findSame(draft.rules, lesson, meaning);
  const counted = findCounted(draft, lesson, same);
  if (counted && !isSaidAgain(counted, same, lesson))
    return unchanged(isTakenBack(counted, evidence) ? 'retired' : 'known', counted);
  if (same && isRetiredFor(same, lesson)) return unchanged('retired', same);
  if (same && evidence.kind === 'unverified' && same.status !== 'archived') return unchanged('known', same);
  const standing = rivalsOf(draft.rules, meaning).find((rival) => standsAgainst(rival, lesson));
  if (standing && standing.id !== same?.id) return unchanged('conflict', standing);

  const scope = lesson.global && !lesson.byAgent ? 'global' : undefined;
  const base = same ? (same.status === 'archived' ? revived(same.instinct) : same.instinct) : undefined;
  // The prompt still counts once.
  const known = base && counted ? { ...base, evidence: base.evidence.filter(({ key }) => key !== evidence.key) } : base;
  const instinct = withEvidence(enriched(known, lesson, draft.context.now), evidence, draft.context.now);
  const rule = same
    ? draft.update(same, instinct, same.borrowed ? undefined : scope)
    : draft.create(instinct, scope ?? 'project');
  return { result: same ? 'reinforced' : 'created', before: same, ...settle(draft, rule, isUsersOwn(lesson)) };
}

/** A rule with what the lesson knows and it does not. */
export function enriched(known: Instinct | undefined, lesson: Lesson, now: Date): Instinct {
  const { text, evidence, details, fields } = lesson;
  const fresh = { ...createInstinct(text, now, details), ...topicOf(text), source: lesson.source };
  const signals = { trigger_patterns: triggersOf(text), anti_patterns: [] };
  const given = Object.fromEntries(Object.entries(fields ?? {}).filter(([, value]) => value !== undefined));
  // The agent's unchecked wording and guard give way to the user's own.
  const isGuess = known?.evidence.length && known.evidence.every(({ kind }) => kind === 'unverified');
  const instinct: Instinct =
    known && !isGuess
      ? { ...given, ...known, body: reword(known.body, ruleOf(known.body), details) }
      : { ...fresh, signals, ...given, ...(known && { id: known.id, name: known.name, evidence: known.evidence }) };
  const guard = instinct.guard ?? (isUsersWord(evidence.kind) ? compileGuard(text) : undefined);
  if (guard !== undefined) instinct.guard = guard;
  if (lesson.sometimes && instinct.confidence <= SOMETIMES_CAP) instinct.confidence_cap = SOMETIMES_CAP;
  else if (liftsCap(lesson, instinct)) delete instinct.confidence_cap;
  if (lesson.global && lesson.byAgent && instinct.scope !== 'global') instinct.proposed_global = true;
  return instinct;
}

/** Whether two pieces of evidence are the same words of the same prompt. */
export function isSameClause(one: Evidence, other: Evidence): boolean {
  if (one.key === undefined || one.key !== other.key) return false;
  const [a = '', b = ''] = [one, other].map(({ summary }) => summary.toLowerCase().replace(/[^\p{L}\p{N}]/gu, ''));
  return a.includes(b) || b.includes(a);
}

function checked(lesson: Lesson, { context }: Draft): Lesson {
  if (lesson.text.length > LIMITS.ruleChars) {
    throw new Refusal(`The rule has ${lesson.text.length} characters, and the limit is ${LIMITS.ruleChars}.`);
  }
  const text = oneLine(redact(lesson.text));
  if (!/[\p{L}\p{N}]/u.test(text)) throw new Refusal('The rule is empty. Give it as one sentence.');
  const summary = clip(oneLine(redact(lesson.evidence.summary)), SUMMARY_CHARS);
  return { ...lesson, text, evidence: { project: context.slug, ...lesson.evidence, summary } };
}

/** The rule that already has this evidence, perhaps in other words. */
function findCounted({ library }: Draft, { evidence, byAgent }: Lesson, same: Rule | undefined): Rule | undefined {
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
function isSaidAgain(counted: Rule, same: Rule | undefined, { source, evidence }: Lesson): boolean {
  const { archived_because } = counted.instinct;
  const isRetired = archived_because === 'superseded' || archived_because === 'forgotten';
  return (
    source === 'prompt' && evidence.kind === 'stated' && counted === same && isRetired && !isVoided(counted, evidence)
  );
}

/** Only the user, speaking afterwards, overrules their own decision to retire or contradict a rule. */
function isRetiredFor({ instinct }: Rule, lesson: Lesson): boolean {
  const isLater = (time: string): boolean => isUsersWord(lesson.evidence.kind) && !isFromBefore(lesson, time);
  const contradiction = instinct.evidence.findLast(({ kind, voided }) => kind === 'contradiction' && !voided);
  if (contradiction && isFromBefore(lesson, contradiction.ts)) return true;
  return instinct.status === 'archived' && instinct.archived_because !== 'faded' && !isLater(instinct.updated_at);
}

/** An unverified rule is too weak to need stopping, and waits beside its rival for `confirm`. */
function standsAgainst(rival: Rule, lesson: Lesson): boolean {
  if (!isInForce(rival) || lesson.evidence.kind === 'unverified') return false;
  if (!isUsersOwn(lesson)) return true;
  // Backfill adds old evidence after new.
  const said = rival.instinct.evidence.flatMap(({ kind, voided, ts }) => (isUsersWord(kind) && !voided ? ts : []));
  return isFromBefore(lesson, said.sort().at(-1) ?? rival.instinct.created_at);
}

/** A prompt that a hook read is the latest word whatever the clock says. One that is quoted or found later may not be. */
function isFromBefore({ source, evidence }: Lesson, time: string): boolean {
  return source !== 'prompt' && source !== 'user' && evidence.ts < time;
}

/** A "sometimes" that was said gives way to a plain statement. One that was confirmed holds until a plain `confirm`. */
function liftsCap(lesson: Lesson, instinct: Instinct): boolean {
  const isConfirmed = liveEvidence(instinct).some(({ kind }) => kind === 'confirmed');
  return lesson.evidence.kind === 'stated' && isUsersOwn(lesson) && !lesson.sometimes && !isConfirmed;
}

function isUsersOwn({ byAgent, evidence }: Lesson): boolean {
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
