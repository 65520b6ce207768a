import { round } from '../rules/decay.ts';
import type { Problem } from '../rules/refusal.ts';
import type { Context } from '../store/context.ts';
import { readLibrary, readOtherProjects } from '../store/library.ts';
import { readStarts } from '../store/starts.ts';
import { type Summary, summaryOf } from './summary.ts';

export type Status = {
  project: string;
  paused: 'project' | 'global' | false;
  /** The surest first. */
  instincts: Summary[];
  health: {
    active: number;
    candidates: number;
    guarded: number;
    /** Those of `guarded` whose guard checks only part of the rule. */
    partlyGuarded: number;
    averageConfidence: number;
    promotable: number;
    stale: number;
    unapproved: number;
  };
  problems: Problem[];
};

export function statusOf(context: Context, { all = false } = {}): Status {
  const { rules, problems, paused } = readLibrary(context);
  const starts = readStarts(context);
  const here = rules
    .filter(({ status }) => all || status !== 'archived')
    .map((rule) => summaryOf(rule, context.now, starts));
  const elsewhere = (all ? readOtherProjects(context, problems) : []).flatMap(({ slug, rules: theirs }) =>
    theirs.map((rule) => ({ ...summaryOf(rule, context.now), project: slug })),
  );
  const instincts = [...here, ...elsewhere].sort((a, b) => b.confidence - a.confidence);
  return { project: context.slug, paused: paused ?? false, instincts, health: healthOf(here), problems };
}

function healthOf(summaries: Summary[]): Status['health'] {
  const live = summaries.filter(({ status }) => status !== 'archived');
  const active = live.filter((rule) => rule.active);
  return {
    active: active.length,
    candidates: live.filter(({ status }) => status === 'candidate').length,
    guarded: active.filter(({ guarded }) => guarded).length,
    partlyGuarded: active.filter(({ unenforced }) => unenforced).length,
    averageConfidence: round(live.reduce((sum, { confidence }) => sum + confidence, 0) / (live.length || 1)),
    promotable: live.filter(({ state }) => state === 'promotion-candidate').length,
    stale: live.filter(({ stale }) => stale).length,
    unapproved: live.filter(({ approved }) => !approved).length,
  };
}
