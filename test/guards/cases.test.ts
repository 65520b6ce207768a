// Every case, from the user's sentence to the verdict on each call.
import { expect, test } from 'vitest';
import { detect } from '../../lib/detect/detect.ts';
import { compileGuards } from '../../lib/guards/compile.ts';
import { readCases, stops } from './cases.ts';

test.each(['guards', 'guards-more', 'guards-varied'].flatMap(readCases))('$kind: $say', (given) => {
  const { verdict, rules } = detect(given.say);
  const guards = rules.flatMap(({ text }) => compileGuards(text));
  const isStopped = (call) => guards.some((guard) => stops(guard, call, given));

  expect(verdict).toBe('rule');
  expect(given.stop.filter((call) => !isStopped(call))).toEqual([]);
  expect(given.pass.filter(isStopped)).toEqual([]);
});
