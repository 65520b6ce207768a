import { utimesSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { sessionSignals } from '../../lib/session/signals/session.ts';
import { filesIn, sandbox } from '../support/sandbox.ts';
import { transcript } from '../support/transcript.ts';

const PNPM = 'From now on, always use pnpm instead of npm';
const signals = (box, session = 's1') => sessionSignals(box.context({ session }));

describe('a refusal', () => {
  /** A session whose first prompt the hook has heard. `fire` saves the transcript and runs a hook. */
  async function begin(box, session = 's1') {
    await box.say('set it up', session);
    const built = transcript({ cwd: box.cwd, session, at: new Date() }).user('set it up');
    const fire = (event, fields) =>
      box.hook(event, { session_id: session, transcript_path: built.save(box.configDir), ...fields });
    return { built, fire };
  }

  it('has its feedback learned by the next hook, and by no later one', async () => {
    const box = sandbox();
    const { built, fire } = await begin(box);
    built.refuse('npm install', PNPM);
    const stop = await fire('Stop');
    expect([stop.notice, stop.context]).toEqual([expect.stringContaining('Instincts learned'), '']);
    built.refuse('rm -rf build');
    expect((await fire('UserPromptSubmit', { prompt: 'go on' })).notice).toBe('');
    expect(signals(box).map(({ count, examples }) => [count, ...examples])).toEqual([
      [1, `npm install The user said: ${PNPM}`],
      [1, 'rm -rf build'],
    ]);
  });

  it('can ask for the very call that a guard would stop', async () => {
    const box = sandbox();
    await box.say('Never commit unless I ask.', 'earlier');
    const { built, fire } = await begin(box);
    const commit = { tool_name: 'Bash', tool_input: { command: 'git commit -m x' } };
    built.refuse('make', 'commit this first');
    expect((await fire('PreToolUse', commit)).decision).toBeUndefined();
    await fire('PostToolUse', commit);
    await box.say('now fix the typo');
    expect((await fire('PreToolUse', commit)).decision).toBe('deny');
  });

  it('teaches nothing from before the session was resumed, or from a pause', async () => {
    const box = sandbox();
    const old = transcript({ cwd: box.cwd, session: 'old' }).refuse('npm install', PNPM).save(box.configDir);
    expect((await box.say('go on', 'old', { transcript_path: old })).notice).toBe('');
    const { built, fire } = await begin(box);
    await box.cli(['pause']);
    built.refuse('npm install', PNPM).records.at(-1).timestamp = new Date().toISOString();
    await fire('Stop');
    await box.cli(['resume']);
    built.refuse('git push').records.at(-1).timestamp = new Date().toISOString();
    await fire('Stop');
    expect((await box.json(['status'])).instincts).toEqual([]);
    expect(signals(box)).toMatchObject([{ examples: ['git push'] }]);
  });

  it('becomes significant when it is made in a third session', async () => {
    const box = sandbox();
    for (const session of ['a', 'b', 'c']) {
      const { built, fire } = await begin(box, session);
      built.refuse(`cd web && git push origin ${session}`);
      await fire('Stop');
    }
    expect(signals(box, 'c')).toMatchObject([{ kind: 'refusal', count: 1, total: 3, significance: 0.6 }]);
  });
});

describe("a change to a file after the agent's edit", () => {
  const WROTE = 'var zebra = sum(a, b);\n';

  /** The agent writes a.ts and ends its turn; `act` changes the file `seconds` later; the user prompts again. */
  async function afterEdit(act, seconds = 30) {
    const box = sandbox({ files: { 'a.ts': 'old\n' } });
    const input = { file_path: box.write('a.ts', WROTE), content: WROTE };
    const built = transcript({ cwd: box.cwd, session: 's1', at: new Date() }).call('Write', input).agent('Done.');
    await box.tool('PostToolUse', { tool: 'Write', input });
    act(box);
    const changed = new Date(Date.now() + seconds * 1000);
    utimesSync(input.file_path, changed, changed);
    await box.say('go on', 's1', { transcript_path: built.save(box.configDir) });
    return box;
  }
  const revise = (box) => box.write('a.ts', 'const zebra = sum(a, b);\n');

  it('is kept once, and shown with its lines, which the store does not hold', async () => {
    const box = await afterEdit(revise);
    expect(JSON.stringify(filesIn(box.store))).toContain('re-edit');
    expect(signals(box)).toMatchObject([
      { kind: 're-edit', total: 1, examples: ['a.ts: "var zebra = sum(a, b);" became "const zebra = sum(a, b);"'] },
    ]);
    expect(JSON.stringify(filesIn(box.store))).not.toContain('zebra');
  });

  it.each([
    ['after more than two minutes', revise, 125],
    ['by a formatter', (box) => box.write('a.ts', 'var zebra = sum(\n  a,\n  b,\n)\n')],
    ['by git', (box) => box.git('restore', 'a.ts')],
  ])('is no signal %s', async (_, act, seconds) => {
    expect(signals(await afterEdit(act, seconds))).toEqual([]);
  });
});
