import { clip, oneLine } from '../rules/body.ts';
import { Refusal } from '../rules/refusal.ts';

type Day = [year: number, month: number, day: number];

const MONTHS = 'january february march april may june july august september october november december'.split(' ');
const ZONE_HOURS: Record<string, number> = {
  ...{ z: 0, utc: 0, gmt: 0, cet: 1, cest: 2, jst: 9 },
  ...{ est: -5, edt: -4, cdt: -5, mst: -7, mdt: -6, pst: -8, pdt: -7 },
};
const CANONICAL = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d{3})?Z$/;
const EPOCH = /^\d{10}(?:\.\d+)?$|^\d{13}$/;
const CLOCK = String.raw`(?<hour>\d\d?):(?<minute>\d\d)(?::(?<second>\d\d(?:[.,]\d+)?))? ?(?:(?<half>[ap])\.?m\.?)?`;
const ZONE = String.raw`(?<zone>${Object.keys(ZONE_HOURS).join('|')})?(?:(?<sign>[+-])(?<hours>\d\d?):?(?<minutes>\d\d)?)?`;
const TIME = new RegExp(`(?:t| at | )${CLOCK} ?${ZONE}(?= |$)`);
const COMPACT = /^(\d{4})(\d\d)(\d\d)(?:t(\d\d)(\d\d)(\d\d))?(?!\d)/;
const FILLER = /\b(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|(?<=\d)(?:st|nd|rd|th)\b|\bof\b|\(.*\)/g;

/**
 * A date in any common spelling, as an ISO 8601 timestamp. One without a zone is UTC, so that a file reads the same on
 * every machine. `field` names it in the refusal.
 */
export function parseDate(value: unknown, field: string): string {
  const text = oneLine(typeof value === 'object' ? JSON.stringify(value) : String(value));
  const readings = text.length > 80 ? [] : readingsOf(text);
  const [first, second] = [...new Set(readings.map((time) => new Date(time).toISOString()))];
  if (first && !second) return first;
  const problem =
    first && second
      ? `which could be ${first.slice(0, 10)} or ${second.slice(0, 10)}: write it as YYYY-MM-DD`
      : 'expected a date such as 2026-07-19';
  throw new Refusal(`${field} is "${clip(text, 60)}", ${problem}`);
}

function readingsOf(text: string): number[] {
  // Date.parse rolls 30 February over into March, so the day is checked.
  if (CANONICAL.test(text) && new Date(text).getUTCDate() === Number(text.slice(8, 10))) return [Date.parse(text)];
  if (EPOCH.test(text)) return [Number(text) * (Number(text) < 1e10 ? 1000 : 1)];
  const spelled = text
    .toLowerCase()
    .replace(
      COMPACT,
      (_, y, m, d, hour, minute, second) => `${y}-${m}-${d}${hour ? `t${hour}:${minute}:${second}` : ''}`,
    );
  const time = timeOf(TIME.exec(spelled)?.groups);
  const days = daysOf(spelled.replace(TIME, ' ').replace(FILLER, ' ').trim()).filter(exists);
  return time === undefined ? [] : days.map(([year, month, day]) => Date.UTC(year, month - 1, day) + time);
}

/** Milliseconds from midnight UTC. */
function timeOf(clock: Record<string, string | undefined> = {}): number | undefined {
  const part = (name: string): number => Number(clock[name]?.replace(',', '.') ?? 0);
  if (part('hour') > (clock.half ? 12 : 24) || part('minute') > 59 || part('second') >= 61) return undefined;
  const hour = clock.half ? (part('hour') % 12) + (clock.half === 'p' ? 12 : 0) : part('hour');
  const shift = (clock.sign === '-' ? -1 : 1) * (part('hours') * 60 + part('minutes'));
  const offset = (ZONE_HOURS[clock.zone ?? 'z'] ?? 0) * 60 + shift;
  return (hour * 60 + part('minute') - offset) * 60_000 + Math.floor(part('second') * 1000 + 1e-6);
}

/** Every day that the text could mean. */
function daysOf(text: string): Day[] {
  const parts = text.split(/[\s,./年月日-]+/).filter(Boolean);
  const word = parts.find((part) => !/^\d+$/.test(part));
  const [a = '', b = '', c = ''] = parts.filter((part) => part !== word);
  if (parts.length !== 3) return [];
  if (word) {
    const month = word.length < 3 ? 0 : MONTHS.findIndex((name) => name.startsWith(word)) + 1;
    return [a.length === 4 ? [Number(a), month, Number(b)] : [yearOf(b), month, Number(a)]];
  }
  if (a.length === 4) return [[Number(a), Number(b), Number(c)]];
  const dayFirst: Day = [yearOf(c), Number(b), Number(a)];
  const monthFirst: Day = [yearOf(c), Number(a), Number(b)];
  if (c.length === 2 && text.includes('-')) return [[yearOf(a), Number(b), Number(c)], dayFirst, monthFirst];
  // Wherever dates are written with dots, the day comes first.
  return text.includes('.') && exists(dayFirst) ? [dayFirst] : [monthFirst, dayFirst];
}

function yearOf(digits: string): number {
  return Number(digits) + (digits.length === 2 ? 2000 : 0);
}

function exists([year, month, day]: Day): boolean {
  const date = new Date(Date.UTC(year, month - 1, day));
  return year >= 1970 && year < 3000 && date.getUTCMonth() === month - 1 && date.getUTCDate() === day;
}
