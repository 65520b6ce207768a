import fc from 'fast-check';
import { expect, test } from 'vitest';
import { armGuards } from '../../lib/guards/arm.ts';
import { compileGuards } from '../../lib/guards/compile.ts';
import { describeGuard } from '../../lib/guards/describe.ts';
import { stopsExample } from '../../lib/guards/examples.ts';
import { judge } from '../../lib/guards/judge.ts';
import { keywordsOf } from '../../lib/guards/keywords.ts';
import { prefilter } from '../../lib/guards/prefilter.ts';
import { FACT_NAMES } from '../../lib/guards/schema.ts';
import { calls, commands, RULES } from './arbitraries.ts';
import { armed, neutral, ROOT, readCases, situationOf } from './cases.ts';

const WRITTEN = [
  { on: 'run', forbid: { command: ['<tests>', '<git-write>', '<add-dependency>', '<chained>'] } },
  { on: 'run', when: { command: 'git' }, require: { cwd: 'src' } },
  { on: ['commit', 'pr'], require: { message: '<conventional-commit>' } },
  { on: 'branch', require: { branch: 'feat/*' } },
  { on: ['create', 'delete'], forbid: { path: '!src/' } },
  { on: 'edit', forbid: [{ removed: 'a' }, { added: '<emoji>' }] },
  { on: 'tool', forbid: { tool: ['mcp__*', 'Read'] } },
];
const rules = [...RULES.flatMap((rule) => compileGuards(rule)), ...armed(WRITTEN)].map((guard) => ({ guard }));

test('no call makes a judge throw, and the keyword test lets through every call that is stopped', () => {
  let stopped = 0;
  fc.assert(
    fc.property(calls, fc.array(commands, { maxLength: 2 }), commands, (given, before, prompt) => {
      const call = neutral({ ...given, cwd: ROOT });
      const situation = situationOf({ branch: 'main', before, prompts: [prompt], files: { '.env': '', 'a.ts': 'a' } });
      for (const { rule } of judge(rules, call, situation).filter(({ outcome }) => outcome === 'broken')) {
        expect(prefilter(call)(keywordsOf(rule.guard).stop)).toBe(true);
        stopped++;
      }
    }),
    { seed: 1, numRuns: Number(process.env.RUNS ?? 2_000) },
  );
  expect(stopped).toBeGreaterThan(20);
});

test('no sentence makes the compiler throw, and what it makes survives being stored', () => {
  const sentences = readCases('guards-varied').map(({ say }) => say.split(' '));
  const word = fc.oneof(fc.constantFrom(...sentences.flat()), fc.constantFrom(...'`([{*?\\|$'), fc.string());
  const mutated = fc
    .tuple(
      fc.constantFrom(...sentences),
      fc.nat(12),
      fc.nat(2),
      fc.array(word, { maxLength: 2 }),
      fc.constantFrom(' ', ''),
    )
    .map(([words, at, dropped, added, gap]) => words.toSpliced(at, dropped, added.join(gap)).join(' '));
  let compiled = 0;
  fc.assert(
    fc.property(fc.oneof({ weight: 9, arbitrary: mutated }, fc.string({ unit: 'binary' })), (sentence) => {
      const guards = compileGuards(sentence);
      if (guards.length === 0) return;
      expect(armGuards(JSON.parse(JSON.stringify(guards)))).toEqual({ guards });
      expect(guards.map(describeGuard).join()).not.toMatch(/undefined|\n/);
      compiled++;
    }),
    { seed: 1, numRuns: Number(process.env.RUNS ?? 1_500) },
  );
  expect(compiled).toBeGreaterThan(300);
});

test('no hand edit of a guard makes arming throw', () => {
  const keys = 'kind on when forbid require instead unless_asked wrong right'.split(' ');
  const value = fc.oneof(commands, fc.array(commands, { maxLength: 2 }), fc.jsonValue({ maxDepth: 2 }));
  const facts = fc.dictionary(fc.constantFrom(...FACT_NAMES, 'not', 'in'), value, { maxKeys: 2 });
  fc.assert(
    fc.property(
      fc.constantFrom(...rules),
      fc.constantFrom(...keys),
      fc.oneof(value, facts),
      ({ guard }, key, edited) => {
        const result = armGuards({ ...guard, [key]: edited });
        expect(
          'reason' in result
            ? result.reason !== ''
            : result.guards.every((armed) => (armed.wrong ?? []).every((wrong) => stopsExample(armed, wrong))),
        ).toBe(true);
      },
    ),
    { seed: 1, numRuns: Number(process.env.RUNS ?? 1_000) },
  );
});
