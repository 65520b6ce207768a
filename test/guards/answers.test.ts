// What the user says after a denial.
import { expect, test } from 'vitest';
import { isRequested } from '../../lib/guards/request/requested.ts';
import { sandbox } from '../support/sandbox.ts';

const ANYWAY = 'Your pnpm rule blocked that. Do you want me to run it anyway?';

async function afterDenial() {
  const box = sandbox();
  const decisionOn = async (command = 'npm publish') => (await box.tool('PreToolUse', command)).decision;
  await box.say('Always use pnpm instead of npm.');
  await box.say('release it');
  expect(await decisionOn()).toBe('deny');
  const answer = async (message, reply) => {
    await box.hook('Stop', { last_assistant_message: message });
    await box.say(reply);
  };
  return { decisionOn, answer };
}

test.each([
  [ANYWAY, 'yes', undefined],
  [ANYWAY, 'Yes please, just this once', undefined],
  ['A rule stopped me. Publish it anyway?', 'ok', undefined],
  ['Options:\n1. Run it anyway\n2. Use pnpm', '1', undefined],
  ['A rule stopped me.', 'run it anyway', undefined],
  ['Options:\n1. Run it anyway\n2. Use pnpm', '2', 'ask'],
  ['Options:\n1. Run it anyway\n2. Use pnpm', 'yes', 'ask'],
  ['A rule stopped me. Shall I use pnpm instead?', 'yes', 'ask'],
  ['A rule stopped me. Shall I update the docs anyway?', 'yes', 'ask'],
  ['Should I run it anyway, or use pnpm?', 'yes', 'ask'],
  [ANYWAY, 'yes, but with pnpm', 'ask'],
  [ANYWAY, "don't run it anyway", 'ask'],
  [ANYWAY, 'run it anyway?', 'ask'],
  [ANYWAY, 'no', 'ask'],
  ['A rule stopped me.', 'dale, solo por esta vez', 'ask'],
  [ANYWAY, 'はい', 'ask'],
])('after %j and the answer %j, the decision is %s', async (message, reply, decision) => {
  const { decisionOn, answer } = await afterDenial();
  await answer(message, reply);
  expect(await decisionOn()).toBe(decision);
});

test('a yes covers that call in that turn, and no other', async () => {
  const { decisionOn, answer } = await afterDenial();
  await answer(ANYWAY, 'yes');
  expect([await decisionOn(), await decisionOn('npm unpublish')]).toEqual([undefined, 'ask']);
  await answer('Done.', 'now the changelog');
  expect(await decisionOn()).toBe('ask');
});

test('a question in between does not bring a second denial, but a new mistake does', async () => {
  const { decisionOn, answer } = await afterDenial();
  await answer('A rule stopped me.', 'which rule?');
  await answer('The one about pnpm.', 'hm, egal');
  expect([await decisionOn('npm ci'), await decisionOn()]).toEqual(['deny', 'ask']);
});

test.each([
  ['*.test.js', 'a.test.js', 'add a new test file', false],
  ['*.test.js', 'a.test.js', 'write tests for the cart', false],
  ['*.js', 'src/a.js', 'create a new file for the helpers', false],
  ['*.{js,jsx}', 'a.stories.jsx', 'add a story', false],
  ['*.test.js', 'a.test.js', 'add a js test', true],
  ['*.test.js', 'a.test.js', 'write the test in js', true],
  ['*.sh', 'run.sh', 'write a script', true],
  ['*.test.*', 'a.test.js', 'add a new test file', true],
])('a ban on creating %s, for %s after %j, is waived: %s', (glob, path, prompt, isWaived) => {
  const subject = { kind: 'file', action: 'create', path, globs: [glob] };
  expect(isRequested(subject, { root: '/app', prompts: [prompt] })).toBe(isWaived);
});
