import { clip, ruleOf } from '../body.ts';
import { liveEvidence } from '../confidence.ts';
import { meaningOf } from '../meaning.ts';
import { nearest } from '../related.ts';
import type { Instinct } from '../schema.ts';
import { compare, type Relation } from '../similarity.ts';
import { namedRule } from './answers.ts';
import type { Answers, Finding, Known } from './model.ts';

type Tie = { kind: Exclude<Relation, 'unrelated'> | 'overlaps'; rule: Known };

const TIES: Record<Tie['kind'], { fails: boolean; says: (rule: string) => string }> = {
  opposite: { fails: true, says: (rule) => `Contradicts ${rule}` },
  same: { fails: true, says: (rule) => `Already covered: it repeats ${rule}` },
  covered: { fails: true, says: (rule) => `Already covered by the broader ${rule}` },
  covers: { fails: false, says: (rule) => `Covers the narrower ${rule}; merge that one into this` },
  overlaps: { fails: false, says: (rule) => `Addresses the same failure mode as ${rule}; merge them or supersede one` },
};

const MOST_ISSUES = 5;
const QUESTION =
  'Does it contradict another rule, or does a broader one cover it? --conflicts none, --conflicts <id>, --covered-by <id>, or --overlaps <id> for the same failure mode';

/** Stage 2. Code finds the ties that show in the wording; only a reader can say that there are no others. */
export function checkContradiction(instinct: Instinct, others: Known[], answers: Answers): Finding {
  if (others.length === 0) return { result: 'PASS', issues: [], notes: ['there is no other rule of its scope'] };
  const ties = [...tiesInWording(instinct, others), ...tiesInAnswers(answers, others)];
  // The agent's unchecked guess must not keep a better rule out.
  const failing = ties.filter(({ kind, rule }) => TIES[kind].fails && !isGuess(rule.instinct));
  const describe = ({ kind, rule }: Tie): string => TIES[kind].says(`${rule.id} ("${clip(rule.text, 100)}")`);
  const issues = [...new Set((failing.length > 0 ? failing : ties).map(describe))].slice(0, MOST_ISSUES);
  if (failing.length > 0) return { result: 'FAIL', issues };
  const isJudged = (answers.conflicts ?? answers.coveredBy ?? answers.overlaps) !== undefined;
  if (!isJudged) return { result: 'NEEDS JUDGEMENT', issues, questions: [QUESTION] };
  const notes = [`no conflict with ${others.length} other ${others.length === 1 ? 'rule' : 'rules'}`];
  return issues.length > 0 ? { result: 'WARN', issues } : { result: 'PASS', issues, notes };
}

function tiesInWording({ body, failure_mode = '' }: Instinct, others: Known[]): Tie[] {
  const related = nearest(others, meaningOf(ruleOf(body)));
  const harm = meaningOf(failure_mode);
  const sharesHarm = ({ instinct }: Known): boolean =>
    instinct.failure_mode !== undefined && compare(harm, meaningOf(instinct.failure_mode)).relation === 'same';
  return [
    ...related.flatMap(({ relation, rule }) => (relation === 'unrelated' ? [] : { kind: relation, rule })),
    ...others.filter(sharesHarm).map((rule) => ({ kind: 'overlaps' as const, rule })),
  ];
}

function tiesInAnswers({ conflicts, coveredBy, overlaps }: Answers, others: Known[]): Tie[] {
  const named: [Tie['kind'], string | undefined][] = [
    ['opposite', conflicts],
    ['covered', coveredBy],
    ['overlaps', overlaps],
  ];
  return named.flatMap(([kind, id]) => {
    const rule = namedRule(others, id);
    return rule ? { kind, rule } : [];
  });
}

function isGuess(instinct: Instinct): boolean {
  const evidence = liveEvidence(instinct);
  return evidence.length > 0 && evidence.every(({ kind }) => kind === 'unverified');
}
