import { SHAPES, type Shape } from './secrets/shapes.ts';

export const REDACTED = '[redacted]';

/** How much of the text on each side a shape may look at. */
const CONTEXT_CHARS = 100;

/** The text with every token, key and password that we can recognise replaced. */
export function redact(text: string): string {
  const lower = text.toLowerCase();
  return SHAPES.reduce((clean, shape) => (shape.hint.test(lower) ? redactShape(clean, shape) : clean), text);
}

/** Whether `redact` would take anything out. What is already redacted is no secret. */
export function holdsSecret(text: string): boolean {
  return redact(text) !== text;
}

/** Redacts every string in a JSON value, but for the objects in `kept`. */
export function redactAll<T>(value: T, kept?: Set<unknown>): T {
  if (typeof value === 'string') return redact(value) as T;
  if (Array.isArray(value)) return value.map((item) => redactAll(item, kept)) as T;
  if (value === null || typeof value !== 'object' || kept?.has(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, redactAll(item, kept)])) as T;
}

/** The text without the secrets of one shape. */
export function redactShape(text: string, shape: Shape): string {
  const pattern = new RegExp(shape.pattern, shape.exactCase ? 'g' : 'gi');
  let clean = '';
  let copied = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const [, label = '', found = ''] = match;
    const start = match.index + label.length;
    // Outside quotes, closing punctuation belongs to the sentence or the code around the value.
    const quoted = /["'`“]$/.test(label);
    const value = quoted ? found : found.replace(/[.,:)\]}*”]{1,4}$/, '');
    const end = start + value.length;
    const lead = text.slice(Math.max(0, start - CONTEXT_CHARS), start);
    const around = { label, quoted, lead, trail: text.slice(end, end + CONTEXT_CHARS) };
    if (value && !found.startsWith(REDACTED) && (shape.only?.(value, around) ?? true)) {
      clean += text.slice(copied, start) + REDACTED;
      copied = end;
    } else if (label) {
      // A harmless value may hold the next label. Only its end is read again, so that time stays linear.
      pattern.lastIndex = Math.max(start, end - CONTEXT_CHARS);
    }
  }
  return clean + text.slice(copied);
}
