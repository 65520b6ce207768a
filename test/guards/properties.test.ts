import fc from 'fast-check';
import { expect, test } from 'vitest';
import { armGuard, stopsExample } from '../../lib/guards/arm.ts';
import { compileGuard } from '../../lib/guards/compile.ts';
import { describeGuard } from '../../lib/guards/describe.ts';
import { judge } from '../../lib/guards/judge.ts';
import { keywordsOf } from '../../lib/guards/keywords.ts';
import { prefilter } from '../../lib/guards/prefilter.ts';
import { calls, commands, RULES } from './arbitraries.ts';
import { neutral, ROOT, readCases, situationOf } from './cases.ts';

const rules = RULES.map((rule) => ({ guard: compileGuard(rule) }));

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
      const guard = compileGuard(sentence);
      if (!guard) return;
      expect(armGuard(JSON.parse(JSON.stringify(guard)))).toEqual({ guard });
      expect(describeGuard(guard)).not.toMatch(/undefined|\n/);
      compiled++;
    }),
    { seed: 1, numRuns: Number(process.env.RUNS ?? 1_500) },
  );
  expect(compiled).toBeGreaterThan(300);
});

test('no hand edit of a guard makes arming throw', () => {
  const keys = 'kind commands regex paths actions tokens before run changed branches message except wrong right'.split(
    ' ',
  );
  const value = fc.oneof(commands, fc.array(commands, { maxLength: 2 }), fc.jsonValue({ maxDepth: 2 }));
  fc.assert(
    fc.property(fc.constantFrom(...rules), fc.constantFrom(...keys), value, ({ guard }, key, edited) => {
      const result = armGuard({ ...guard, [key]: edited });
      expect('reason' in result ? result.reason !== '' : stopsExample(result.guard, result.guard.wrong)).toBe(true);
    }),
    { seed: 1, numRuns: Number(process.env.RUNS ?? 1_000) },
  );
});
