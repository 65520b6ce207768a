import { basename } from 'node:path';
import type { Details } from '../../rules/body.ts';
import { gate, unreadable, verdictOf } from '../../rules/gate/gate.ts';
import { type Answers, type Report, type Result, STAGES } from '../../rules/gate/model.ts';
import { Refusal } from '../../rules/refusal.ts';
import type { Context } from '../../store/context.ts';
import { readLibrary } from '../../store/library.ts';
import { completeRule } from '../review.ts';
import { contextsIn } from './context.ts';
import { type Gated, proposalOf, reviewRule } from './gate.ts';

export type Reviewed = Report & { id?: string; file: string; approved: boolean };

export type Batch = {
  /** The worst of this page. */
  verdict: Report['verdict'];
  /** For each stage, how many rules of this page reached it and with what result. */
  stages: {
    stage: number;
    name: string;
    reached: number;
    passed: number;
    warned: number;
    failed: number;
    unjudged: number;
  }[];
  page: number;
  pages: number;
  total: number;
  reports: Reviewed[];
};

/** The answers for one rule, with the details that it lacks. */
export type PageAnswer = { reference: string; answers: Answers; failureMode?: string; details: Details };

export type Answered = { reference: string; report?: Gated; refused?: string };

const PAGE_SIZE = 20;

/** Judges one page of the rules that apply here, each against all the others. Nothing is written. */
export function gateBatch(context: Context, page = 1): Batch {
  const { rules, problems } = readLibrary(context);
  const contextOf = contextsIn(context, rules);
  const broken = problems
    .filter(({ file }) => /\.md$/i.test(file))
    .map(({ file, message }) => ({
      file,
      judge: () => ({ ...unreadable(basename(file), message), file, approved: false }),
    }));
  const readable = rules
    .filter(({ status }) => status !== 'archived')
    .map((rule) => ({
      file: rule.file,
      judge(): Reviewed {
        const proposal = proposalOf(rule);
        const { compareWith: _, ...report } = gate(proposal, contextOf(proposal));
        return { ...report, id: rule.id, file: rule.file, approved: rule.instinct.curator_approved !== undefined };
      },
    }));
  // By file, so that mending a rule between two pages moves nothing from one page to another.
  const all = [...broken, ...readable].sort((a, b) => (a.file < b.file ? -1 : Number(a.file > b.file)));
  const pages = Math.max(1, Math.ceil(all.length / PAGE_SIZE));
  if (page > pages) throw new Refusal(`There is no page ${page}: the last is ${pages}.`);
  const reports = all.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE).map(({ judge }) => judge());
  const verdict = verdictOf(reports.flatMap(({ stages }) => stages));
  return {
    verdict,
    stages: STAGES.map((_, index) => tallyOf(reports, index)),
    page,
    pages,
    total: all.length,
    reports,
  };
}

/** Reviews each rule with its answers. One that is refused does not hold up the others. */
export async function answerBatch(context: Context, answers: PageAnswer[]): Promise<Answered[]> {
  const results: Answered[] = [];
  for (const { reference, answers: given, failureMode, details } of answers) {
    try {
      if (failureMode ?? details.wrong ?? details.right) await completeRule(context, reference, failureMode, details);
      results.push({ reference, report: await reviewRule(context, reference, { answers: given }) });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      results.push({ reference, refused: error.message });
    }
  }
  return results;
}

function tallyOf(reports: Report[], index: number): Batch['stages'][number] {
  const results = reports.flatMap(({ stages }) => stages[index]?.result ?? []);
  const count = (wanted: Result): number => results.filter((result) => result === wanted).length;
  const counts = {
    passed: count('PASS'),
    warned: count('WARN'),
    failed: count('FAIL'),
    unjudged: count('NEEDS JUDGEMENT'),
  };
  return { stage: index + 1, name: STAGES[index] ?? '', reached: results.length, ...counts };
}
