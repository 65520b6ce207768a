import { spawn } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { statusOf } from '../../lib/commands/status.ts';
import { HOOKS } from '../../lib/hosts/claude-code/hook-table.ts';
import { parseSettings } from '../../lib/hosts/claude-code/settings.ts';
import { ourHooksIn } from '../../lib/hosts/claude-code/setup/edit-settings.ts';
import { bundledHooks } from '../support/bundles.ts';
import { stateRules } from '../support/many-rules.ts';
import { daysAgo, dropRule, ruleFile, shiftedClock } from '../support/rule-files.ts';
import { countChanges, sabotaged } from '../support/sabotage.ts';
import { filesIn, sandbox } from '../support/sandbox.ts';
import { REPO } from '../support/scratch.ts';

const texts = (box, options) =>
  statusOf(box.context(), options)
    .instincts.map(({ rule }) => rule.replace(/\.$/, ''))
    .sort();
const doctorSays = async (box) => (await box.cli(['doctor'])).stdout;
const killed = (run) => expect(run).rejects.toThrow('exited with null');

async function withRule() {
  const box = sandbox();
  await stateRules(box.context(), ['Use uv, not pip']);
  await box.start();
  return box;
}

/** Runs `act` undisturbed to count its changes to the disk, then `check`s it at seeded points among them. */
async function atRandomPoints(points, prepare, act, check) {
  const first = await prepare();
  const count = await countChanges(first, (env) => act(first, env));
  const all = Array.from({ length: count }, (_, at) => at + 1);
  const [chosen] = fc.sample(
    fc.subarray(all, { minLength: Math.min(points, count), maxLength: Math.min(points, count) }),
    1,
  );
  expect(chosen.length).toBeGreaterThan(2);
  for (const at of chosen) await check(await prepare(), at);
}

/** A lock whose holder died before it could leave its name is broken only once it is two seconds old. */
async function afterNamelessLock(box) {
  const isNameless =
    fs.existsSync(join(box.store, 'state/write.lock')) && fs.readdirSync(join(box.store, 'state/holders')).length === 0;
  if (isNameless) await new Promise((done) => setTimeout(done, 2100));
}

describe('SIGKILL', () => {
  const reverse = (box, env) => box.hook('UserPromptSubmit', { prompt: 'Use pip, not uv' }, { env });

  it('in learning leaves the old rule or the new one, never both or neither, and the next prompt is learned', async () => {
    const outcomes = new Set();
    await atRandomPoints(16, withRule, reverse, async (box, at) => {
      await killed(reverse(box, sabotaged(box, 'kill', at)));
      await box.say('Never edit files in vendor/', 's2');
      await afterNamelessLock(box);
      const lines = (await box.start('s3')).context.split('\n').slice(1, -1);
      expect(lines.sort()).toEqual([
        expect.stringContaining('vendor/'),
        expect.stringMatching(/Use (uv, not pip|pip, not uv)/),
      ]);
      expect(statusOf(box.context(), { all: true }).problems).toEqual([]);
      outcomes.add(lines[1]);
    });
    expect(outcomes.size).toBe(2);
  });

  it('at any point in learning leaves the rule either absent, or enforced and announced', async () => {
    const say = (box, env) => box.hook('UserPromptSubmit', { prompt: 'Never use npm' }, { env });
    const outcomes = new Set();
    await atRandomPoints(16, withRule, say, async (box, at) => {
      await killed(say(box, sabotaged(box, 'kill', at)));
      const { decision, notice } = await box.tool('PreToolUse', 'npm ci');
      const isSaved = texts(box).includes('Never use npm');
      expect([at, decision === 'deny', notice.includes('Never use npm')]).toEqual([at, isSaved, isSaved]);
      outcomes.add(isSaved);
    });
    expect(outcomes.size).toBe(2);
  });

  it('in the upkeep counts an outcome once and archives a faded rule once', async () => {
    const prepare = async () => {
      const box = await withRule();
      await box.tool('PreToolUse', 'pip install ruff');
      dropRule(box, { applied: daysAgo(90) });
      return box;
    };
    const start = (box, env) => box.hook('SessionStart', { session_id: 's2', source: 'startup' }, { env });
    await atRandomPoints(12, prepare, start, async (box, at) => {
      await killed(start(box, sabotaged(box, 'kill', at)));
      await afterNamelessLock(box);
      expect((await box.start('s3')).context).toContain('Use uv');
      expect(statusOf(box.context(), { all: true })).toMatchObject({
        problems: [],
        instincts: [{ outcomes: { stopped: 1 } }, { file: join(box.ruleDir, 'archive/run-ruff.md') }],
      });
    });
  });

  it('in the installer leaves settings.json old or new, and installing again finishes the job', async () => {
    const OLD = '{ "model": "opus" }\n';
    const prepare = () => {
      const box = sandbox();
      box.write(join(box.configDir, 'settings.json'), OLD);
      return box;
    };
    const install = (box, env) => box.cli(['install'], { env });
    await atRandomPoints(4, prepare, install, async (box, at) => {
      expect((await install(box, sabotaged(box, 'kill', at))).signal).toBe('SIGKILL');
      const text = box.read(join(box.configDir, 'settings.json'));
      if (text !== OLD) expect(ourHooksIn(parseSettings(text))).toHaveLength(HOOKS.length);
      await box.install();
      await box.cli(['uninstall']);
      expect(box.read(join(box.configDir, 'settings.json'))).toBe(OLD);
    });
  });
});

