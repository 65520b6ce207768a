import { expect, test } from 'vitest';
import { phrases, ROWS } from '../../lib/language/patterns.ts';

function tableOf(pattern) {
  const table = phrases({ name: pattern, pattern, matches: [], rejects: [] });
  // It is none of the product's patterns.
  ROWS.pop();
  return table;
}

test.each([
  ['use (uv|pip tools)', 'please use pip tools', 'reuse uv'],
  ['no [more] mocks', 'no mocks', 'no mocksy'],
  ['commit*', 'stop committing', 'recommit'],
  ['stop *ing', 'stop guessing', 'stop it'],
  ['use * $', 'use src/a.ts!', 'use a or b'],
  ['why ~ you', 'why on earth did you', 'why is it that only you'],
  ['^ never', 'never', 'i never'],
  ['<(^|,) no', 'ok, no', 'i have no'],
  ['<!(i) remember', 'remember', 'i remember'],
  ['never !(mind)', 'never minding', 'never mind'],
  ["don't ever", 'dont ever', 'do ever'],
  ['off limits', 'off-limits', 'off, limits'],
  ['thanks {address}', 'thanks bro', 'thanks bob'],
  ['one; two\nthree', 'three', 'four'],
])('%j is found in %j and not in %j', (table, found, missed) => {
  expect([found, missed].map(tableOf(table).test)).toEqual([true, false]);
});

test('a phrase is located, and measured where it opens the text', () => {
  const table = tableOf('from now on');
  expect(table.find('and from now on, x')).toEqual({ start: 4, end: 15 });
  expect([table.opening('from now on, x'), table.opening('and from now on')]).toEqual([11, 0]);
});

test.each([
  'use (uv|pip',
  'use uv|pip)',
  'use [uv',
  'use (uv|pip]',
  'use (a|(b|c))',
  'use uv|pip',
  'use (uv||pip)',
  'use (uv| pip)',
  'use []',
  'use {unknown}',
  'Use uv',
  'use ?(uv)',
  'use !uv',
  'use <(a) b',
  '<(use)',
  'told you (twice|a * times)',
])('the malformed phrase %j throws', (pattern) => {
  expect(() => tableOf(`fine; ${pattern}`).opening('fine')).toThrow(/phrase/);
});

test.each(['* is', '*ing', '[so] ~ why', '[maybe]'])('%j may open a text, but a search for it throws', (pattern) => {
  expect(() => tableOf(pattern).opening('it is')).not.toThrow();
  expect(() => tableOf(pattern).test('it is')).toThrow('must start with a word');
});
