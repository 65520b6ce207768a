import { armGuards } from './arm.ts';
import { compileGuards } from './compile.ts';
import { withException } from './exception.ts';
import { isReleased } from './given.ts';
import { exceptionKind, splitItems, testsOf } from './guard.ts';
import { guardField, isSameGuards } from './key.ts';
import { asReleased } from './released.ts';
import type { Guard } from './schema.ts';

/** The stored guard of a rule that was reworded. One compiled from the old words follows, with its exceptions. */
export function followingGuard(stored: unknown, was: string, text: string): unknown {
  const armed = armGuards(stored);
  if ('reason' in armed) return stored;
  const today = compileGuards(was);
  // The release kept one guard of a sentence that has several, and may have spelled it otherwise.
  const released = isReleased(stored) ? [today, ...today.map((guard) => [guard])].map(throughReleased) : [];
  for (const compiled of [today, ...released]) {
    const added = exceptionsIn(armed.guards).filter((item) => !exceptionsIn(compiled).includes(item));
    const narrow = (guard: Guard): Guard => added.reduce(withException, guard);
    if (!isSameGuards(compiled.map(narrow), armed.guards)) continue;
    const kinds = compiled.map(exceptionKind);
    return guardField(
      compileGuards(text).map((guard) => (kinds.includes(exceptionKind(guard)) ? narrow(guard) : guard)),
    );
  }
  return stored;
}

function throughReleased(guards: Guard[]): Guard[] {
  const armed = armGuards(asReleased(guards));
  return 'guards' in armed ? armed.guards : [];
}

function exceptionsIn(guards: Guard[]): string[] {
  const items = guards
    .flatMap(testsOf)
    .flatMap(({ command = [], path = [], tool = [] }) => [...command, ...path, ...tool]);
  return [...new Set(splitItems(items).excluded)];
}
