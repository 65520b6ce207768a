// What any part of the code may ask of a guard. Hooks load this, so it imports no schema.
import type { FactName, Guard, Moment, Test } from './schema.ts';

/** The commands that make each of these moments. The first one stands for the moment in a denial or a request. */
export const MOMENT_COMMANDS: Partial<Record<Moment, string[]>> = {
  commit: ['git commit'],
  push: ['git push'],
  pr: ['gh pr create', 'gh pr new', 'glab mr create'],
};

/** Every test of a guard, the negated ones too. */
export function testsOf({ when = [], forbid = [], require = [] }: Guard): Test[] {
  return [...when, ...forbid, ...require].flatMap((test) => (test.not ? [test, test.not] : test));
}

export function usesFact(guard: Guard, ...names: FactName[]): boolean {
  return testsOf(guard).some((test) => names.some((name) => test[name] !== undefined));
}

/** Sorts a fact's items into those that it wants and, without their `!`, those that it excludes. */
export function splitItems<Item>(items: Item[]): { wanted: Item[]; excluded: string[] } {
  const excludes = (item: Item): item is Item & string => typeof item === 'string' && /^!./.test(item);
  return {
    wanted: items.filter((item) => !excludes(item)),
    excluded: items.filter(excludes).map((item) => item.slice(1)),
  };
}

/** What an exception to this guard names. */
export function exceptionKind(guard: Guard): 'glob' | 'tool' | 'command' {
  if (guard.on.includes('tool')) return 'tool';
  const onFiles = guard.on.some((moment) => /^(?:read|edit|create|delete)$/.test(moment));
  return onFiles || guard.forbid?.some(({ path }) => path) ? 'glob' : 'command';
}

/** The guard, letting one more command, glob or tool through. The end of a turn has no such exceptions. */
export function narrowed(guard: Guard, item: string): Guard {
  if (guard.on.every((moment) => moment === 'finish')) return guard;
  const fact = ({ glob: 'path', tool: 'tool', command: 'command' } as const)[exceptionKind(guard)];
  const narrow = (tests: Test[]): Test[] =>
    tests.map((test) => ({ ...test, [fact]: [...new Set([...(test[fact] ?? []), `!${item}`])] }));
  return guard.forbid?.every((test) => test[fact]) && !guard.require
    ? { ...guard, forbid: narrow(guard.forbid) }
    : { ...guard, when: narrow(guard.when ?? [{}]) };
}
