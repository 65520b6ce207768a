import { DAY_MS } from '../rules/decay.ts';
import { confidenceOn, type Report, type ReportRule, timesSaid } from './data.ts';

export const RECENT_DAYS = 30;
const NOTABLE_MOVE = 0.045;

/** The answers the page leads with. Each list has the most telling rule first. */
export type Findings = {
  active: ReportRule[];
  guarding: ReportRule[];
  stops: number;
  repeated: { rule: ReportRule; times: number[] }[];
  moved: { rule: ReportRule; from: number }[];
  toReview: ReportRule[];
  categories: [name: string, rules: number][];
};

export function findingsOf({ rules, now }: Report): Findings {
  const since = now - RECENT_DAYS * DAY_MS;
  const kept = rules.filter(({ state }) => state !== 'archived');
  const active = kept.filter(({ state }) => state === 'active');
  return {
    active,
    guarding: rules
      .filter(({ outcomes }) => outcomes.stopped + outcomes.followed + outcomes.excepted > 0)
      .sort((a, b) => b.outcomes.stopped - a.outcomes.stopped || b.outcomes.followed - a.outcomes.followed),
    stops: rules.reduce((sum, { outcomes }) => sum + outcomes.stopped, 0),
    repeated: kept
      .map((rule) => ({ rule, times: timesSaid(rule) }))
      .filter(({ times }) => times.slice(1).some((time) => time >= since))
      .sort((a, b) => b.times.length - a.times.length || Number(a.rule.guarded) - Number(b.rule.guarded)),
    moved: movesOf(rules, since),
    toReview: rules.filter(({ review }) => review.length > 0),
    categories: tally(active.map(({ category }) => category)),
  };
}

/** A new rule is measured from where it started: appearing is not a move, and nor is being retired. */
function movesOf(rules: ReportRule[], since: number): Findings['moved'] {
  const size = ({ rule, from }: Findings['moved'][number]): number => Math.abs(rule.confidence - from);
  return rules
    .filter(({ history }) => history.at(-1)?.confidence)
    .map((rule) => ({ rule, from: confidenceOn(rule, Math.max(since, rule.history[0]?.time ?? since)) }))
    .filter((move) => move.from > 0 && size(move) > NOTABLE_MOVE)
    .sort((a, b) => size(b) - size(a));
}

function tally(names: string[]): Findings['categories'] {
  const counts = new Map<string, number>();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]);
}
