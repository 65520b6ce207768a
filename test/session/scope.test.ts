// What a notice says of a rule's scope, and the commands that it offers.
import { expect, test } from 'vitest';
import { sandbox } from '../support/sandbox.ts';

const RULE = 'Always use pnpm instead of npm.';

/** After `!`, the host runs a command with the agent's environment and without any hook. */
async function type(box, notice, verb) {
  const args = new RegExp(`!instincts (${verb} .*)$`, 'm').exec(notice)[1].split(' ');
  expect(await box.cli(args, { agent: 's1' })).toMatchObject({ code: 0 });
}

test('a rule said in a second project is offered for all, and the offer works as it stands', async () => {
  const first = sandbox();
  const { notice } = await first.say(RULE);
  expect(notice).toContain('in this project');
  expect(notice).not.toContain('promote');
  const [second, third] = ['shop', 'blog'].map((name) => sandbox({ name, home: first.home }));
  expect((await second.say('Never edit files in vendor/')).notice).not.toContain('promote');
  await type(second, (await second.say('Use pnpm, never npm.')).notice, 'promote');
  expect((await third.tool('PreToolUse', 'npm ci', 's3')).decision).toBe('deny');
});

test('the undo of a global rule works as it stands, and both notices say "everywhere"', async () => {
  const box = sandbox();
  const { notice } = await box.say('In all my projects, always use pnpm instead of npm.');
  expect(notice).toContain('everywhere');
  await type(box, notice, 'undo');
  const after = await box.tool('PreToolUse', 'npm ci');
  expect(after).toMatchObject({ decision: undefined, notice: expect.stringContaining('held everywhere') });
});
