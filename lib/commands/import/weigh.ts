// What one imported rule does to the store.
import type { Incoming } from '../../formats/import/incoming.ts';
import { compileGuards } from '../../guards/compile.ts';
import { acceptGuards, type Given } from '../../guards/given.ts';
import { guardField, isSameGuards } from '../../guards/key.ts';
import type { Guard } from '../../guards/schema.ts';
import { isArchivedOnPurpose, liveEvidence, livesOnElsewhere, revived, withEvidence } from '../../rules/confidence.ts';
import { BANDS, round } from '../../rules/decay.ts';
import { hash } from '../../rules/hash.ts';
import { meaningOf } from '../../rules/meaning.ts';
import type { Evidence, Instinct } from '../../rules/schema.ts';
import { redact } from '../../rules/secrets.ts';
import { compare } from '../../rules/similarity.ts';
import type { Draft } from '../../store/draft.ts';
import { enriched } from '../../store/learning/learn.ts';
import { rivalsOf } from '../../store/learning/rivals.ts';
import { isInForce, type Rule } from '../../store/rule.ts';

export type OwnScope = 'project' | 'global';
/** `rule` is the one in the store: new, matching or opposed. Only `imported` and `merged` change anything. */
export type Weighed = { result: 'imported' | 'merged' | 'unchanged' | 'conflict' | 'retired'; rule: Rule };

/** What is true elsewhere is less sure here. */
const DISCOUNT = 0.2;

export function weigh(draft: Draft, incoming: Incoming, file: string, scope: OwnScope): Weighed {
  const { now, session } = draft.context;
  const text = redact(incoming.rule);
  const key = `import:${hash(JSON.stringify([text, incoming.confidence, incoming.guard]))}`;
  const rules = draft.rules.filter((rule) => scope === 'project' || rule.scope === 'global');
  const isReachable = (rule: Rule): boolean => rule.scope === scope || isInForce(rule);
  const counted = rules.find((rule) => isReachable(rule) && rule.instinct.evidence.some((item) => item.key === key));
  if (counted) return { result: isRetired(counted) ? 'retired' : 'unchanged', rule: counted };

  const meaning = meaningOf(text);
  const { guards, written } = guardsOf(incoming);
  // A hookify rule's guard is of our making, so it is written in the one shape.
  const guard = guardField(incoming.enforced ? guards : written);
  const related = rules.filter((rule) => compare(meaning, rule.meaning).relation !== 'unrelated');
  const matches = related.filter((rule) => isReachable(rule) && compare(meaning, rule.meaning).relation === 'same');
  const same = bestMatch(matches.filter((rule) => !incoming.enforced || canTake(rule, guards)));
  if (same && isRetired(same)) return { result: 'retired', rule: same };
  const rival = same && isInForce(same) ? undefined : rivalsOf(related, meaning)[0];
  if (rival) return { result: 'conflict', rule: rival };

  const evidence: Evidence = {
    session,
    kind: 'imported',
    summary: `Imported from ${file}`,
    ts: now.toISOString(),
    key,
  };
  const { stack, category, failure_mode, signals, body } = incoming;
  const fields = {
    stack,
    category,
    failure_mode,
    guard,
    signals: signals?.trigger_patterns.length ? signals : undefined,
  };
  const known = same && (same.status === 'archived' ? revived(same.instinct) : same.instinct);
  const base = enriched(known, { text, evidence, source: 'imported', fields }, now);
  const discounted = Math.min(BANDS.active, round(Math.max(0, incoming.confidence - DISCOUNT)));
  const instinct: Instinct = {
    ...base,
    ...(!same && body && { body }),
    ...(incoming.enforced && { status: 'memory', guard: same && isInForce(same) ? base.guard : guard }),
    confidence: Math.max(discounted, same?.confidence ?? 0),
    score: { ...base.score, last_applied_at: now.toISOString() },
  };
  const counting = withEvidence(instinct, evidence, now);
  return same
    ? { result: 'merged', rule: draft.update(same, counting) }
    : { result: 'imported', rule: draft.create(counting, scope) };
}

/** The user's own decision against a rule stands, whatever a file says. */
export function isRetired({ instinct }: Rule): boolean {
  if (instinct.status === 'archived') return isArchivedOnPurpose(instinct);
  return liveEvidence(instinct).at(-1)?.kind === 'contradiction';
}

/** A live rule, or else an archived one that does not live on elsewhere. */
function bestMatch(rules: Rule[]): Rule | undefined {
  const live = rules.find(({ status }) => status !== 'archived');
  return live ?? rules.find(({ instinct }) => !livesOnElsewhere(instinct));
}

/** Two hookify rules with like messages stay apart, or one check would be lost. */
function canTake(rule: Rule, guards: Guard[]): boolean {
  const isTaken = rule.instinct.source === 'imported' && rule.instinct.status === 'memory';
  return !isTaken || rule.guards.length === 0 || guards.length === 0 || isSameGuards(rule.guards, guards);
}

function guardsOf({ guard, rule }: Incoming): Given {
  const given = acceptGuards(guard ?? compileGuards(rule));
  return 'reason' in given ? { guards: [], written: [] } : given;
}