describe('the lock', () => {
  async function holdLock(box) {
    const script = `import { withLock } from '${join(REPO, 'lib/store/lock.ts')}';
      await withLock(process.argv[1], () => { console.log('held'); Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0); });`;
    const holder = spawn(process.execPath, ['--import', 'tsx', '--input-type=module', '-e', script, box.store], {
      cwd: REPO,
      env: box.env,
    });
    await once(holder.stdout, 'data');
    return async () => {
      holder.kill('SIGKILL');
      await once(holder, 'exit');
    };
  }

  it('of a dead holder is broken by the very next prompt', async () => {
    const box = await withRule();
    await (await holdLock(box))();
    expect((await box.say('Never edit files in vendor/')).notice).toContain('Instincts learned');
  });

  it('does not keep a queued rule from being enforced, or from replacing its opposite', async () => {
    const box = await withRule();
    const kill = await holdLock(box);
    const decisionOn = async (command) => (await box.tool('PreToolUse', command)).decision;
    try {
      expect((await box.say('Use pip, not uv')).notice).toContain('will save it in a moment');
      expect(await decisionOn('pip install a')).toBeUndefined();
      expect(await decisionOn('uv add a')).toBe('deny');
    } finally {
      await kill();
    }
    expect(await decisionOn('uv add a')).toBe('ask');
    expect(texts(box)).toEqual(['Use pip, not uv']);
  });

  it('of a live holder is left alone, and the rule is in force once it is free', async () => {
    const box = await withRule();
    const kill = await holdLock(box);
    try {
      expect((await box.say('Never edit files in vendor/')).notice).toContain('will save it in a moment');
      expect((await box.start('s2')).context).toContain('Use uv');
    } finally {
      await kill();
    }
    expect(await box.start('s3')).toMatchObject({
      context: expect.stringContaining('vendor/'),
      notice: expect.stringContaining('vendor/'),
    });
  });
});

describe('a store that cannot be written', () => {
  it('loses nothing when the disk fills up, says so, and works again afterwards', async () => {
    const say = (box, env) => box.hook('UserPromptSubmit', { prompt: 'Use pip, not uv' }, { env });
    await atRandomPoints(10, withRule, say, async (box, at) => {
      const { notice } = await say(box, sabotaged(box, 'full', at));
      expect(notice).toMatch(/Instincts learned|could not save.*no space left/);
      expect(texts(box)).toEqual([notice.includes('learned') ? 'Use pip, not uv' : 'Use uv, not pip']);
      await box.say('Never edit files in vendor/', 's2');
      expect(statusOf(box.context())).toMatchObject({ problems: [], health: { active: 2 } });
    });
  });

  it('asks the user when it is full, whether the request was lost or the one on record is old', async () => {
    const box = sandbox();
    await stateRules(box.context(), ['Never commit unless I ask']);
    await box.start();
    const env = sabotaged(box, 'full', 1);
    const commit = (options) =>
      box.hook('PreToolUse', { tool_name: 'Bash', tool_input: { command: 'git commit -m a' } }, options);
    await box.hook('UserPromptSubmit', { prompt: 'commit this' }, { env });
    expect((await commit({ env })).decision).toBe('ask');

    await box.say('commit this');
    expect((await commit()).decision).toBeUndefined();
    await box.hook('UserPromptSubmit', { prompt: 'Now fix the parser' }, { env });
    expect((await commit({ env })).decision).toBe('ask');
  });

  it('still gives rules and guards when it is read-only', async () => {
    const box = await withRule();
    fs.rmSync(join(box.store, 'state/cache'), { recursive: true });
    // Root may write anywhere, so then the hooks run as nobody.
    const user = process.getuid() === 0 ? { uid: 65534, gid: 65534 } : { uid: process.getuid() };
    const setModes = (dir, mode) => {
      for (const path of ['', ...fs.readdirSync(dir, { recursive: true })]) fs.chmodSync(join(dir, path), mode);
    };
    setModes(await bundledHooks(), 0o755);
    fs.chmodSync(join(await bundledHooks(), '..'), 0o755);
    setModes(box.home, 0o555);
    try {
      expect((await box.hook('SessionStart', { source: 'startup' }, user)).context).toContain('Use uv');
      expect(
        await box.hook('PreToolUse', { tool_name: 'Bash', tool_input: { command: 'pip install a' } }, user),
      ).toMatchObject({ decision: 'ask', reason: expect.stringContaining('cannot write to its store') });
      expect((await box.hook('UserPromptSubmit', { prompt: 'Never edit files in vendor/' }, user)).notice).toMatch(
        /could not save.*EACCES/,
      );
    } finally {
      setModes(box.home, 0o700);
    }
  });
});

