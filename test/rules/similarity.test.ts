import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { meaningOf } from '../../lib/rules/meaning.ts';
import { twinsAmong } from '../../lib/rules/related.ts';
import { compare } from '../../lib/rules/similarity.ts';

const pairs = readFileSync(new URL('../fixtures/meaning/pairs.txt', import.meta.url), 'utf8')
  .split(/\r?\n/)
  .filter((line) => line && !line.startsWith('#'))
  .map((line) => line.split(' | '));
const labelled = (label) => pairs.filter(([first]) => first === label).map(([, a, b]) => [a, b]);
const relation = (a, b) => compare(meaningOf(a), meaningOf(b)).relation;
const MIRROR = { covers: 'covered', covered: 'covers' };
const SEEDED = { seed: 7, numRuns: 500 };

const words = [...new Set(pairs.flatMap(([, a, b]) => `${a} ${b}`.split(' ')))];
const wordSalad = fc.array(fc.constantFrom(...words), { maxLength: 12 }).map((list) => list.join(' '));

describe('comparing two rules', () => {
  it.each(labelled('same'))('merges "%s" with "%s"', (a, b) => {
    const found = compare(meaningOf(a), meaningOf(b));
    expect(found.relation).toBe('same');
    expect(found.similarity).toBeGreaterThan(0.68);
  });

  it.each(labelled('opposite'))('sees that "%s" is reversed by "%s"', (a, b) => {
    expect(relation(a, b)).toBe('opposite');
  });

  it.each(labelled('covers'))('sees that "%s" already covers "%s"', (a, b) => {
    expect(relation(a, b)).toBe('covers');
  });

  it.each(labelled('unrelated'))('finds no tie between "%s" and "%s"', (a, b) => {
    expect(relation(a, b)).toBe('unrelated');
  });

  it.each(labelled('apart'))('keeps both "%s" and "%s"', (a, b) => {
    expect(['same', 'opposite']).not.toContain(relation(a, b));
  });

  it.each([
    (n) => `never edit the files in packages/service-${n}/generated because the build rewrites them`,
    (n) => `always use helper${n} instead of calling fetch directly`,
    (n) => `never merge a pull request that has more than ${n + 2} changed files in the payments module`,
    (n) => `from now on always run check-${String.fromCharCode(97 + (n % 26))}${n} before you commit`,
    (n) => `use tool${n} instead of legacy${n}`,
  ])('keeps 32 rules from one template apart (%#)', (template) => {
    const rules = Array.from({ length: 32 }, (_, n) => meaningOf(template(n)));
    const relations = rules.flatMap((a, index) => rules.slice(index + 1).map((b) => compare(a, b).relation));
    expect(new Set(relations)).toEqual(new Set(['unrelated']));
  });

  it('gives the mirrored answer for the two rules in the other order', () => {
    for (const [, a, b] of pairs) expect(relation(b, a), `${a} | ${b}`).toBe(MIRROR[relation(a, b)] ?? relation(a, b));
  });

  it('finds through its index the very twins that comparing everything finds', () => {
    const rules = [...new Set(pairs.flatMap(([, a, b]) => [a, b]))].map((text) => ({ text, meaning: meaningOf(text) }));
    const twinsOf = twinsAmong(rules);
    for (const { meaning } of rules) {
      const expected = rules.filter((rule) => ['same', 'opposite'].includes(compare(meaning, rule.meaning).relation));
      expect(new Set(twinsOf(meaning).map(({ rule }) => rule.text))).toEqual(new Set(expected.map(({ text }) => text)));
    }
  });

  it('reads any text, and gives a meaning that survives JSON', () => {
    fc.assert(
      fc.property(fc.oneof(fc.string({ unit: 'binary' }), wordSalad), (text) => {
        const meaning = meaningOf(text);
        expect(JSON.parse(JSON.stringify(meaning))).toEqual(meaning);
      }),
      SEEDED,
    );
  });

  it('finds every rule the same as itself', () => {
    fc.assert(
      fc.property(fc.oneof(fc.string({ minLength: 1 }), wordSalad), (text) => {
        expect(relation(text, text)).toBe('same');
      }),
      SEEDED,
    );
  });

  it('never merges a rule with its own negation', () => {
    const tasks = pairs.flatMap(([, a]) => /^never ([^,.]+)$/.exec(a)?.[1] ?? []);
    expect(tasks.length).toBeGreaterThan(40);
    for (const task of tasks) expect(relation(`always ${task}`, `never ${task}`), task).not.toBe('same');
  });
});
