import { clip, oneLine } from '../rules/body.ts';
import { Refusal } from '../rules/refusal.ts';
import { type Fields, foldKey, isFields, respellKeys, spellingsOf } from './keys.ts';

/** Reads one value as people write it, or refuses it by the name `field`. */
export type Reader<T> = (value: unknown, field: string) => T;
type Readers = Record<string, Reader<unknown>>;
export type Read<Table extends Readers> = { [Key in keyof Table]?: ReturnType<Table[Key]> };

/** A decimal point or comma, a percent sign, and a remark in brackets. */
const NUMBER = /^([+-]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[+-]?\d+)?) ?(%)?(?: \(.*\))?$/i;
const FLAGS = spellingsOf(['true', 'false'], {
  yes: 'true',
  on: 'true',
  1: 'true',
  no: 'false',
  off: 'false',
  0: 'false',
});

/**
 * A reader for a mapping, from a reader for each key. Keys may be in any case, empty values count as absent, unknown
 * keys pass through, and one refusal names every bad value.
 */
export function mapping<Table extends Readers>(table: Table, aliases?: Record<string, string>): Reader<Read<Table>> {
  const spellings = spellingsOf(Object.keys(table), aliases);
  return (value, field) => {
    if (!isFields(value)) return refuse(field || 'the record', value, 'keys with values');
    const fields: Fields = respellKeys(value, spellings);
    const faults: string[] = [];
    for (const [key, written] of Object.entries(fields)) {
      const read = Object.hasOwn(table, key) ? table[key] : undefined;
      try {
        if (read && (written === null || written === undefined || written === '')) delete fields[key];
        else if (read) fields[key] = read(written, field ? `${field}.${key}` : key);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        faults.push(error.message);
      }
    }
    if (faults.length) throw new Refusal(faults.join('; '));
    return fields as Read<Table>;
  };
}

/** A single value stands for a list of one. */
export function list<T>(read: Reader<T>): Reader<T[]> {
  return (value, field) =>
    (Array.isArray(value) ? value : [value]).flatMap((item, at) =>
      item === null ? [] : [read(item, `${field}[${at}]`)],
    );
}

export function choice<const Word extends string>(
  words: readonly Word[],
  aliases?: Record<string, Word>,
): Reader<Word> {
  const spellings = spellingsOf(words, aliases);
  return (value, field) =>
    (spellings.get(foldKey(text(value, field))) as Word | undefined) ??
    refuse(field, value, `one of ${words.join(', ')}`);
}

export function text(value: unknown, field: string): string {
  return typeof value === 'object' ? refuse(field, value, 'text') : String(value);
}

export function flag(value: unknown, field: string): boolean {
  return (FLAGS.get(foldKey(text(value, field))) ?? refuse(field, value, 'true or false')) === 'true';
}

export function fraction(value: unknown, field: string): number {
  const number = numberOf(value);
  return number >= 0 && number <= 1 ? number : refuse(field, value, '0 to 1');
}

export function count(value: unknown, field: string): number {
  const number = numberOf(value);
  return Number.isSafeInteger(number) && number >= 0 ? number : refuse(field, value, 'a whole number, 0 or more');
}

export function positive(value: unknown, field: string): number {
  const number = numberOf(value);
  return number > 0 && Number.isFinite(number) ? number : refuse(field, value, 'a number above 0');
}

export function anything(value: unknown): unknown {
  return value;
}

export function refuse(field: string, value: unknown, expected: string): never {
  throw new Refusal(`${field} is ${clip(oneLine(JSON.stringify(value) ?? 'missing'), 60)}, expected ${expected}`);
}

function numberOf(value: unknown): number {
  if (typeof value === 'number') return value;
  const [, digits, percent] = (typeof value === 'string' && NUMBER.exec(oneLine(value))) || [];
  return Number(digits?.replace(',', '.')) / (percent ? 100 : 1);
}
