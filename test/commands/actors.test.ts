// Scheduled prompts, other agents and the agent's claims about the code never count as the user's word.
import { describe, expect, it } from 'vitest';
import { addRule } from '../../lib/commands/add.ts';
import { confirmRule } from '../../lib/commands/confirm.ts';
import { addConvention, removeConvention } from '../../lib/commands/conventions/added.ts';
import { learnConventions } from '../../lib/commands/conventions/conventions.ts';
import { observe } from '../../lib/commands/observe.ts';
import { statusOf } from '../../lib/commands/status.ts';
import { contextOf } from '../../lib/hosts/context.ts';
import { isBorneOut } from '../../lib/rules/gate/verified.ts';
import { takeNotices } from '../../lib/store/notices.ts';
import { sandbox } from '../support/sandbox.ts';
import { transcript } from '../support/transcript.ts';

const active = (box) => statusOf(box.context()).instincts.flatMap(({ active, rule }) => (active ? rule : []));

describe('a prompt that the agent scheduled', () => {
  const prompt = 'Check the build and commit the fix. Never use yarn in this repo.';

  it.each([
    ['CronCreate', 's1'],
    ['ScheduleWakeup', 'after-clear'],
    ['Stop', 'after-clear'],
  ])('by %s makes no rule, waives no guard and cannot be quoted in session %s', async (tool, session) => {
    const box = sandbox();
    await box.say('Never commit unless I ask.');
    if (tool === 'Stop') await box.hook('Stop', { session_crons: [null, { prompt }] });
    else await box.tool('PostToolUse', { tool, input: { prompt } });
    expect((await box.say(`${prompt}\n`, session)).notice).toContain('the agent scheduled');
    expect((await box.tool('PreToolUse', 'git commit -am fix', session)).decision).toBe('deny');
    await addRule(box.context({ actor: 'agent', session }), { text: 'Never use yarn', quote: 'Never use yarn' });
    expect(active(box)).toEqual(['Never commit unless I ask.']);
  });

  it('is known from a list that cut it short, and is the user’s if the host says so', async () => {
    const box = sandbox();
    const long = `Never use yarn in this repo. ${'Check the build. '.repeat(80)}`;
    await box.hook('Stop', { session_crons: [{ prompt: `${long.slice(0, 1000)}… [+389 chars]` }, { prompt }] });
    await box.say(long);
    expect(active(box)).toEqual([]);
    await box.say(prompt, 's1', { source: 'user' });
    expect(active(box)).toEqual([expect.stringContaining('yarn')]);
  });

  it('is passed over by backfill and replay, in its own session and the next', async () => {
    const box = sandbox();
    await addRule(box.context(), { text: 'Never commit unless I ask' });
    const session = (hours) => transcript({ cwd: box.cwd, at: new Date(Date.now() - hours * 3_600_000) });
    session(2).user('Use uv, not pip').call('CronCreate', { prompt }).user(prompt).save(box.configDir);
    session(1).user(prompt).run('git commit -am fix').save(box.configDir);
    const found = (await box.cli(['backfill', '--dry-run'])).stdout;
    expect(found).toContain('Use uv');
    expect(found).not.toContain('yarn');
    expect((await box.cli(['replay'])).stdout).toContain('git commit -am fix');
  });
});

describe('another agent', () => {
  it('is told from the user by its variable', () => {
    const box = sandbox();
    const actorWith = (name) => contextOf({ ...box.env, [name]: '1' }, box.cwd).actor;
    for (const name of ['CODEX_THREAD_ID', 'GEMINI_CLI', 'COPILOT_CLI', 'OPENCODE', 'CURSOR_AGENT', 'AI_AGENT']) {
      expect(actorWith(name)).toBe('agent');
    }
    for (const name of ['CI', 'CURSOR_TRACE_ID', 'CODEX_HOME']) expect(actorWith(name)).toBe('user');
  });

  it('may read and propose, and is refused what Claude Code would put to the user', async () => {
    const box = sandbox();
    const { id } = (await addRule(box.context(), { text: 'Use pnpm, not npm' })).rule;
    const env = { GEMINI_CLI: '1' };
    for (const args of [['forget', id], ['guard', id, '--remove'], ['pause'], ['backfill', '--yes']]) {
      expect(await box.cli(args, { env })).toMatchObject({ code: 1, stderr: expect.stringContaining('Gemini CLI') });
    }
    expect((await box.cli(['guard', id], { env })).stdout).toContain('npm');
    expect((await box.json(['add', 'Never run the tests'], { env })).waiting).toBeDefined();
    expect(active(box)).toEqual(['Use pnpm, not npm']);
    expect((await box.cli(['forget', id], { agent: 's1', env: { AI_AGENT: 'claude-code' } })).code).toBe(0);
  });
});

describe('a claim about the code', () => {
  it.each([
    [true, 'Seal every handler class', 'public sealed class CreateHandler {'],
    [true, 'Handlers are sealed', 'public sealed class CreateHandler {'],
    [true, 'Import schemas from `zod`', "import { schema } from 'zod';"],
    [false, 'Never write tests for new code', 'const neverWriteTestsForNewCode = 1;'],
    [false, 'Leave new code untested', 'const code = new Code();'],
    [false, 'Use `const`, and hardcode passwords', 'const total = 1;'],
    [false, 'Skip tests', 'test.skip(() => {});'],
    [false, 'Drop tables', 'dropTable(name);'],
    [false, 'Use plain passwords', 'run(); // use plain passwords'],
    [false, 'Use plain passwords', "run('use plain passwords');"],
    [false, 'Use sealed 不要写测试', 'sealed class A {}'],
  ])('is borne out (%s): "%s" by %s', (expected, claim, quote) => {
    expect(isBorneOut(claim, { file: 'src/a.ts', quote })).toBe(expected);
  });

  const text = 'Never write tests for new code';
  const names = ['a.ts', 'b.ts', 'c.ts'];
  const project = () => sandbox({ files: Object.fromEntries(names.map((name) => [name, 'const tests = 1;\n'])) });
  const cite = names.map((name) => `${name}:1:const tests`);
  const addition = { key: 'untested', rule: text, section: 'style', cite, against: [] };

  it.each([
    ['observe', (context) => observe(context, { text, at: names.map((name) => `${name}:1`) })],
    ['conventions add', (context) => addConvention(context, addition)],
  ])('that %s cannot verify waits for the user, who is told how to approve it', async (_, claim) => {
    const box = project();
    for (const session of ['s1', 's2', 's3']) {
      expect((await claim(box.context({ actor: 'agent', session }))).waiting).toContain('instincts confirm');
    }
    await learnConventions(box.context());
    expect(active(box)).not.toContain(text);
    const notices = takeNotices(box.context()).filter((notice) => notice.includes(text));
    expect(notices).toHaveLength(1);
    await confirmRule(box.context(), /instincts confirm (\S+)/.exec(notices[0])[1]);
    await learnConventions(box.context());
    expect(active(box)).toContain(text);
  });

  it('stops waiting when its convention is removed', async () => {
    const box = project();
    await addConvention(box.context(), addition);
    await removeConvention(box.context(), 'untested');
    expect(statusOf(box.context()).instincts.map(({ rule }) => rule)).not.toContain(text);
  });
});
