// Schemas for values as people write them. Each message says what was expected; `readWith` adds the key and the value.
import * as z from 'zod/mini';
import { toDotPath } from 'zod/v4/core';
import { clip, oneLine } from '../body.ts';
import { Refusal } from '../refusal.ts';
import { foldKey, isFields, respellKeys, spellingsOf } from './keys.ts';

/** A decimal point or comma, a percent sign, and a remark in brackets. */
const NUMBER = /^([+-]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[+-]?\d+)?) ?(%)?(?: \(.*\))?$/i;

type Tidied<Schema extends z.core.SomeType> = z.ZodMiniPipe<z.ZodMiniTransform<unknown, unknown>, Schema>;

export const text = tidied(toText, z.string('expected text'));
export const lowerCaseText = text.check(z.overwrite((value) => value.toLowerCase()));
export const flag = tidied(
  (value) => (typeof value === 'object' ? value : String(value).trim()),
  z.stringbool({
    truthy: ['true', 'yes', 'on', '1'],
    falsy: ['false', 'no', 'off', '0'],
    error: 'expected true or false',
  }),
);
export const fraction = numberThat((number) => number >= 0 && number <= 1, '0 to 1');
export const count = numberThat((number) => Number.isSafeInteger(number) && number >= 0, 'a whole number, 0 or more');
export const positive = numberThat((number) => number > 0, 'a number above 0');

/** Parses a value, or throws one `Refusal` that names every bad key. */
export function readWith<Schema extends z.ZodMiniType>(schema: Schema, value: unknown): z.output<Schema> {
  const parsed = schema.safeParse(value, { reportInput: true });
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.map(({ path, input, message }) => {
    const written = clip(oneLine(JSON.stringify(input) ?? 'missing'), 60);
    return `${toDotPath(path) || 'the record'} is ${written}, ${message}`;
  });
  throw new Refusal(faults.join('; '));
}

/** Keys may be in any case, empty values count as absent, and unknown keys pass through. */
export function mapping<Shape extends z.core.$ZodLooseShape>(
  shape: Shape,
  aliases?: Record<string, string>,
): Tidied<z.ZodMiniObject<Shape, z.core.$loose>> {
  const spellings = spellingsOf(Object.keys(shape), aliases);
  const isGiven = ([key, value]: [string, unknown]): boolean => !Object.hasOwn(shape, key) || (value ?? '') !== '';
  return tidied(
    (value) =>
      isFields(value) ? Object.fromEntries(Object.entries(respellKeys(value, spellings)).filter(isGiven)) : value,
    z.looseObject(shape, 'expected keys with values'),
  );
}

/** The same shape, with every key optional. */
export function optionals<Shape extends z.core.$ZodShape>(
  shape: Shape,
): { [Key in keyof Shape]: z.ZodMiniOptional<Shape[Key]> } {
  return z.partial(z.object(shape)).shape as never;
}

/** A single value stands for a list of one. */
export function list<Item extends z.core.SomeType>(item: Item): Tidied<z.ZodMiniArray<Item>> {
  return tidied((value) => [value].flat().filter((one) => one !== null), z.array(item));
}

export function choice<const Word extends string>(
  words: readonly Word[],
  aliases?: Record<string, NoInfer<Word>>,
): z.ZodMiniType<Word> {
  const spellings = spellingsOf(words, aliases);
  return tidied(
    (value) => (typeof value === 'string' && spellings.get(foldKey(value))) || value,
    z.literal(words, `expected one of ${words.join(', ')}`),
  );
}

export function numberThat(holds: (number: number) => boolean, expected: string): z.ZodMiniType<number> {
  return tidied(toNumber, z.number(`expected ${expected}`).check(z.refine(holds, `expected ${expected}`)));
}

/** A schema that sees the value after `tidy`. */
export function tidied<Schema extends z.core.SomeType>(
  tidy: (value: unknown) => unknown,
  schema: Schema,
): Tidied<Schema> {
  return z.pipe(z.transform(tidy), schema as never);
}

function toText(value: unknown): unknown {
  return typeof value === 'number' || typeof value === 'boolean' ? String(value) : value;
}

function toNumber(value: unknown): unknown {
  const [, digits, percent] = (typeof value === 'string' && NUMBER.exec(oneLine(value))) || [];
  return digits ? Number(digits.replace(',', '.')) / (percent ? 100 : 1) : value;
}
