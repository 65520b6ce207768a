import { armGuard, stopsExample } from '../../guards/arm.ts';
import { compileGuard } from '../../guards/compile.ts';
import type { Guard } from '../../guards/schema.ts';
import { detailsOf, ruleOf } from '../body.ts';
import type { Instinct } from '../schema.ts';
import { isNo } from './answers.ts';
import type { Answers, Finding } from './model.ts';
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

/** `shown`: the guard stops the Wrong example and passes the Right one. */
type Trial = { failure?: string; warning?: string; shown?: boolean };

/** Stage 3. Examples that hold up against a guard show that the rule fires, and that it does so consistently. */
export function checkTestability(instinct: Instinct, answers: Answers): Finding {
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

function tryExamples({ body, guard: declared }: Instinct): Trial {
  const armed = declared ? armGuard(declared) : undefined;
  if (armed && 'reason' in armed) return { failure: `Its guard cannot be armed: ${armed.reason}` };
  const { wrong, right } = detailsOf(body);
  if (!wrong || !right) return { warning: 'Add a Wrong and a Right example to the body' };
  if (wrong === right) return { failure: 'Its Wrong and Right examples are the same' };
  const guard = armed?.guard ?? compileGuard(ruleOf(body));
  if (!guard) return {};
  const [stopsWrong, stopsRight] = [stops(guard, wrong), stops(guard, right)];
  if (stopsRight && !stopsWrong) return { failure: 'Its guard stops the Right example and passes the Wrong one' };
  // An order guard stops whatever is not its check, prose included.
  if (stopsRight && guard.kind === 'order' && !right.includes('`')) return {};
  if (stopsRight) return { warning: 'Its guard stops the Right example' };
  // An example in prose is nothing that a guard could stop, so that settles nothing.
  return stopsWrong ? { shown: true } : {};
}

/** The example takes the place of the guard's own, on the same branch or in the same file. */
function stops(guard: Guard, example: string): boolean {
  const text = [...example.matchAll(/`([^`]+)`/g)].map(([, code]) => code).join(' && ') || example;
  const { wrong: own } = guard;
  if (typeof own === 'string') return stopsExample(guard, text);
  if ('command' in own) return stopsExample(guard, { ...own, command: text });
  return guard.kind === 'content' ? stopsExample(guard, { ...own, text }) : stopsExample(guard, text);
}