describe('bad input and damaged files', () => {
  it('leave every hook silent on empty, broken or 20 MB input, and doctor names each cause', async () => {
    const box = await withRule();
    const huge = JSON.stringify({ session_id: 's1', cwd: box.cwd, prompt: 'x'.repeat(20_000_000) });
    for (const { event } of HOOKS) {
      for (const input of ['null', '{"session_id":7}']) expect((await box.hook(event, {}, { input })).stdout).toBe('');
    }
    for (const { event } of HOOKS) {
      for (const input of ['', '{"prompt": "password=hunter22', huge])
        expect((await box.hook(event, {}, { input })).stdout).toBe('');
    }
    expect(await doctorSays(box)).toMatch(/was empty[\s\S]*not valid JSON[\s\S]*too large/);
    expect(JSON.stringify(filesIn(box.store))).not.toContain('hunter22');
  });

  it('leave a broken rule file and a conflicted team rule as they are, name them, and apply the rest', async () => {
    const box = await withRule();
    const broken = dropRule(box, { confidence: 1.3 });
    const conflicted = box.write(
      '.claude/instincts/team.md',
      ruleFile({ rule: '<<<<<<< HEAD\nUse tabs.\n=======\nUse spaces.\n>>>>>>> main' }),
    );
    const before = [broken, conflicted].map(box.read);
    const { context, notice } = await box.start('s2');
    expect(context.split('\n').slice(1, -1)).toEqual(['- Use uv, not pip']);
    for (const told of [notice, await doctorSays(box)])
      expect(told).toMatch(/run-ruff\.md: confidence is 1\.3[\s\S]*team\.md: .*conflict/);
    expect((await box.start('s3')).notice).toBe('');
    expect([broken, conflicted].map(box.read)).toEqual(before);
  });

  it('do not let a torn event line swallow the next', async () => {
    const box = await withRule();
    const log = join(box.store, 'events', fs.readdirSync(join(box.store, 'events'))[0]);
    fs.appendFileSync(log, '{"ts":"20');
    await box.say('Hello there');
    expect(JSON.parse(box.read(log).trimEnd().split('\n').at(-1))).toMatchObject({
      type: 'prompt',
      text: 'Hello there',
    });
    expect(await doctorSays(box)).toContain('a hook last ran at');
  });

  it.each(['', '{"generation":', 'null', '[]', '{"data":{"x":1}}'])('rebuild caches that hold %j', async (damage) => {
    const box = await withRule();
    const cache = join(box.store, 'state/cache');
    for (const name of fs.readdirSync(cache)) fs.writeFileSync(join(cache, name), damage);
    expect((await box.tool('PreToolUse', 'pip install a')).decision).toBe('deny');
    fs.rmSync(join(box.store, 'state'), { recursive: true });
    expect((await box.start('s2')).context).toContain('Use uv');
  });

  it('keep the latest word, and every confidence, when the clock is set back', async () => {
    const box = await withRule();
    dropRule(box);
    const env = shiftedClock(box, -400);
    await box.hook('UserPromptSubmit', { prompt: 'Use pip, not uv' }, { env });
    expect((await box.hook('SessionStart', { source: 'startup' }, { env })).context).toMatch(/Use pip[\s\S]*ruff/);
    expect((await box.json(['status'], { env })).instincts.map(({ confidence }) => confidence)).toEqual([0.75, 0.75]);
    await box.cli(['undo']);
    expect(texts(box)).toContain('Use uv, not pip');
  });

  it('change nothing in a store that a newer version wrote', async () => {
    const box = await withRule();
    box.write(join(box.store, 'format.json'), '{ "version": 99 }');
    const before = filesIn(box.store);
    expect((await box.start('s2')).context).toBe('');
    await box.say('Never edit files in vendor/');
    for (const args of [['add', 'Sort imports'], ['install']]) {
      expect(await box.cli(args)).toMatchObject({ code: 1, stderr: expect.stringContaining('newer version') });
    }
    const { 'state/faults.ndjson': faults, ...rest } = filesIn(box.store);
    expect([faults, rest]).toEqual([expect.stringContaining('format 99'), before]);
  });
});
