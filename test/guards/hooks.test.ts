// The bundled hooks, as processes.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { changeGuard } from '../../lib/commands/guard.ts';
import { readFaults } from '../../lib/store/faults.ts';
import { stateRules } from '../support/many-rules.ts';
import { filesIn, sandbox } from '../support/sandbox.ts';
import { calls, RULES } from './arbitraries.ts';
import { callOf, readCases } from './cases.ts';

const decisionOn = async (box, call, session) => (await box.tool('PreToolUse', call, session)).decision;

async function boxWith(rules, options) {
  const box = sandbox(options);
  return { box, rules: await stateRules(box.context(), rules) };
}

test.each(readCases('guards'))(
  'by the hooks alone: $say',
  async ({ say, files, branch = 'feature/cart', before = [], stop, pass }) => {
    const box = sandbox({ files, branch });
    expect((await box.say(say, 'first')).notice).toContain('Enforced');
    for (const call of before) await box.tool('PostToolUse', callOf(call, box.cwd), 'later');
    const decisionsOn = (list) => Promise.all(list.map((call) => decisionOn(box, callOf(call, box.cwd), 'later')));

    expect(await decisionsOn(pass)).toEqual(pass.map(() => undefined));
    expect(await decisionsOn(stop)).toEqual(stop.map(() => expect.stringMatching(/^(?:deny|ask)$/)));
  },
);

describe('the hook never allows, fails or hangs', () => {
  const faultsIn = (box) => Object.keys(filesIn(box.store)).filter((path) => path.includes('fault'));

  test('on any call', async () => {
    const { box } = await boxWith(RULES);
    const decisions = new Set();
    await fc.assert(
      fc.asyncProperty(calls, async (call) => {
        const { decision, stdout } = await box.tool('PreToolUse', call);
        expect([undefined, 'deny', 'ask']).toContain(decision);
        expect(stdout).not.toContain('updatedInput');
        decisions.add(decision);
      }),
      { seed: 1, numRuns: 60, examples: [[{ tool: 'Bash', input: { command: 'npm ci' } }]] },
    );
    expect(decisions).toContain('deny');
    expect(faultsIn(box)).toEqual([]);
  });

  test('on a command nested deeper than the stack, or longer than the limit', async () => {
    const { box } = await boxWith(RULES);
    for (const tail of ['$('.repeat(50_000), '('.repeat(50_000), 'a | '.repeat(50_000), 'x'.repeat(3_000_000)]) {
      expect([undefined, 'deny', 'ask']).toContain(await decisionOn(box, `npm ci\n${tail}`));
    }
    expect(readFaults(box.store).map(({ where }) => where)).toEqual(expect.arrayContaining(['guard']));
    expect(readFaults(box.store).filter(({ where }) => where !== 'guard')).toEqual([]);
  });

  test("on a user's catastrophic regex, which costs the other guards nothing", async () => {
    const { box, rules } = await boxWith(['Keep it short', 'Never use npm']);
    const set = { kind: 'command', regex: '(a+)+$', wrong: 'aaa', right: 'b' };
    await changeGuard(box.context(), rules[0].id, { set });
    expect(await decisionOn(box, `${'a'.repeat(60)}!`)).toBeUndefined();
    expect(await decisionOn(box, `${'a'.repeat(60)}!; npm ci`)).toBe('deny');
  });
});

test('each outcome counts once a session, and the second exception brings an offer', async () => {
  const { box } = await boxWith(['Use pnpm, never npm']);
  const notices = [];
  for (const session of ['one', 'two']) {
    for (const call of ['ls', 'pnpm i', 'pnpm i', 'npm ci', 'npm ci']) await decisionOn(box, call, session);
    await box.say('run npm publish', session);
    notices.push((await box.tool('PreToolUse', 'npm publish', session)).notice);
  }
  const [rule] = (await box.json(['status'])).instincts;
  expect(rule).toMatchObject({ confidence: 0.75, outcomes: { followed: 2, stopped: 2, excepted: 2 } });
  expect(notices).toEqual(['', expect.stringContaining(`instincts guard ${rule.id} --except 'npm publish'`)]);
});

test('a correction guards its own session and no other', async () => {
  const box = sandbox();
  await box.say("no, don't commit TODO.md", 'own');
  expect(await decisionOn(box, 'git add TODO.md', 'own')).toBe('deny');
  expect(await decisionOn(box, 'git add TODO.md', 'other')).toBeUndefined();
});

test('`check` explains a verdict, and `guard` narrows, replaces and removes', async () => {
  const { box, rules } = await boxWith(['Use pnpm, never npm']);
  const guard = (...args) => box.cli(['guard', rules[0].id, ...args]);
  const verdicts = (...lines) => Promise.all(lines.map(async (line) => (await box.json(['check', line])).verdict));

  expect(await box.cli(['check', 'npm publish'])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('It runs `npm`. Use `pnpm` instead.'),
  });
  await guard('--except', 'npm publish');
  expect(await verdicts('npm publish', 'npm ci')).toEqual(['pass', 'deny']);
  expect(await guard('--set', '{"kind":"command","commands":["a"],"wrong":"b","right":"c"}')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('does not stop its wrong example'),
  });
  await guard('--from', 'never use yarn');
  expect(await verdicts('npm ci', 'yarn')).toEqual(['pass', 'deny']);
  await guard('--remove');
  expect(await verdicts('yarn')).toEqual(['pass']);
});
