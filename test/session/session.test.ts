import { existsSync, readdirSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { forgetRule } from '../../lib/commands/forget.ts';
import { pause, resume } from '../../lib/commands/pause.ts';
import { statusOf } from '../../lib/commands/status.ts';
import { STANDING_LINE } from '../../lib/session/agent-texts.ts';
import { manyRules, stateRules } from '../support/many-rules.ts';
import { daysAgo, dropRule, ruleFile, shiftedClock } from '../support/rule-files.ts';
import { filesIn, sandbox } from '../support/sandbox.ts';

const PNPM = 'From now on, always use pnpm instead of npm';
const startIn = (box, days, session = `day${days}`) =>
  box.hook('SessionStart', { session_id: session, source: 'startup' }, { env: shiftedClock(box, days) });

describe('session start', () => {
  it('gives only the standing line while there are no rules', async () => {
    expect(await sandbox().start()).toMatchObject({ context: STANDING_LINE, notice: '' });
  });

  it('injects a dropped-in rule file at 0.75 and not at 0.5, and leaves both files as they are', async () => {
    const box = sandbox();
    const files = [
      dropRule(box),
      dropRule(box, { id: 'INS-20260101-cd34', name: 'weak', rule: 'Sort imports.', confidence: 0.5 }),
    ];
    const before = files.map(box.read);
    const { context, notice } = await box.start();
    expect(context).toContain('- Run ruff check after every Python edit. (instinct)');
    expect(context).not.toContain('Sort imports');
    expect(notice).toMatch(/now applies: "Run ruff.*instincts forget INS-20260101-ab12/);
    expect((await box.start('s2')).notice).toBe('');
    expect(files.map(box.read)).toEqual(before);
  });

  it('reads 0.59 for a rule at 0.9 that has been idle for 20 days, after one start and after a hundred', async () => {
    const box = sandbox();
    dropRule(box, { confidence: 0.9, applied: daysAgo(20) });
    expect((await box.start()).context).toBe(STANDING_LINE);
    expect(statusOf(box.context()).instincts).toMatchObject([{ confidence: 0.59, state: 'decaying', stale: false }]);
    for (let session = 0; session < 99; session++) await box.start(`again${session}`);
    expect((await box.json(['status'])).instincts).toMatchObject([{ confidence: 0.59, active: false, stale: true }]);
  });

  it('archives that rule at 60 days', async () => {
    const box = sandbox();
    dropRule(box, { confidence: 0.9, applied: daysAgo(60) });
    await box.start();
    expect(readdirSync(join(box.ruleDir, 'archive'))).toEqual(['run-ruff.md']);
    expect(statusOf(box.context()).instincts).toEqual([]);
    expect(statusOf(box.context(), { all: true }).instincts).toMatchObject([{ status: 'archived' }]);
  });

  it('tells the user once when a rule fades', async () => {
    const box = sandbox();
    dropRule(box);
    await box.start();
    expect((await startIn(box, 8)).context).toContain('ruff');
    expect(await startIn(box, 10)).toMatchObject({
      context: STANDING_LINE,
      notice: expect.stringMatching(/faded.*instincts confirm INS-/),
    });
    expect(await startIn(box, 11)).toMatchObject({ context: STANDING_LINE, notice: '' });
  });

  it('keeps a stated rule and its evidence after a year without use, while the old events go', async () => {
    const box = sandbox();
    await box.say(PNPM);
    const [month] = readdirSync(join(box.store, 'events'));
    expect((await startIn(box, 366)).context).toMatch(/always use pnpm/i);
    expect(existsSync(join(box.store, 'events', month))).toBe(false);
    expect(readdirSync(join(box.store, 'state/sessions'))).toEqual(['day366.ndjson']);
    expect((await box.json(['show', 'always'])).evidence).toMatchObject([
      { kind: 'stated', summary: expect.stringContaining('pnpm') },
    ]);
  });

  it('applies a hand edit, and moves a compiled guard along with the text', async () => {
    const box = sandbox();
    await box.say(PNPM);
    await box.start();
    const { file } = statusOf(box.context()).instincts[0];
    box.write(file, box.read(file).replace(/Rule\n.*/, 'Rule\nAlways use bun instead of yarn.'));
    expect(await box.start('s2')).toMatchObject({
      context: expect.stringContaining('bun'),
      notice: expect.stringMatching(/changed.*yarn/),
    });
    expect((await box.tool('PreToolUse', 'npm install', 's2')).decision).toBeUndefined();
    expect((await box.tool('PreToolUse', 'yarn add zod', 's2')).decision).toBe('deny');
  });

  it('takes plain text and MEMORY.md bullets as stated rules', async () => {
    const box = sandbox({ files: { 'MEMORY.md': '# Notes\n- Name tests as sentences\n- [A link](note.md)\n' } });
    await box.say(PNPM);
    box.write(join(box.ruleDir, 'plain.md'), 'Answer in British English.\n');
    box.write(join(box.ruleDir, 'MEMORY.md'), `${box.read(join(box.ruleDir, 'MEMORY.md'))}\n- Keep functions short\n`);
    const lines = (await box.start()).context.split('\n').slice(1, -1).sort();
    expect(lines).toEqual([
      '- Always use pnpm instead of npm.',
      '- Answer in British English.',
      '- Keep functions short',
      '- Name tests as sentences (team)',
    ]);
    await forgetRule(box.context(), 'keep-functions');
    expect((await box.start('s2')).context).not.toContain('Keep functions');
    expect(box.read(join(box.ruleDir, 'MEMORY.md'))).toContain('\n- Keep functions short\n');
  });

  it('lets a project rule shadow a team rule, and that a global one if the user allows it', async () => {
    const box = sandbox({ files: { '.claude/instincts/tool.md': 'Use yarn, not pnpm.\n' } });
    await box.cli(['add', 'Use pnpm, not yarn', '--global']);
    await box.cli(['confirm', 'tool', '--override']);
    expect((await box.start()).context.split('\n').slice(1, -1)).toEqual(['- Use yarn, not pnpm. (team)']);
    expect((await box.tool('PreToolUse', 'yarn install')).decision).toBeUndefined();
    expect((await box.say('Always use bun instead of yarn')).notice).toContain('overrides the team rule');
    expect((await box.start('s2')).context).not.toContain('(team)');
    expect(box.git('status', '--porcelain')).toBe('');
  });
});

describe('the budget', () => {
  it('says how many rules were left out, and brings one in once when a prompt or file touches it', async () => {
    const box = sandbox();
    await stateRules(box.context(), manyRules(150));
    dropRule(box, {
      rule: `Run ruff check after every Python edit, ${'and mind it well, '.repeat(5)}please.`,
      anti: '["draft"]',
    });
    dropRule(box, {
      id: 'INS-20260101-cd34',
      name: 'sql',
      rule: `Write SQL keywords in capitals${', always'.repeat(9)}.`,
      trigger: '*.sql',
    });
    const { context } = await box.start();
    expect(context.replace(`\n${STANDING_LINE}`, '').length).toBeLessThanOrEqual(4000);
    expect(context.match(/^- /gm).length + Number(/(\d+) more left out/.exec(context)[1])).toBe(152);
    expect(context).not.toMatch(/ruff|SQL/);
    expect((await box.say('Try ruff on the draft')).context).toBe('');
    expect((await box.say('Try ruff here')).context).toContain('Run ruff check');
    expect((await box.say('And ruff there')).context).toBe('');
    // The host gives paths as the user reached them, here through a link.
    box.write('db/a.sql', '');
    symlinkSync(box.cwd, join(box.home, 'link'));
    const read = { tool: 'Read', input: { file_path: join(box.home, 'link/db/a.sql') } };
    expect((await box.tool('PostToolUse', read)).context).toContain('SQL keywords');
    expect((await box.tool('PostToolUse', read)).context).toBe('');
  });

  it('lets the agent ask about a rule below 0.7 once a session, and never about one below 0.5', async () => {
    const box = sandbox();
    dropRule(box, { confidence: 0.6 });
    dropRule(box, {
      id: 'INS-20260101-cd34',
      name: 'faint',
      rule: 'Sort imports.',
      confidence: 0.4,
      trigger: 'imports',
    });
    await box.start();
    expect((await box.say('Look at the imports')).stdout).toBe('');
    expect((await box.say('Set up ruff')).context).toMatch(/must not apply.*instincts confirm INS-20260101-ab12/);
    expect((await box.say('More ruff')).stdout).toBe('');
  });
});

describe('in mid-session', () => {
  it('retracts a rule that was retired, and passes on one that another session learned', async () => {
    const box = sandbox();
    await box.say(PNPM);
    await box.start('open');
    await forgetRule(box.context(), 'always');
    await box.say('Never edit files in vendor/', 'other');
    const { context } = await box.say('Go on', 'open');
    expect(context).toMatch(/no longer apply.*\n- Always use pnpm[\s\S]*now in force:\n- Never edit files in vendor/);
    expect((await box.say('Go on again', 'open')).stdout).toBe('');
  });

  it('retracts on resume what the earlier list held', async () => {
    const box = sandbox();
    await box.say(PNPM);
    await forgetRule(box.context(), 'always');
    expect((await box.start('s1', { source: 'resume' })).context).toMatch(/no longer apply.*\n- Always use pnpm/);
  });

  it('tells the user of a team rule that arrives, changes and goes', async () => {
    const box = sandbox();
    const file = box.write('.claude/instincts/run-ruff.md', ruleFile({ applied: daysAgo(400) }));
    expect((await box.start('a')).notice).toContain('a team rule now applies');
    box.write(file, ruleFile({ rule: 'Run ruff format too.' }));
    expect((await box.start('b')).notice).toContain('a team rule changed: "Run ruff format too."');
    rmSync(file);
    expect((await box.start('c')).notice).toContain('no longer applies');
  });

  it('neither learns, logs, injects nor guards while paused', async () => {
    const box = sandbox();
    await box.say(PNPM);
    await pause(box.context(), 'project');
    const events = filesIn(join(box.store, 'events'));
    const replies = [
      await box.start('p'),
      await box.say('Never edit files in vendor/', 'p'),
      await box.tool('PreToolUse', 'npm i', 'p'),
    ];
    expect([...replies, await box.hook('SubagentStart')].map(({ stdout }) => stdout)).toEqual(['', '', '', '']);
    expect(filesIn(join(box.store, 'events'))).toEqual(events);
    await resume(box.context());
    expect((await box.start('r')).context.split('\n').slice(1, -1)).toEqual(['- Always use pnpm instead of npm.']);
  });

  it('learns nothing from a prompt that no person typed', async () => {
    const box = sandbox();
    expect((await box.say(PNPM, 's1', { source: 'schedule_wakeup' })).stdout).toBe('');
    expect((await box.say(`<task-notification><result>${PNPM}</result></task-notification>`)).stdout).toBe('');
    const { notice, context } = await box.say(PNPM, 's2');
    for (const ours of [notice, context, (await box.start('s3')).context])
      expect((await box.say(ours, 's4')).stdout).toBe('');
    expect(statusOf(box.context()).instincts).toMatchObject([{ confidence: 0.75 }]);
  });

  it('records one sentence of a prompt and nudges for another', async () => {
    const box = sandbox();
    const { context } = await box.say('Never use npm. During a release, never push to main.');
    expect(context).toContain('sets another rule');
    expect(statusOf(box.context()).instincts).toHaveLength(1);
  });

  it('nudges once for a clause that is pasted into every prompt', async () => {
    const box = sandbox();
    const ending = 'I prefer the changelog entries in past tense I guess?';
    const first = await box.say(`Fix the header.\n\n${ending}`);
    expect(first.context).toContain('instincts add');
    expect(first.context.length).toBeLessThanOrEqual(300);
    expect((await box.say(`Fix the footer.\n\n${ending}`, 's2')).stdout).toBe('');
  });
});

describe('the store', () => {
  it('holds no secret, file content or tool output, and is private', async () => {
    const box = sandbox();
    const secrets = [
      'ghp_16C7e42F292c6912E7710c838347Ae178B4a',
      'hunter2-swordfish',
      's3cr3t-pa55',
      'FILE-BODY',
      'TOOL-OUTPUT',
    ];
    await box.say(`From now on, always push with the token ${secrets[0]}. My password is ${secrets[1]}`);
    await box.tool('PostToolUse', `psql postgres://me:${secrets[2]}@db/app && cat > a <<EOF\n${secrets[3]}\nEOF`);
    await box.tool('PostToolUse', { tool: 'Write', input: { file_path: 'a', content: secrets[3] } }, 's1', {
      tool_response: secrets[4],
    });
    await box.tool('PostToolUse', `echo 'a ${secrets[3]}' > a && printf "${secrets[3]}" | tee -a b`);
    await box.tool('PostToolUseFailure', `DB_PASSWORD=${secrets[1]} make`, 's1', { error: secrets[4] });
    await box.cli(['add', `Log in with password ${secrets[2]}`, '--why', `the key is ${secrets[0]}`]);
    const stored = JSON.stringify(filesIn(box.store)).toLowerCase();
    for (const secret of secrets) expect(stored).not.toContain(secret.toLowerCase());
    expect(stored).toContain('psql postgres://me:[redacted]@db/app');
    const modes = readdirSync(box.store, { recursive: true }).map(
      (path) => statSync(join(box.store, path)).mode & 0o777,
    );
    expect(new Set(modes)).toEqual(new Set([0o600, 0o700]));
  });

  it('names a rule file that was dropped outside every scope', async () => {
    const box = sandbox();
    box.write(join(box.store, 'small.md'), 'Keep handlers small.');
    expect((await box.start()).notice).toMatch(/small\.md: is in no scope\. Move it into global/);
  });

  it('loses nothing when 32 sessions each state a rule of their own and one that they share', async () => {
    const box = sandbox();
    const sessions = Array.from({ length: 32 }, (_, n) => `s${n}`);
    await Promise.all(
      sessions.map(async (session) => {
        await box.start(session);
        await box.say(`Never edit files in vendor/${session}/`, session);
        await box.say(PNPM, session);
      }),
    );
    const { instincts, problems } = await box.json(['status', '--all']);
    const wanted = [
      ...sessions.map((session) => `Never edit files in vendor/${session}/`),
      'Always use pnpm instead of npm',
    ];
    expect(instincts.map(({ rule }) => rule.replace(/\.$/, '')).sort()).toEqual(wanted.sort());
    expect((await box.json(['show', 'always'])).evidence).toHaveLength(32);
    expect(problems).toEqual([]);
    const lines = Object.values(filesIn(join(box.store, 'events'))).flatMap((text) => text.trimEnd().split('\n'));
    expect(lines.map((line) => JSON.parse(line)).filter(({ type }) => type === 'prompt')).toHaveLength(64);
  });
});
