// How a notice names a rule.

import { clip } from '../rules/body.ts';
import { enforcementLine, enforcementOf } from './enforcement.ts';
import type { Guard } from './schema.ts';

export type Mentioned = { id: string; text: string; guards?: Guard[] };

const QUOTED_CHARS = 200;

export function named({ id, text }: Mentioned): string {
  return `"${clip(text, QUOTED_CHARS)}" (${id})`;
}

/** Where a rule of this scope holds. */
export function reachOf({ scope }: { scope: string }): string {
  return scope === 'global' ? 'everywhere' : 'in this project';
}

export function namedWithReach(rule: Mentioned & { scope: string }): string {
  return `${named(rule)}, ${reachOf(rule)}`;
}

export function enforcement({ text, guards = [] }: Mentioned): string {
  if (guards.length === 0) return 'Advice only, not enforced.';
  return `${enforcementLine(enforcementOf(text, guards)).replace(/^./, (letter) => letter.toUpperCase())}.`;
}
