import { ruleOf } from '../body.ts';
import { meaningOf } from '../meaning.ts';
import { nearest } from '../related.ts';
import { checkAnswers } from './answers.ts';
import { checkContradiction } from './contradiction.ts';
import { checkFormat } from './format.ts';
import { checkHoldout, scopeFor } from './holdout.ts';
import {
  type Answers,
  type Finding,
  type GateContext,
  type Proposal,
  type Report,
  STAGES,
  type Stage,
} from './model.ts';
import { checkTestability } from './testability.ts';

const RULES_TO_COMPARE = 25;

/** Runs the four stages up to the first failure. Code settles what it can, and the rest waits for `answers`. */
export function gate(proposal: Proposal, context: GateContext, answers: Answers = {}): Report {
  checkAnswers(answers, ruleOf(proposal.instinct.body), context.others);
  const { instinct } = proposal;
  const checks = [
    () => checkFormat(proposal),
    () => checkContradiction(instinct, context.others, answers),
    () => checkTestability(instinct, context, answers),
    () => checkHoldout(proposal, context, answers),
  ];
  const stages: Stage[] = [];
  for (const check of checks) {
    stages.push(stageOf(stages.length, withEarlierJudgement(check(), proposal)));
    if (stages.at(-1)?.result === 'FAIL') break;
  }
  const [, contradiction, , holdout] = stages;
  return {
    verdict: verdictOf(stages),
    stages,
    name: instinct.name,
    rule: ruleOf(instinct.body),
    confidence: proposal.given && !proposal.given.includes('confidence') ? undefined : instinct.confidence,
    failureMode: instinct.failure_mode,
    scope: holdout && scopeFor(proposal, context, answers, holdout),
    compareWith: contradiction?.result === 'NEEDS JUDGEMENT' ? rulesToCompare(proposal, context) : undefined,
  };
}

/** The report on content that cannot be read as a rule. */
export function unreadable(name: string, cause: string): Report {
  return { verdict: 'REJECTED', stages: [stageOf(0, { result: 'FAIL', issues: cause.split('; ') })], name };
}

export function verdictOf(stages: Pick<Stage, 'result'>[]): Report['verdict'] {
  const results = stages.map(({ result }) => result);
  if (results.includes('FAIL')) return 'REJECTED';
  if (results.includes('NEEDS JUDGEMENT')) return 'NEEDS JUDGEMENT';
  return results.includes('WARN') ? 'APPROVED WITH WARNINGS' : 'APPROVED';
}

/** The value of `curator_approved`. */
export function stampOf(verdict: Report['verdict'], now: Date): string {
  return `${now.toISOString().slice(0, 10)} (${verdict})`;
}

/** A stored rule with a stamp has been judged. Code checks it afresh; a stamp in proposed content counts for nothing. */
function withEarlierJudgement(finding: Finding, { instinct, stored }: Proposal): Finding {
  if (finding.result !== 'NEEDS JUDGEMENT' || !stored || !/\(APPROVED/.test(instinct.curator_approved ?? ''))
    return finding;
  const notes = [`judged on ${instinct.curator_approved?.slice(0, 10)}`];
  return { result: finding.issues.length > 0 ? 'WARN' : 'PASS', issues: finding.issues, notes };
}

function stageOf(index: number, finding: Finding): Stage {
  return { stage: index + 1, name: STAGES[index] ?? 'Format', ...finding };
}

function rulesToCompare({ instinct }: Proposal, { others }: GateContext): Report['compareWith'] {
  const alike = nearest(others, meaningOf(ruleOf(instinct.body))).map(({ rule }) => rule);
  return [...new Set([...alike, ...others])].slice(0, RULES_TO_COMPARE).map(({ id, text }) => ({ id, rule: text }));
}
