import { contradicted, liveEvidence, withEvidence } from '../rules/confidence.ts';
import { confidenceAt, DAY_MS } from '../rules/decay.ts';
import type { Evidence, Instinct } from '../rules/schema.ts';
import type { Point } from './data.ts';

const MOST_SAMPLES = 12;

/**
 * A rule's confidence from its first evidence until now. Only the present value is stored, so the evidence is played
 * again through the model that produced it, and the last stretch is taken from the rule as it stands.
 */
export function historyOf(instinct: Instinct, now: number): Point[] {
  const dated = liveEvidence(instinct)
    .map((evidence) => ({ evidence, time: Date.parse(evidence.ts) }))
    .filter(({ time }) => time <= now)
    .sort((a, b) => a.time - b.time);
  const points: Point[] = [];
  let past: Instinct = { ...instinct, status: 'candidate', confidence: 0, evidence: [] };
  for (const [index, { evidence, time }] of dated.slice(0, -1).entries()) {
    past = replay(past, evidence, new Date(time));
    points.push(...stretch(past, time, dated[index + 1]?.time ?? now));
  }
  const since = Math.min(now, dated.at(-1)?.time ?? Date.parse(instinct.created_at));
  return [...points, ...lastStretch(instinct, since, now)];
}

function replay(past: Instinct, evidence: Evidence, time: Date): Instinct {
  const next = (evidence.kind === 'contradiction' ? contradicted : withEvidence)(past, evidence, time);
  return { ...next, confidence: evidence.confidence ?? next.confidence };
}

/** A rule that was retired rather than faded holds its value until that day, and counts for nothing after. */
function lastStretch(instinct: Instinct, since: number, now: number): Point[] {
  if (instinct.status !== 'archived' || instinct.archived_because === 'faded') return stretch(instinct, since, now);
  const retired = Math.min(now, Math.max(since, Date.parse(instinct.updated_at)));
  return [...stretch({ ...instinct, status: 'memory' }, since, retired), { time: retired, confidence: 0 }];
}

function stretch(instinct: Instinct, from: number, to: number): Point[] {
  const at = (time: number): Point => ({ time, confidence: confidenceAt(instinct, new Date(time)) });
  const decays = at(from).confidence !== at(to).confidence;
  const steps = decays ? Math.min(MOST_SAMPLES, Math.ceil((to - from) / DAY_MS)) : 1;
  return Array.from({ length: steps + 1 }, (_, step) => at(from + ((to - from) * step) / steps));
}
