// What the rest of the product needs to know about a guard.
import { stopsExample } from './arm.ts';
import type { Guard } from './released-schema.ts';
import type { Moment } from './schema.ts';

const COMMAND_MOMENTS: [command: string, Moment][] = [
  ['git commit', 'commit'],
  ['git push', 'push'],
  ['gh pr create', 'pr'],
  ['finish', 'finish'],
];

/** The moments that a guard is about. One that watches only `git commit` is about commits. */
export function momentsOf(guard: Guard): Moment[] {
  if (guard.kind === 'content') return ['edit'];
  const patterns = guard.kind === 'order' ? guard.before : guard.kind === 'command' ? (guard.commands ?? ['']) : [''];
  const momentOf = (pattern: string): Moment =>
    COMMAND_MOMENTS.find(([command]) => pattern === command || pattern.startsWith(`${command} -`))?.[1] ?? 'run';
  return [...new Set(patterns.map(momentOf))];
}

/** The globs of the files whose edits are all that a guard watches, or none if it watches more. */
export function editedGlobs(guard: Guard): string[] {
  if (guard.kind === 'content') return guard.paths ?? [];
  return guard.kind === 'path' && guard.actions.every((action) => action === 'edit' || action === 'modify')
    ? guard.paths
    : [];
}

/** Such a guard stops whatever lacks what it requires, prose included. */
export function requiresSomething(guard: Guard): boolean {
  return guard.kind === 'order';
}

/** The text takes the place of the guard's own wrong example, on the same branch or in the same file. */
export function stopsText(guard: Guard, text: string): boolean {
  const { wrong: own } = guard;
  if (typeof own === 'string') return stopsExample(guard, text);
  if ('command' in own) return stopsExample(guard, { ...own, command: text });
  return guard.kind === 'content' ? stopsExample(guard, { ...own, text }) : stopsExample(guard, text);
}
