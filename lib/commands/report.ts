import { statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { readIfAllowed, rootFor, writablePath } from '../project/confined.ts';
import { realPath } from '../project/git.ts';
import type { Report, ReportRule } from '../report/data.ts';
import { historyOf } from '../report/history.ts';
import { isReportPage, reportPage } from '../report/page.ts';
import { detailsOf } from '../rules/body.ts';
import { commandLine } from '../rules/command-line.ts';
import { liveEvidence } from '../rules/confidence.ts';
import { BANDS } from '../rules/decay.ts';
import { LIMITS } from '../rules/limits.ts';
import { Refusal } from '../rules/refusal.ts';
import { redact } from '../rules/secrets.ts';
import type { Context } from '../store/context.ts';
import { writeAtomic } from '../store/files.ts';
import { readLibrary, readOtherProjects } from '../store/library.ts';
import type { Rule } from '../store/rule.ts';
import { type Concern, reviewOf } from './review.ts';
import { summaryOf } from './summary.ts';

const EXCEPTIONS_WORTH_A_LOOK = 2;

export type Written = { file: string; rules: number; active: number };

/** Writes the report page, by default into the store: it quotes the user, so it does not belong in a repository. */
export function writeReport(context: Context, { file, all = false }: { file?: string; all?: boolean } = {}): Written {
  const path = file
    ? resolve(realPath(context.cwd), file)
    : join(context.home, 'reports', all ? 'all.projects.html' : `${context.slug}.html`);
  if (file) checkReplaceable(path);
  const report = reportOf(context, all);
  writeAtomic(file ? writablePath(path, rootFor(context, path)) : path, reportPage(report));
  return {
    file: path,
    rules: report.rules.length,
    active: report.rules.filter(({ state }) => state === 'active').length,
  };
}

function reportOf(context: Context, all: boolean): Report {
  const { rules, problems } = readLibrary(context);
  const concerns = new Map(reviewOf(context).instincts.map((rule) => [rule.id, rule.concerns]));
  const here = rules.map((rule) => ({
    ...reportRule(rule, context.now),
    project: all && rule.scope !== 'global' ? context.slug : undefined,
    review: rule.status === 'archived' ? [] : decisionsOn(rule, concerns.get(rule.id) ?? []),
  }));
  const elsewhere = (all ? readOtherProjects(context, problems) : []).flatMap(({ slug, rules: theirs }) =>
    theirs.map((rule) => ({ ...reportRule(rule, context.now), project: slug, review: [] })),
  );
  return {
    title: all ? 'All projects' : context.slug,
    now: context.now.getTime(),
    rules: [...here, ...elsewhere],
    problems: problems.map(({ file, message }) => `${file}: ${message}`),
  };
}

/** Redacted again, since a file written by hand never was. */
function reportRule(rule: Rule, now: Date): Omit<ReportRule, 'review'> {
  const { id, scope, category, guarded, confidence, outcomes } = summaryOf(rule, now);
  const { instinct } = rule;
  return {
    ...{ id, scope, category, guarded, confidence, outcomes },
    text: redact(rule.text),
    why: redact(detailsOf(instinct.body).why ?? ''),
    state: stateOf(rule),
    // Team rules do not decay.
    history: historyOf(
      scope === 'team' && rule.status !== 'archived' ? { ...instinct, status: 'memory' } : instinct,
      now.getTime(),
    ),
    evidence: instinct.evidence.map((item) => ({ ...item, summary: redact(item.summary) })),
  };
}

function stateOf({ status, active, shadowedBy }: Rule): ReportRule['state'] {
  if (status === 'archived') return 'archived';
  if (shadowedBy) return 'shadowed';
  return active ? 'active' : 'candidate';
}

/** Every rule that a hook records is unapproved, so that alone would bury the decisions that matter. */
function decisionsOn({ id, instinct, status, unarmed }: Rule, concerns: Concern[]): ReportRule['review'] {
  const exceptions = instinct.score.exceptions ?? 0;
  const isWaiting = status === 'candidate' && liveEvidence(instinct).at(-1)?.kind === 'unverified';
  const found: [when: unknown, reason: string, verb: string][] = [
    [isWaiting, 'the agent proposed it', 'confirm'],
    [status === 'candidate' && instinct.confidence >= BANDS.active, 'it has faded out of use', 'confirm'],
    [unarmed, `its guard is not armed: ${unarmed}`, 'guard'],
    [exceptions >= EXCEPTIONS_WORTH_A_LOOK, `its guard had ${exceptions} exceptions`, 'guard'],
  ];
  return [
    ...found.filter(([when]) => when).map(([, reason, verb]) => ({ reason, command: commandLine(verb, id) })),
    ...concerns.filter(({ reason }) => reason !== 'unapproved').map((concern) => decisionOn(id, concern)),
  ];
}

function decisionOn(id: string, { detail, to }: Concern): ReportRule['review'][number] {
  const verb = to === 'global' ? 'promote --global' : 'promote';
  return { reason: redact(detail), command: to ? commandLine(verb, id) : 'instincts review' };
}

function checkReplaceable(path: string): void {
  const stats = statSync(path, { throwIfNoEntry: false });
  const text = readIfAllowed(path, { limit: LIMITS.reportBytes });
  if (!stats || text === '' || isReportPage(text ?? '')) return;
  throw new Refusal(`${path} exists and is not a report, so it was left as it is. Give another file name.`);
}
