import { armGuards } from './arm.ts';
import { stopsExample } from './examples.ts';
import { isReleased } from './given.ts';
import { exceptionKind, narrowed, splitItems } from './guard.ts';
import type { Guard, Test } from './schema.ts';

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

/** Stored guards with an exception in those that it is about, each in its own shape. One left with nothing to stop goes. */
export function withExceptionIn(written: unknown[], item: string): unknown[] {
  const parts = written.map((raw) => {
    const armed = armGuards(raw);
    return { raw, guards: 'guards' in armed ? armed.guards : [] };
  });
  const kinds = parts.flatMap(({ guards }) => guards.map(exceptionKind));
  const kind = kindOf(item);
  return parts.flatMap(({ raw, guards }) => {
    if (kinds.includes(kind) && !guards.map(exceptionKind).includes(kind)) return [raw];
    const rest = guards.map((guard) => withException(guard, item));
    const wrong = rest.flatMap((guard) => guard.wrong ?? [])[0];
    const except = isReleased(raw) && [...new Set([raw.except ?? [], item].flat())];
    const results = isReleased(raw) ? [{ ...raw, except, wrong: wrong ?? raw.wrong }] : rest;
    return rest.every(excludesAll) || 'reason' in armGuards(results) ? [] : results;
  });
}

/** The guard, except in one folder; with `command`, except for that command there. A turn ends in no folder. */
export function outsideFolder(guard: Guard, folder: string, command?: string): Guard {
  if (guard.on.includes('finish')) return guard;
  if (exceptionKind(guard) === 'glob') return command ? guard : narrowed(guard, `${folder}/`);
  const outside = (test: Test): Test => ({ ...test, cwd: [...(test.cwd ?? []), `!${folder}`] });
  const when = guard.when ?? [{}];
  const others = command ? when.map((test) => ({ ...test, command: [...(test.command ?? []), `!${command}`] })) : [];
  return { ...guard, when: [...when.map(outside), ...others] };
}

function kindOf(item: string): ReturnType<typeof exceptionKind> {
  if (/^(?:mcp__\S*|[A-Z][a-z]\w*)$/.test(item)) return 'tool';
  return /^\S*[/*.]\S*$/.test(item) ? 'glob' : 'command';
}

function excludesAll(guard: Guard): boolean {
  const isEmpty = (test: Test): boolean => {
    const { wanted, excluded } = splitItems<unknown>(test.command ?? test.path ?? test.tool ?? []);
    return wanted.length > 0 && wanted.every((item) => excluded.includes(String(item)));
  };
  return Boolean(guard.when?.every(isEmpty) || (!guard.require && guard.forbid?.every(isEmpty)));
}
