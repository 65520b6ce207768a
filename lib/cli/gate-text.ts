import { basename } from 'node:path';
import type { Answered, Batch, Reviewed } from '../commands/gate/batch.ts';
import type { Gated } from '../commands/gate/gate.ts';
import { groupBy } from '../conventions/group.ts';
import { clip } from '../rules/body.ts';
import { commandLine } from '../rules/command-line.ts';
import type { Report, Stage } from '../rules/gate/model.ts';

const LABEL_WIDTH = 29;

export function gateText(report: Gated): string {
  const { name, rule, confidence, failureMode, stages } = report;
  return [
    'Curator Gate -- Validation Report',
    '',
    `Instinct: ${name}`,
    ...(rule ? [`Rule: ${clip(rule, 200)}`] : []),
    ...(rule
      ? [`Confidence: ${confidence ?? '(missing)'}`, `Failure mode: ${clip(failureMode ?? '(missing)', 200)}`]
      : []),
    '',
    ...stages.flatMap(stageLines),
    '',
    ...conclusionOf(report),
  ].join('\n');
}

export function batchText({ page, pages, total, stages, reports }: Batch): string {
  if (total === 0) return 'Curator Gate -- Batch Report\n\nThere are no rules here to review.';
  const unjudged = reports.filter(({ verdict }) => verdict === 'NEEDS JUDGEMENT');
  const sections = stages
    .filter(({ reached }) => reached > 0)
    .map(({ stage, name, reached, passed, warned, unjudged: waiting }) => [
      `${stage === 1 ? 'Format valid' : name}: ${passed + warned} / ${reached}${waiting ? ` (${waiting} need judgement)` : ''}`,
      ...issueLines(reports, stage),
      '',
    ]);
  const advice = [...new Set(reports.flatMap(adviceOn))];
  return [
    'Curator Gate -- Batch Report',
    '',
    `Instincts reviewed: ${reports.length} of ${total} (page ${page} of ${pages})`,
    ...sections.flat(),
    ...(advice.length > 0 ? ['Recommendations:', ...advice.map((line) => `  - ${line}`), ''] : []),
    ...(unjudged.length > 0
      ? [`To judge, all in one call: instincts gate batch --page ${page} --answers '{"<id>":{…}}'`]
      : []),
    ...unjudged.flatMap(({ id, rule = '', failureMode = '', stages: ran }) => [
      `  ${id}  ${clip(rule, 200)}`,
      `    failure mode: ${clip(failureMode, 200)}`,
      ...(ran[3]?.questions ? ['    global: give its contexts too'] : []),
    ]),
    ...nextLines(page, pages),
  ].join('\n');
}

export function answeredText(answered: Answered[], { page, pages }: Batch): string {
  const lines = answered.flatMap(({ reference, report, refused }) => {
    if (!report) return `${reference}: not judged. ${refused}`;
    const remarks = report.stages.flatMap(({ stage, issues, questions = [] }) => [
      ...issues.map((issue) => `  - Stage ${stage}: ${issue}`),
      ...questions.map((question) => `  ? ${question}`),
    ]);
    return [`${report.id ?? reference}: ${report.verdict}  ${clip(report.rule ?? '', 120)}`, ...remarks];
  });
  return ['Curator Gate -- Verdicts', '', ...lines, ...nextLines(page, pages)].join('\n');
}

function nextLines(page: number, pages: number): string[] {
  return page < pages ? ['', `Next: instincts gate batch --page ${page + 1}`] : [];
}

function stageLines({ stage, name, result, issues, notes = [], questions = [] }: Stage): string[] {
  const remark = notes.length > 0 ? ` (${notes.join('; ')})` : '';
  return [
    `${`Stage ${stage} (${name}):`.padEnd(LABEL_WIDTH)}${result}${remark}`,
    ...issues.map((issue) => `  - ${issue}`),
    ...questions.map((question) => `  ? ${question}`),
  ];
}

function conclusionOf({ verdict, stages, scope, compareWith = [], stamp, stamped }: Gated): string[] {
  if (verdict === 'REJECTED') {
    const stage = stages.length;
    const next =
      stage === 4 ? `Scope: ${scope}. It may go on as a project rule.` : 'Mend what is listed, and run the gate again.';
    return [`Verdict: REJECTED at Stage ${stage}`, '', next];
  }
  if (verdict === 'NEEDS JUDGEMENT') {
    const others = compareWith.map(({ id, rule }) => `  ${id}  ${clip(rule, 160)}`);
    return [
      'Verdict: NEEDS JUDGEMENT',
      'Run the same command again with an answer to each question marked "?".',
      ...(others.length > 0
        ? ['', 'Rules to compare it with, the most alike first ("instincts status" lists all):', ...others]
        : []),
    ];
  }
  const warnings = stages.flatMap(({ stage, issues }) => issues.map((issue) => `  - Stage ${stage}: ${issue}`));
  return [
    `Verdict: ${verdict}`,
    ...(warnings.length > 0 ? ['Warnings:', ...warnings] : []),
    `Scope: ${scope}`,
    ...(stamp ? [`Curator approved: ${stamp}${stamped ? '' : '. Nothing was written.'}`] : []),
  ];
}

/** Rules that came the same way have the same gaps, so files with the same findings share a line. */
function issueLines(reports: Reviewed[], stage: number): string[] {
  const found = reports.flatMap(({ file, stages }) => {
    const { result, issues = [] } = stages[stage - 1] ?? {};
    const level = result === 'FAIL' ? 'FAIL' : 'WARN';
    return issues.length > 0 ? { name: basename(file), level, issues: issues.join('; ') } : [];
  });
  return [...groupBy(found, ({ issues }) => issues)].map(
    ([issues, alike]) => `  ${alike[0]?.level}: ${alike.map(({ name }) => name).join(', ')} -- ${issues}`,
  );
}

function adviceOn({ id, file, rule = '', stages, verdict }: Reviewed): string[] {
  if (!id) return [`Mend ${file}, which cannot be read`];
  const lacksOnlyDetails = stages[0]?.issues.every((issue) => /failure_mode|Body has/.test(issue));
  if (!lacksOnlyDetails) return [`Mend ${file}`];
  const fixes: Record<Report['stages'][number]['name'], string> = {
    Format: `Complete "${clip(rule, 120)}": ${commandLine('review', id, "--failure-mode '…' --wrong '…' --right '…'")}`,
    'Non-Contradiction': `Have the user merge, confirm or forget ${id} or the rule that it is tied to`,
    Testability:
      verdict === 'REJECTED'
        ? `Reword or forget ${id}`
        : "Give examples to each rule that lacks them: instincts review <id> --wrong '…' --right '…'",
    Holdout: `Keep ${id} for one project only`,
  };
  return stages.flatMap(({ name, issues }) => (issues.length > 0 ? fixes[name] : []));
}
