import fc from 'fast-check';
import { expect, test } from 'vitest';
import { date } from '../../../lib/rules/fields/dates.ts';
import { mapping, readWith } from '../../../lib/rules/fields/values.ts';
import { Refusal } from '../../../lib/rules/refusal.ts';

const parseDate = (created) => readWith(mapping({ created: date }), { created }).created;

test.each([
  ...[
    '2026-07-19',
    '2026/7/19',
    '2026.07.19',
    '20260719',
    20260719,
    '2026年7月19日',
    '19/07/2026',
    '7/19/2026',
    '7/19/26',
  ],
  ...[
    '19.07.2026',
    '19. 7. 2026',
    '19-Jul-26',
    '19 July 2026',
    'July 19th, 2026',
    'Sunday, Jul. 19, 2026',
    '2026-Jul-19',
  ],
])('reads the day %s', (written) => {
  expect(parseDate(written)).toBe('2026-07-19T00:00:00.000Z');
});

test.each([
  ...['2026-07-19T14:30:00Z', '2026-07-19 14:30', '2026-07-19T14:30:00.000123', '2026-07-19T16:30:00+02:00'],
  ...['2026-07-19 09:00:00 -0530', '20260719T143000Z', '7/19/2026 2:30 PM', 'Sun, 19 Jul 2026 14:30:00 GMT'],
  ...['Sun Jul 19 07:30:00 PDT 2026', 'Sun Jul 19 2026 16:30:00 GMT+0200 (Central European Summer Time)'],
  ...['Sun Jul 19 16:30:00 2026 +0200', 1784471400, '1784471400000'],
])('reads the moment %s', (written) => {
  expect(parseDate(written)).toBe('2026-07-19T14:30:00.000Z');
});

test('does not guess between day and month', () => {
  expect(() => parseDate('03/04/2026')).toThrow(
    'created is "03/04/2026", which could be 2026-03-04 or 2026-04-03: write it as YYYY-MM-DD',
  );
  expect(() => parseDate('26-07-19')).toThrow('could be 2026-07-19 or 2019-07-26');
  expect(parseDate('04/04/2026')).toBe('2026-04-04T00:00:00.000Z');
});

test.each([
  'yesterday',
  '5 days ago',
  'July 19',
  '2026-02-30',
  '2026-02-30T00:00:00Z',
  '2026-13-01',
  '2026-07-19T25:00',
  '2026',
  46222,
])('refuses %s', (written) => {
  expect(() => parseDate(written)).toThrow(`created is "${written}", expected a date such as 2026-07-19`);
});

test('gives a timestamp or a refusal for any value', () => {
  const dateLike = fc.string({ unit: fc.constantFrom(...'0129-/.:T Z+', 'jul', '2026', 'pm') });
  fc.assert(
    fc.property(fc.oneof(dateLike, fc.jsonValue()), (value) => {
      try {
        expect(Date.parse(parseDate(value))).not.toBeNaN();
      } catch (error) {
        expect(error).toBeInstanceOf(Refusal);
      }
    }),
    { numRuns: 1000 },
  );
});
