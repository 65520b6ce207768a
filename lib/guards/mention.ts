// How a notice names a rule.

import { clip } from '../rules/body.ts';
import { enforcementLine, enforcementOf } from './enforcement.ts';
import type { Guard } from './released-schema.ts';

export type Mentioned = { id: string; text: string; guard?: Guard };

const QUOTED_CHARS = 200;

export function named({ id, text }: Mentioned): string {
  return `"${clip(text, QUOTED_CHARS)}" (${id})`;
}

export function enforcement({ text, guard }: Mentioned): string {
  if (!guard) return 'Advice only, not enforced.';
  return `${enforcementLine(enforcementOf(text, guard)).replace(/^./, (letter) => letter.toUpperCase())}.`;
}
