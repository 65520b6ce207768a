import { GB, type ParsedResult, strict } from 'chrono-node/en';
import * as z from 'zod/mini';
import { oneLine } from '../body.ts';

const MAX_CHARS = 80;
const ISO = z.union([z.iso.datetime({ offset: true }), z.iso.date()]);
const UNIX_TIME = /^\d{10}(?:\.\d+)?$|^\d{13}$/;
/** Spellings that chrono does not know, each with one that it does. */
const RESPELLINGS: [RegExp, string][] = [
  [/^(\d{4})(\d\d)(\d\d)T(\d\d)(\d\d)(\d\d)/i, '$1-$2-$3T$4:$5:$6'],
  [/^(\d{4})(\d\d)(\d\d)\b/, '$1-$2-$3'],
  [/^(\d{4})年(\d+)月(\d+)日/, '$1-$2-$3'],
  [/^(\d+)\. (\d+)\. /, '$1.$2.'],
  [/(:\d\d)[.,](\d{1,3})\d*/, '$1.$2'],
  [/ (\d\d:\d\d:\d\d) (\d{4}) ([+-]\d{4})$/, ' $2 $1 $3'],
  [/ \(.*\)$/, ''],
];

/**
 * A date in any common spelling, as an ISO 8601 timestamp. One without a zone is UTC, so that a file reads the same on
 * every machine.
 */
export const date = z.transform((value: unknown, context): string => {
  const text = typeof value === 'object' ? '' : oneLine(String(value));
  const [first, second] = new Set(text.length > MAX_CHARS ? [] : readingsOf(text).map((time) => time.toISOString()));
  if (first && !second) return first;
  const message =
    first && second
      ? `which could be ${first.slice(0, 10)} or ${second.slice(0, 10)}: write it as YYYY-MM-DD`
      : 'expected a date such as 2026-07-19';
  context.issues.push({ code: 'custom', input: typeof value === 'object' ? value : text, message });
  return z.NEVER;
});

/** Every moment that the text could mean. */
function readingsOf(written: string): Date[] {
  if (ISO.safeParse(written).success) return [new Date(written)];
  if (UNIX_TIME.test(written)) return [new Date(Number(written) * (Number(written) < 1e10 ? 1000 : 1))];
  const text = RESPELLINGS.reduce((result, [from, to]) => result.replace(from, to), written);
  const [monthFirst, dayFirst] = [strict, GB].map((parser) =>
    parser.parse(text, { timezone: 0 }).find((found) => isWholeDate(found, text)),
  );
  // The day-first parser also takes words such as "yesterday", so it never decides alone.
  if (!monthFirst) return [];
  // Wherever dates are written with dots, the day comes first.
  const readings = /^\d\d?\./.test(text) ? [dayFirst ?? monthFirst] : [monthFirst, dayFirst ?? monthFirst];
  const yearFirst = /^\d\d-\d\d-\d\d\b/.test(text) ? readingsOf(`20${text}`) : [];
  return [...yearFirst, ...readings.map(momentOf)];
}

/** Not a part of the text, a range, or a date such as "5 days ago" that would change from day to day. */
function isWholeDate(found: ParsedResult, text: string): boolean {
  return found.text === text && !found.end && found.start.isCertain('year') && !found.tags().has('result/relativeDate');
}

/** chrono puts a day without a time at noon. */
function momentOf({ start }: ParsedResult): Date {
  return start.isCertain('hour') ? start.date() : new Date(start.date().setUTCHours(0, 0, 0, 0));
}
