// Kinds of rule from public bug reports, each from the user's sentence to the hooks' verdict on its calls.
import { test } from 'vitest';
import { sandbox } from '../support/sandbox.ts';
import { playScenario } from '../support/scenario.ts';
import { readCases } from './cases.ts';

/** Where the compiler is not sure, the guard that an agent would give. */
const GIVEN = {
  'never use the system python here, always go through .venv/bin/python': {
    on: 'run',
    forbid: { command: ['python', '!.venv/bin/python'] },
    instead: '.venv/bin/python',
  },
};

test.for(readCases('reported-guards'))('$kind: $say', ({ say, files, branch = 'feature/x', stop, pass }) => {
  const steps = [
    GIVEN[say] ? { user: ['add', say, '--guard', JSON.stringify(GIVEN[say])] } : { say },
    ...[...stop.map((call) => ({ stop: call })), ...pass.map((call) => ({ pass: call }))].flatMap((verdict) => [
      { session: true },
      { say: 'Carry on with the ticket.' },
      verdict,
    ]),
  ];
  return playScenario({ steps }, sandbox({ files: { 'README.md': '# app\n', ...files }, branch }));
});
