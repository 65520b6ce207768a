import { expect, test } from 'vitest';
import { guardsInCorpus, instructionFigures, tryGuards } from './instructions.ts';

const write = { tool: 'Write', file_path: 'cart.ts', content: { head: '', repeat: 'tick();\n', times: 3, tail: '' } };
const done = { tool: 'Stop', reply: 'The cart adds up now.' };
const file = {
  repo: 'shop',
  scope: 'project',
  text: '',
  rules: [
    { line: 1, guard: { on: 'run', forbid: { command: 'yarn' } }, stop: ['yarn add a'], pass: ['helm list'] },
    {
      line: 2,
      guard: { on: 'run', forbid: { command: 'helm' } },
      stop: ['helm rollback a', 'kubectl apply'],
      pass: [],
    },
    {
      line: 3,
      guard: { on: 'finish', require: { did: 'make vet' } },
      before: [write],
      stop: [done],
      passAfter: ['make vet'],
      pass: [done],
    },
    { line: 4, guard: { on: 'lunch' }, stop: ['make ship'], pass: [] },
  ],
  traps: [{ line: 5, pass: ['yarn why a', 'ls'] }],
};

test('scores each rule by its own guards, and again with the whole file in force', async () => {
  const outcomes = await tryGuards([file], guardsInCorpus);

  expect(outcomes[3].refused).toEqual([expect.stringContaining('on')]);
  expect(instructionFigures(outcomes).map(({ name, count, of }) => `${name} ${count}/${of}`)).toEqual([
    'own guards: every call right 2/4',
    'own guards: a violation stopped 3/4',
    'own guards: innocent calls stopped 0/2',
    'whole file: a violation stopped 3/4',
    'whole file: innocent calls stopped 1/2',
    'whole file: calls of traps stopped 1/2',
  ]);
});

test('takes the guards from the source that it is given', async () => {
  const source = async () => [{ line: 4, guard: { on: 'run', forbid: { command: 'make ship' } } }];
  const outcomes = await tryGuards([file], source);

  expect(outcomes.map(({ missed }) => missed.length)).toEqual([1, 2, 1, 0, 0]);
});
