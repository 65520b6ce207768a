// What the rest of the product needs to know about a guard.

import { stopsExample } from './examples.ts';
import { MOMENT_COMMANDS, splitItems, testsOf } from './guard.ts';
import type { Guard, Moment } from './schema.ts';

/** The moments that a guard is about. One that watches only `git commit` is about commits. */
export function momentsOf(guard: Guard): Moment[] {
  const patterns = testsOf(guard).flatMap(({ command = [] }) => splitItems(command).wanted);
  const momentOf = (pattern: unknown): Moment =>
    (['commit', 'push', 'pr'] as const).find((moment) =>
      `${pattern} -`.startsWith(`${MOMENT_COMMANDS[moment]?.[0]} -`),
    ) ?? 'run';
  return [
    ...new Set(
      guard.on.flatMap((moment) => (moment === 'run' && patterns.length > 0 ? patterns.map(momentOf) : moment)),
    ),
  ];
}

/** The globs of the files whose edits are all that a guard watches, or none if it watches more. */
export function editedGlobs({ on, when = [], forbid = [] }: Guard): string[] {
  if (on.some((moment) => moment !== 'edit')) return [];
  const { wanted } = splitItems([...when, ...forbid].flatMap(({ path = [] }) => path));
  return wanted.every((glob) => typeof glob === 'string') ? wanted : [];
}

/** Such a guard stops whatever lacks what it requires, prose included. */
export function requiresSomething(guard: Guard): boolean {
  return guard.require !== undefined;
}

/** The text takes the place of the guard's own wrong example, on the same branch or in the same file. */
export function stopsText(guard: Guard, text: string): boolean {
  const [own = ''] = guard.wrong ?? [];
  if (typeof own === 'string') return stopsExample(guard, text);
  if ('command' in own) return stopsExample(guard, { ...own, command: text });
  const readsText = testsOf(guard).some(({ added, file, code }) => added ?? file ?? code);
  return stopsExample(guard, 'file' in own && readsText ? { ...own, text } : text);
}
