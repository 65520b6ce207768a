// Secrets that are sure enough to stop a call for. Redaction takes far more, because a needless one costs nothing.
import { redactShape } from '../secrets.ts';
import type { Around } from './context.ts';
import { SHAPES } from './shapes.ts';
import { looksMadeUp, looksRandom } from './values.ts';

const STAND_IN = /example|sample|dummy|fake|mock|test|placeholder|change_?-?me|your|xxxx|^pass(?:word)?\d*!?$|\s/i;

const always = (): boolean => true;
const isReal = (value: string): boolean => !STAND_IN.test(value) && (looksRandom(value, 12) || looksMadeUp(value));
/** In source code, a value without quotes is a variable. */
const isWrittenOut = (value: string, { label, quoted }: Around): boolean =>
  isReal(value) && (quoted || /^[A-Z\d_]+=$/.test(label) || (!/[.([]/.test(value) && looksRandom(value, 16)));

/** The shapes that count, by name, and what their value must be besides. */
const SURE: Record<string, (value: string, around: Around) => boolean> = {
  'private key': (value) => /^[^\n]*?-----(?:\s|\\[rn])*(?:[\w+/]{8}|Proc-Type)/.test(value.slice(5, 200)),
  'vendor prefix': (value) => !/x{8}|your|^key-/i.test(value),
  'vendor code': always,
  JWT: always,
  'URL path': always,
  'URL password': isReal,
  'auth header': isReal,
  assignment: isWrittenOut,
  pair: isWrittenOut,
};

export function secretsIn(text: string): string[] {
  const lower = text.toLowerCase();
  const found: string[] = [];
  for (const shape of SHAPES) {
    const isSure = SURE[shape.name];
    if (!isSure || !shape.hint.test(lower)) continue;
    const only = (value: string, around: Around): boolean =>
      (shape.only?.(value, around) ?? true) && isSure(value, around) && found.push(value) > 0;
    redactShape(text, { ...shape, only });
  }
  return found;
}
