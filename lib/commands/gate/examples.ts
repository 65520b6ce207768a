import { armGuards } from '../../guards/arm.ts';
import { compileGuards } from '../../guards/compile.ts';
import type { Guard } from '../../guards/schema.ts';
import { requiresSomething, stopsText } from '../../guards/traits.ts';
import { detailsOf, ruleOf } from '../../rules/body.ts';
import type { Trial } from '../../rules/gate/model.ts';
import type { Instinct } from '../../rules/schema.ts';

/** Runs a rule's guard, or the one that it compiles to, on the Wrong and Right examples in its body. */
export function tryExamples({ body, guard: declared }: Instinct): Trial {
  const armed = declared ? armGuards(declared) : undefined;
  if (armed && 'reason' in armed) return { failure: `Its guard cannot be armed: ${armed.reason}` };
  const { wrong, right } = detailsOf(body);
  if (!wrong || !right) return { warning: 'Add a Wrong and a Right example to the body' };
  if (wrong === right) return { failure: 'Its Wrong and Right examples are the same' };
  const guards = armed?.guards ?? compileGuards(ruleOf(body));
  if (guards.length === 0) return {};
  const [stopsWrong, stopsRight] = [stops(guards, wrong), stops(guards, right)];
  if (stopsRight && !stopsWrong) return { failure: 'Its guard stops the Right example and passes the Wrong one' };
  if (stopsRight && guards.some(requiresSomething) && !right.includes('`')) return {};
  if (stopsRight) return { warning: 'Its guard stops the Right example' };
  // An example in prose is nothing that a guard could stop, so that settles nothing.
  return stopsWrong ? { shown: true } : {};
}

function stops(guards: Guard[], example: string): boolean {
  const text = [...example.matchAll(/`([^`]+)`/g)].map(([, code]) => code).join(' && ') || example;
  return guards.some((guard) => stopsText(guard, text));
}
