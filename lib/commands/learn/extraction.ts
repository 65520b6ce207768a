import { liveEvidence } from '../../rules/confidence.ts';
import { round } from '../../rules/decay.ts';
import type { Context } from '../../store/context.ts';
import { readLibrary } from '../../store/library.ts';
import type { Rule } from '../../store/rule.ts';
import { openSession, type SessionRecord } from '../../store/session.ts';
import { type Summary, summaryOf } from '../summary.ts';
import { isProjectOnly, type Lead, leadsIn, sessionOf, startLearning } from './leads.ts';

/** What a session has taught so far, whether a hook, `add` or /learn recorded it, and what it may still teach. */
export type Extraction = {
  session: string;
  date: string;
  scope: 'project' | 'global' | 'both';
  projectOnly: boolean;
  created: Summary[];
  updated: (Summary & { from: number })[];
  skipped: { pattern: string; reason: string }[];
  /** Open ones: not yet a rule, or a rule that the gate has not judged. */
  leads: Omit<Lead, 'keys'>[];
  /** At the end: the rules that apply only if the user keeps them. */
  toKeep: Summary[];
  /** Why there is nothing, if so. */
  nothing?: string;
};

/** Starts a run of /learn, or with `final` ends it: the leads that nobody worded are then reported as skipped. */
export function extractionOf(where: Context, { projectOnly = false, final = false } = {}): Extraction {
  const context = { ...where, session: sessionOf(where) };
  if (!final) startLearning(context, projectOnly);
  const { rules, paused } = readLibrary(context);
  const log = openSession(context);
  const attempts = log.read('learned');
  const { created, updated } = changesIn(context, rules, attempts);
  const leads = leadsIn(context, rules);
  const open = leads.filter(({ weakness, recorded }) => !weakness && !recorded?.approved);
  const skipped = skippedIn(attempts, final ? leads : leads.filter(({ weakness }) => weakness));
  const scopes = new Set([...created, ...updated].map(({ scope }) => (scope === 'global' ? 'global' : 'project')));
  const isEmpty = created.length + updated.length === 0 && (final || open.length === 0);
  return {
    session: context.session,
    date: context.now.toISOString().slice(0, 10),
    scope: scopes.size > 1 ? 'both' : ([...scopes][0] ?? 'project'),
    projectOnly: projectOnly || isProjectOnly(context),
    ...{ created, updated, skipped },
    toKeep: final ? [...created, ...updated].filter(({ active }) => !active) : [],
    leads: final ? [] : open.map(({ keys: _, ...lead }) => lead),
    nothing: isEmpty ? whyNothing(Boolean(paused), log.read('prompt').length, skipped.length) : undefined,
  };
}

function changesIn(
  context: Context,
  rules: Rule[],
  attempts: SessionRecord<'learned'>[],
): Pick<Extraction, 'created' | 'updated'> {
  const changes: Pick<Extraction, 'created' | 'updated'> = { created: [], updated: [] };
  for (const rule of rules.filter(({ status }) => status !== 'archived')) {
    const evidence = liveEvidence(rule.instinct);
    const first = evidence.findIndex(({ session }) => session === context.session);
    const attempt = attempts.find(({ id }) => id === rule.id);
    if (!attempt && (first < 0 || context.session === 'terminal')) continue;
    const summary = summaryOf(rule, context.now);
    const isNew = attempt?.result === 'created' || (first === 0 && rule.instinct.created_at >= (evidence[0]?.ts ?? ''));
    if (isNew) changes.created.push(summary);
    else
      changes.updated.push({
        ...summary,
        from: round(evidence[first - 1]?.confidence ?? attempt?.from ?? rule.confidence),
      });
  }
  return changes;
}

function skippedIn(attempts: SessionRecord<'learned'>[], leads: Lead[]): Extraction['skipped'] {
  const isMended = ({ text, keys = [] }: SessionRecord<'learned'>, index: number): boolean =>
    attempts.slice(index + 1).some((later) => later.text === text || later.keys?.some((key) => keys.includes(key)));
  const failed = attempts.filter((attempt, index) => attempt.reason && !isMended(attempt, index));
  const tried = new Set(failed.flatMap(({ keys = [] }) => keys));
  const untried = leads.filter(
    ({ recorded, weakness, keys }) => (weakness || !recorded) && !keys.some((key) => tried.has(key)),
  );
  return [
    ...failed.map(({ text, reason = '' }) => ({ pattern: text, reason })),
    ...untried.map(({ text, weakness }) => ({ pattern: text, reason: weakness ?? 'not taken for a lasting rule' })),
  ];
}

function whyNothing(paused: boolean, prompts: number, skipped: number): string {
  if (paused) return 'Instincts is paused here, so the session was not heard.';
  if (prompts === 0) return 'No prompt of this session is on record.';
  return skipped > 0
    ? 'What the session showed was too weak, or meant for one task only.'
    : 'The session had no correction, no confirmation of a non-obvious choice and no repeated habit.';
}
