import { stopsExample } from './examples.ts';
import { narrowed, splitItems } from './guard.ts';
import type { Guard } from './schema.ts';

export { exceptionKind } from './guard.ts';

/** The guard, letting a command, glob or tool through. With nothing left to stop, it no longer fits its examples. */
export function withException(guard: Guard, item: string): Guard {
  const result = narrowed(guard, item);
  // An exception may happen to cover the wrong examples while the guard has other commands to stop.
  const others = (guard.forbid ?? []).flatMap(({ command = [] }) => splitItems(command).wanted);
  const wrong = [guard.wrong ?? [], others.filter((other) => typeof other === 'string')]
    .map((examples) => examples.filter((example) => stopsExample(result, example)))
    .find((examples) => examples.length > 0);
  return guard.wrong && wrong ? { ...result, wrong } : result;
}
