import { ruleOf } from '../body.ts';
import type { Instinct } from '../schema.ts';
import { isNo } from './answers.ts';
import type { Answers, Finding, GateContext } from './model.ts';
import { vaguenessOf } from './vagueness.ts';

const TOO_VAGUE = 'Too vague to be actionable';

const CRITERIA = {
  fires: {
    question: 'In what concrete scenario does it change what the agent does? --fires "<scenario>" or --fires no',
    unmet: 'there is no scenario in which it changes what the agent does',
  },
  harm: {
    question: 'In what concrete scenario does breaking it cause its failure mode? --harm "<scenario>" or --harm no',
    unmet: 'there is no scenario in which breaking it causes its failure mode',
  },
  consistent: {
    question: 'Would two agents apply it in the same way? --consistent yes or --consistent no',
    unmet: 'two agents would not apply it in the same way',
  },
};

/** Stage 3. Examples that hold up against a guard show that the rule fires, and that it does so consistently. */
export function checkTestability(instinct: Instinct, { tryExamples }: GateContext, answers: Answers): Finding {
  const vague = vaguenessOf(ruleOf(instinct.body));
  if (vague) return { result: 'FAIL', issues: [`${TOO_VAGUE}: ${vague}`] };
  const { failure, warning, shown } = tryExamples(instinct);
  if (failure) return { result: 'FAIL', issues: [failure] };

  const met = {
    fires: answers.fires === undefined ? shown : !isNo(answers.fires),
    harm: answers.harm === undefined ? undefined : !isNo(answers.harm),
    consistent: answers.consistent ?? shown,
  };
  const criteria = (state: boolean | undefined): (typeof CRITERIA.fires)[] =>
    (['fires', 'harm', 'consistent'] as const).filter((name) => met[name] === state).map((name) => CRITERIA[name]);
  if (criteria(false).length > 0)
    return { result: 'FAIL', issues: criteria(false).map(({ unmet }) => `${TOO_VAGUE}: ${unmet}`) };

  const issues = warning ? [warning] : [];
  const notes = shown ? ['a guard stops its Wrong example and passes its Right one'] : [];
  const questions = criteria(undefined).map(({ question }) => question);
  if (questions.length > 0) return { result: 'NEEDS JUDGEMENT', issues, notes, questions };
  return { result: warning ? 'WARN' : 'PASS', issues, notes };
}
