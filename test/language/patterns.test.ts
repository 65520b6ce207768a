import { expect, test } from 'vitest';
import { ROWS } from '../../lib/language/patterns.ts';

// A row is registered when its file is loaded.
import.meta.glob('../../lib/{language,detect,guards,rules,formats,commands}/**/*.ts', { eager: true });

test('every pattern has a name of its own', () => {
  const names = ROWS.map(({ row }) => row.name);
  expect(names.filter((name, index) => names.indexOf(name) !== index)).toEqual([]);
});

test.each(ROWS.map((entry) => [entry.row.name, entry]))('the pattern "%s" fits its examples', (_, { row, test }) => {
  expect(Math.min(row.matches.length, row.rejects.length)).toBeGreaterThan(0);
  expect({
    missed: row.matches.filter((text) => !test(text)),
    taken: row.rejects.filter((text) => test(text)),
  }).toEqual({
    missed: [],
    taken: [],
  });
});
