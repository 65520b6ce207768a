import { describe, expect, it } from 'vitest';
import { filesIn, sandbox } from '../support/sandbox.ts';

const json = JSON.stringify;
const NPM = { on: 'run', forbid: { command: 'npm' } };
const DEPLOY = { kind: 'command', commands: ['make deploy'], wrong: 'make deploy', right: 'make' };
let sessions = 0;
async function stopped(box, ...calls) {
  const decisions = [];
  for (const call of calls) decisions.push((await box.tool('PreToolUse', call, `s${++sessions}`)).decision === 'deny');
  return decisions;
}
const add = (box, guard, text = 'Keep to the house tools') => box.json(['add', text, '--guard', json(guard)]);
const write = (box, file, content) => ({ tool: 'Write', input: { file_path: `${box.cwd}/${file}`, content } });

describe('a given guard', () => {
  it('may be a list, of either shape', async () => {
    const box = sandbox();
    await add(box, [NPM, DEPLOY]);
    expect(await stopped(box, 'npm i', 'make deploy', 'make')).toEqual([true, true, false]);
  });

  it.each([
    [{ on: 'run', forbid: { comand: 'npm' } }, 'comand'],
    [[NPM, { ...NPM, on: 'running' }], 'on'],
    [{ ...NPM, wrong: 'yarn' }, 'wrong'],
    [{ ...DEPLOY, commands: 3 }, 'commands'],
    [{ on: 'edit', forbid: { added: `ghp_${'aB3d'.repeat(9)}` } }, '"added" holds what looks like a secret'],
  ])('is refused if it is wrong, and nothing is recorded: %j', async (guard, key) => {
    const box = sandbox();
    const { code, stderr } = await box.cli(['add', 'Never use npm', '--guard', json(guard)]);
    expect([code, stderr]).toEqual([1, expect.stringContaining(key)]);
    expect((await box.json(['status'])).instincts).toEqual([]);
  });

  it("joins the narrower one that the rule's words gave", async () => {
    const box = sandbox();
    await box.say('never use npm');
    const guard = json({ on: 'run', forbid: { command: 'npx' } });
    const add = (...more) => box.cli(['add', 'Never use npm', '--guard', guard, ...more], { agent: 's1' });
    expect([(await add()).code, await stopped(box, 'npx tsc')]).toEqual([1, [false]]);
    expect((await add('--quote', 'never use npm')).code).toBe(0);
    expect(await stopped(box, 'npx tsc', 'npm i')).toEqual([true, true]);
  });

  it.each([
    (wrong, right) => ({ on: 'edit', forbid: { added: '<secret>' }, wrong, right }),
    (wrong, right) => ({ kind: 'content', regex: 'ghp_\\w{36}', wrong, right }),
  ])('stays armed with a secret in its example, which is not stored', async (guardWith) => {
    const [box, other] = [sandbox(), sandbox()];
    const token = `ghp_${'aB3dE6gH9'.repeat(4)}`;
    const guard = guardWith({ file: 'a.js', text: `t = "${token}"` }, { file: 'a.js', text: 't = env.T' });
    const { id } = await add(box, guard, 'Keep tokens out of the code');
    await box.cli(['export', 'rules.json']);
    const { guarded, path } = await box.json(['share', id]);
    await other.cli(['import', `${box.cwd}/rules.json`]);
    expect([guarded, (await other.json(['status', '--all'])).instincts[0].guarded]).toEqual([true, true]);
    expect(await stopped(box, write(box, 'b.js', `key = "${token}"`))).toEqual([true]);
    expect(json([filesIn(box.store), box.read(path), box.read('rules.json')])).not.toContain(token);
  });
});

