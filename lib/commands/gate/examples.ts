import { armGuard, stopsExample } from '../../guards/arm.ts';
import { compileGuard } from '../../guards/compile.ts';
import type { Guard } from '../../guards/released-schema.ts';
import { detailsOf, ruleOf } from '../../rules/body.ts';
import type { Trial } from '../../rules/gate/model.ts';
import type { Instinct } from '../../rules/schema.ts';

/** Runs a rule's guard, or the one that it compiles to, on the Wrong and Right examples in its body. */
export function tryExamples({ body, guard: declared }: Instinct): Trial {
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
