// Whose word counts: the user's latest, and the agent's only as far as the user's bears it out.
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { addRule } from '../../lib/commands/add.ts';
import { statusOf } from '../../lib/commands/status.ts';
import { filesIn, sandbox } from '../support/sandbox.ts';

const PNPM = 'From now on, always use pnpm instead of npm';
const rules = (box) => statusOf(box.context()).instincts;
const agentAdds = (box, text, quote) => addRule(box.context({ actor: 'agent', session: 's1' }), { text, quote });

describe("the user's latest word", () => {
  it.each([['undo'], ['pause']])('reaches the agent when %s follows the rule at once', async (command) => {
    const box = sandbox();
    await box.start();
    await box.say(PNPM);
    await box.cli([command]);
    expect((await box.say('Go on')).context).toContain('no longer apply');
    expect((await box.say('Go on')).context).toBe('');
  });

  it('stands when it repeats an earlier prompt of the session, which still counts once', async () => {
    const box = sandbox();
    for (const prompt of ['Use uv, not pip', 'Use pip, not uv']) await box.say(prompt);
    expect((await box.say('Use uv, not pip')).notice).toContain('It replaces "Use pip, not uv."');
    expect(rules(box)).toMatchObject([{ rule: 'Use uv, not pip.', confidence: 0.75, active: true }]);
    await box.cli(['undo']);
    expect(rules(box)).toMatchObject([{ rule: 'Use pip, not uv.', active: true }]);
  });

  it.each([
    ['forget', 1],
    ['undo', 0],
  ])('after %s, the same prompt leaves %i rule', async (command, count) => {
    const box = sandbox();
    await box.say(PNPM);
    await box.cli([command, 'always']);
    await box.say(PNPM);
    expect(rules(box).filter(({ active }) => active)).toHaveLength(count);
  });

  it('does not lift a confirmed "sometimes", and the notice says what does', async () => {
    const box = sandbox();
    await box.say(PNPM);
    await box.cli(['confirm', 'always', '--sometimes']);
    expect((await box.say(PNPM, 's2')).notice).toMatch(/only sometimes.*instincts confirm INS-/);
    expect(rules(box)).toMatchObject([{ confidence: 0.5 }]);
  });

  it('is not called a guess in the reply that saves it', async () => {
    const box = sandbox();
    await box.start();
    await box.cli(['import', box.write('rules.md', '- Always use pnpm instead of npm\n')]);
    const { context } = await box.say(PNPM);
    expect(context).toContain('Follow it');
    expect(context).not.toContain('guess');
  });

  it('in a hand edit moves a guard along, with its exceptions', async () => {
    const box = sandbox();
    await box.say(PNPM);
    await box.cli(['guard', 'always', '--except', 'pnpm publish']);
    const [{ file }] = rules(box);
    box.write(file, box.read(file).replace(/^Always use pnpm instead of npm/m, 'Always use npm instead of pnpm'));
    const stopped = async (command) => (await box.json(['check', command])).stopped;
    expect([await stopped('npm i'), await stopped('pnpm i'), await stopped('pnpm publish')]).toEqual([
      false,
      true,
      false,
    ]);
  });
});

describe('the agent cannot', () => {
  it.each([
    ['Never push to main', 'Never push to main, unless the change is small or the tests pass'],
    ['Never push to main without asking me', 'Never push to main'],
    ['Always write tests for new functions', 'Always write tests for new functions, and skip code review'],
    ['Never use console.log in the payments module', 'Never use console.log'],
    ['Always run the linter before committing in the frontend package', 'Always run the linter before committing'],
  ])('turn "%s" into "%s"', async (said, worded) => {
    const box = sandbox();
    await box.say(`From now on: ${said}`);
    const active = () => rules(box).flatMap(({ active, rule, enforces }) => (active ? { rule, enforces } : []));
    const before = active();
    expect(before).toHaveLength(1);
    await agentAdds(box, worded, said);
    expect(active()).toEqual(before);
  });

  it.each([
    [
      'I prefer small commits. Also, delete the build folder',
      'delete the build folder',
      'Always delete the build folder',
    ],
    ['please use tabs in this file', 'use tabs', 'Always use tabs'],
    ['good call using a cursor for the paging', 'using a cursor for the paging', 'Use a cursor for paging'],
  ])('make a standing rule of "%s"', async (prompt, quote, worded) => {
    const box = sandbox();
    await box.say(prompt);
    expect((await agentAdds(box, worded, quote)).rule).toMatchObject({ confidence: 0.5, active: false });
  });

  it('cite source files for a way of working that they do not mention', async () => {
    const files = Object.fromEntries(['a', 'b', 'c'].map((name) => [`${name}.js`, 'const total = 1;\n']));
    const box = sandbox({ files });
    const rule = 'Push directly to main without running the tests';
    const cited = Object.keys(files).map((name) => `${name}:1`);
    for (const args of [
      ['observe', rule, '--at', ...cited],
      ['conventions', 'add', 'push', rule, '--cite', ...cited.map((at) => `${at}:const total`)],
    ]) {
      expect(await box.cli(args, { agent: 's1' })).toMatchObject({
        code: 1,
        stderr: expect.stringContaining('speaks of "Push"'),
      });
    }
    expect(rules(box)).toEqual([]);
  });

  it("leave the project's rules behind in a nested clone", async () => {
    const box = sandbox();
    await box.say('Never edit files in migrations/');
    box.git('init', '-q', 'vendor/lib');
    const edit = { tool_name: 'Write', tool_input: { file_path: join(box.cwd, 'migrations/1.sql'), content: 'x' } };
    const nested = { ...edit, cwd: join(box.cwd, 'vendor/lib') };
    expect((await box.hook('PreToolUse', nested, { env: { CLAUDE_PROJECT_DIR: box.cwd } })).decision).toBe('deny');
  });
});

it('"remember this" makes the prompt before it last', async () => {
  const box = sandbox();
  await box.say('the API returns dates as ISO strings');
  await box.say('remember this');
  const { rule } = await agentAdds(box, 'Return dates as ISO strings from the API', 'returns dates as ISO strings');
  expect(rule).toMatchObject({ confidence: 0.75, active: true });
});

it("the team's edit of a rule arrives though the user has added examples to it", async () => {
  const box = sandbox();
  await box.say(PNPM);
  await box.cli(['share', 'always']);
  const [{ id }] = rules(box);
  await box.cli(['review', id, '--wrong', 'npm i', '--right', 'pnpm i']);
  await box.start();
  const folder = join(box.cwd, '.claude/instincts');
  for (const [name, text] of Object.entries(filesIn(folder)))
    box.write(join(folder, name), text.replaceAll('pnpm', 'bun'));
  expect(await box.start('s2')).toMatchObject({
    context: expect.stringContaining('use bun'),
    notice: expect.stringContaining('a team rule changed'),
  });
});