describe('`guard` in --json', () => {
  it.each([
    ['Use pnpm, not npm', { kind: 'command', instead: 'pnpm' }],
    ['Never force push', { kind: 'command' }],
    ['Never commit to main', { kind: 'command', branches: expect.arrayContaining(['main']) }],
    ['Never commit unless I ask', { kind: 'command', unless_asked: true }],
    ['Never add Co-Authored-By to commits', { kind: 'command', message: expect.any(Array) }],
    ['Never edit files in vendor/', { kind: 'path', actions: ['edit'], paths: ['vendor/'] }],
    ['Never commit .env', { kind: 'path', actions: ['commit'] }],
    ['Never use `console.log`', { kind: 'content', tokens: ['console.log'], within: 'code' }],
    ['Always run make test before pushing', { kind: 'order', before: ['git push'], run: ['make test'] }],
    ['Run the tests before you finish', { kind: 'order', before: ['finish'] }],
    ['Run the tests and the linter before committing', { kind: 'order', run: ['<tests>', '<linter>'] }],
  ])('is a released kind for %j, and can be set again', async (text, expected) => {
    const box = sandbox();
    const { id } = await box.json(['add', text]);
    const { guard, guards } = await box.json(['guard', id]);
    expect(guard).toMatchObject(expected);
    expect((await box.json(['show', id])).guard).toEqual(guard);
    expect((await box.json(['guard', id, '--set', json(guard)])).guard).toEqual(guard);
    expect((await box.json(['guard', id, '--set', json(guards)])).guards).toEqual(guards);
  });

  it('can be changed in its released kind, whichever shape was given', async () => {
    const box = sandbox();
    const { id } = await add(box, NPM);
    const { guard } = await box.json(['guard', id]);
    await box.json(['guard', id, '--set', json({ ...guard, commands: [...guard.commands, 'yarn'] })]);
    expect(await stopped(box, 'npm i', 'yarn', 'pnpm i')).toEqual([true, true, false]);
  });

  it.each([
    [{ ...NPM, when: { cwd: 'web' } }],
    [{ on: 'push', require: { did: ['make test', 'make check'] } }],
    [
      [
        { on: 'push', require: { did: 'make test' } },
        { on: 'commit', require: { did: 'make lint' } },
      ],
    ],
  ])('keeps the one shape where no kind says the same: %j', async (given) => {
    const box = sandbox();
    const { guard, guards } = await box.json(['guard', (await add(box, given)).id]);
    expect([guard].flat()).toEqual(guards);
  });
});

describe('an exception', () => {
  it('narrows the guards that it is about', async () => {
    const box = sandbox();
    const { id } = await add(box, [NPM, { on: 'edit', forbid: { path: 'vendor/' } }]);
    const { guards } = await box.json(['guard', id, '--except', 'npm publish', '--except', 'vendor/ours/']);
    const calls = ['npm publish', 'npm i', 'touch vendor/ours/a', 'touch vendor/a'];
    expect(await stopped(box, ...calls)).toEqual([false, true, false, true]);
    expect(guards.map(({ forbid }) => forbid)).toEqual([
      [{ command: ['npm', '!npm publish'] }],
      [{ path: ['vendor/', '!vendor/ours/'] }],
    ]);
  });

  it('is refused if nothing would be left to stop', async () => {
    const box = sandbox();
    const { id } = await add(box, NPM);
    expect((await box.cli(['guard', id, '--except', 'npm'])).stderr).toContain('nothing to stop');
  });

  it('is kept when the rule is reworded by hand', async () => {
    const box = sandbox();
    const { id, file } = await box.json(['add', 'Never use npm']);
    await box.json(['guard', id, '--except', 'yarn info']);
    box.write(file, box.read(file).replace(/^Never use npm/m, 'Never use yarn'));
    await box.start();
    expect(await stopped(box, 'npm i', 'yarn add a', 'yarn info')).toEqual([false, true, false]);
  });
});

it('counts for each guard, and once a session for the rule', async () => {
  const box = sandbox();
  const { id } = await add(box, [NPM, DEPLOY]);
  for (const [command, session] of [
    ['npm i', 'a'],
    ['make deploy', 'a'],
    ['npm i', 'b'],
  ])
    await box.tool('PreToolUse', command, session);
  await box.json(['add', 'Name tables in the plural']);
  const { outcomes, guardOutcomes } = await box.json(['show', id]);
  expect([outcomes.stopped, guardOutcomes.map(({ stopped }) => stopped)]).toEqual([2, [2, 1]]);
});

describe('a rule for one folder', () => {
  const [WIDE, NARROW] = ['always use pnpm, never npm', 'in apps/mobile always use npm, not pnpm'];
  const CALLS = ['cd apps/mobile && npm install', 'npm install'];
  const mobile = () => sandbox({ files: { 'apps/mobile/package.json': '{}' } });

  it.each([
    [WIDE, NARROW],
    [NARROW, WIDE],
    ['from now on, in all projects, use pnpm, not npm', 'always use npm in `apps/mobile/`, not pnpm'],
  ])('wins there, and only there: %j, then %j', async (first, second) => {
    const box = mobile();
    await box.say(first);
    expect((await box.say(second)).notice).toMatch(/In apps\/mobile.* overrides/);
    expect(await stopped(box, ...CALLS)).toEqual([false, true]);
    expect((await box.json(['status'])).instincts.map(({ active }) => active)).toEqual([true, true]);
  });

  it('takes only its own tool out of a list of bans', async () => {
    const box = mobile();
    await box.say('never use npm or yarn');
    await box.say(NARROW);
    expect(await stopped(box, ...CALLS, 'cd apps/mobile && yarn')).toEqual([false, true, true]);
  });

  it("does not lift the user's guard when it is the repository's or the agent's", async () => {
    const box = mobile();
    await box.say(WIDE);
    box.write('.claude/instincts/mobile.md', 'In apps/mobile always use npm, not pnpm.\n');
    await box.cli(['add', 'Inside apps/mobile/ use npm'], { agent: 's1' });
    await box.start();
    expect(await stopped(box, ...CALLS)).toEqual([true, true]);
  });
});
