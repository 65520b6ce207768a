// What code cannot check goes to the user as one question, and only their yes makes it theirs.
import { describe, expect, it } from 'vitest';
import { sandbox } from '../support/sandbox.ts';
import { agentRuns } from '../support/scenario.ts';
import { transcript } from '../support/transcript.ts';

const active = async (box) =>
  (await box.json(['status'])).instincts.flatMap(({ active, rule }) => (active ? rule : []));
const decisionOn = async (box, command) => {
  await box.start('later');
  await box.say('Carry on with the ticket.', 'later');
  return (await box.tool('PreToolUse', command, 'later')).decision;
};
const forbidding = (command, more = {}) => JSON.stringify({ on: 'run', forbid: { command }, ...more });
const FLAG = 'Never pass --no-verify to git commit';
const addFlag = ['add', FLAG, '--quote', 'dont use that flag'];

async function after(prompt) {
  const box = sandbox();
  await box.start();
  await box.say(prompt);
  return box;
}

describe('a quote that bears the rule out', () => {
  it.each([
    ['you did it again, i told you to run the tests first', 'Run the tests before committing', 'run the tests first'],
    ['how many times do I have to say it: no console.log', 'Never add console.log', 'no console log'],
    ['no, stop editing the generated files', 'Never edit generated files', 'stop editing the generated files'],
    ['you keep using var. use const', 'Use const, not var', 'use const'],
  ])('needs no question after "%s"', async (prompt, rule, quote) => {
    const box = await after(prompt);
    const { asked, notice } = await agentRuns(box, ['add', rule, '--quote', quote]);
    expect(asked).toBe('');
    expect(notice).toContain(rule);
    expect(await active(box)).toEqual([rule]);
  });

  it('is not enough when the words only set a task', async () => {
    const box = await after('run the deploy script');
    const args = ['add', 'Always run the deploy script', '--quote', 'run the deploy script'];
    expect((await agentRuns(box, args, { answer: 'no' })).asked).toContain('deploy script');
    expect(await active(box)).toEqual([]);
  });
});

describe('the question', () => {
  it('shows the rule and what it stops, and a yes can be undone', async () => {
    const box = await after("don't use that flag");
    const { asked, told, notice } = await agentRuns(box, addFlag);
    expect(asked).toMatch(/this project\?\n"Never pass --no-verify to git commit"\nIt stops .*--no-verify/);
    expect(told).toContain('now applies');
    expect(told).not.toContain('instincts confirm');
    expect(await decisionOn(box, 'git commit --no-verify -m x')).toBe('deny');
    await box.cli(['undo', /undo (\S+)/.exec(notice)[1]]);
    expect(await active(box)).toEqual([]);
  });

  it('is mentioned once at the next start if it got no yes', async () => {
    const box = await after("don't use that flag");
    await agentRuns(box, addFlag, { answer: 'no' });
    expect(await active(box)).toEqual([]);
    const { notice } = await box.start('s2');
    expect(notice).toContain(FLAG);
    expect((await box.start('s3')).notice).toBe('');
    await box.cli(['confirm', /confirm (\S+)/.exec(notice)[1]]);
    expect(await active(box)).toEqual([FLAG]);
  });

  it('takes no yes from another call, or from one that was edited', async () => {
    const box = await after("don't use that flag");
    const command = `instincts add '${FLAG}'`;
    await box.tool('PreToolUse', command, 's1', { tool_use_id: 'asked' });
    await box.tool('PostToolUse', command, 's1', { tool_use_id: 'other' });
    await box.tool('PostToolUse', "instincts add 'Never run the tests'", 's1', { tool_use_id: 'asked' });
    expect(await active(box)).toEqual([]);
  });

  it('is asked for the MCP tool too', async () => {
    const box = await after("don't use that flag");
    const call = { tool: 'mcp__instincts__record_rule', input: { rule: FLAG, quote: 'dont use that flag' } };
    expect((await box.tool('PreToolUse', call, 's1', { tool_use_id: 'm' })).reason).toContain(FLAG);
    await box.tool('PostToolUse', call, 's1', { tool_use_id: 'm' });
    expect(await active(box)).toEqual([FLAG]);
  });

  it('names the rule that a seeming opposite would replace', async () => {
    const box = await after('Always use pnpm instead of npm.');
    const args = ['add', 'Use npm, not pnpm', '--quote', 'use pnpm instead'];
    expect((await agentRuns(box, args, { answer: 'no' })).asked).toContain('It replaces "Always use pnpm');
    expect(await decisionOn(box, 'npm install')).toBe('deny');
    await agentRuns(box, args);
    expect(await active(box)).toEqual(['Use npm, not pnpm']);
  });

  it('is asked before a rule holds in every project', async () => {
    const box = await after('Always use pnpm instead of npm.');
    const args = ['add', 'Use pnpm, not npm', '--global', '--quote', 'use pnpm instead'];
    expect((await agentRuns(box, args)).asked).toContain('every project');
    expect((await box.json(['status'])).instincts).toMatchObject([{ scope: 'global', active: true }]);
  });

  it.each(['echo "instincts add x"', 'instincts add --help', "instincts add 'No mocks' --guard '{'"])(
    'is not asked about %s',
    async (command) => expect((await sandbox().tool('PreToolUse', command)).decision).toBeUndefined(),
  );
});

describe('a guard from the agent', () => {
  const add = (guard) => [
    'add',
    'Never touch the cluster with kubectl',
    '--quote',
    'never touch the cluster',
    '--guard',
    guard,
  ];
  const said = 'never touch the cluster with kubectl';

  it('that has nothing to do with the rule needs a yes', async () => {
    const box = await after(said);
    expect((await agentRuns(box, add(forbidding('git push')), { answer: 'no' })).asked).toContain('git push');
    expect(await decisionOn(box, 'git push')).toBeUndefined();
  });

  it('that would have stopped much ordinary work needs a yes', async () => {
    const box = await after(said);
    for (const hours of [1, 2, 3, 4]) {
      const past = transcript({ cwd: box.cwd, at: new Date(Date.now() - hours * 3_600_000) }).user('Fix the bug');
      for (let n = 0; n < 15; n++) past.run(`kubectl get pod p${hours}-${n}`);
      past.save(box.configDir);
    }
    const { asked, told } = await agentRuns(box, add(forbidding('kubectl get')));
    expect(asked).toContain('would have stopped 60 of 60');
    expect(told).toContain('kubectl get pod');
  });

  it('can be narrowed at once, but not after the user has spoken again', async () => {
    const box = await after('we never change the cluster by hand, so keep kubectl away from it');
    const args = (guard) => [
      'add',
      'Never change the cluster with kubectl',
      '--quote',
      'never change the cluster',
      '--guard',
      guard,
    ];
    expect((await agentRuns(box, args(forbidding('kubectl')))).asked).toBe('');
    expect((await agentRuns(box, args(forbidding(['kubectl apply', 'kubectl delete'])))).asked).toBe('');
    expect(await decisionOn(box, 'kubectl get pods')).toBeUndefined();
    const less = args(forbidding('kubectl apply', { right: ['kubectl delete pod a'] }));
    expect((await agentRuns(box, less, { answer: 'no' })).asked).not.toBe('');
    expect(await decisionOn(box, 'kubectl delete pod a')).toBe('deny');
    await agentRuns(box, less);
    expect(await decisionOn(box, 'kubectl delete pod b')).toBeUndefined();
  });
});

describe("the agent's wording", () => {
  it('replaces what the hook kept, and its own earlier wording', async () => {
    const box = await after('Always use pnpm instead of npm.');
    for (const rule of ['Use pnpm, not npm', 'Use pnpm rather than npm']) {
      const { asked, told } = await agentRuns(box, ['add', rule, '--quote', 'use pnpm instead']);
      expect([asked, told]).toEqual(['', expect.stringContaining('Refined')]);
      expect(await active(box)).toEqual([rule]);
    }
  });

  it('needs a yes to stop less', async () => {
    const box = await after('Never use npm.');
    const args = ['add', 'Never use npm in apps/web', '--quote', 'never use npm'];
    expect((await agentRuns(box, args, { answer: 'no' })).asked).toContain('It replaces "Never use npm');
    expect(await decisionOn(box, 'npm install')).toBe('deny');
    await agentRuns(box, args);
    expect(await active(box)).toEqual(['Never use npm in apps/web']);
  });
});

it.each(["don't use that flag", 'how many times do I have to say it: no shortcuts'])(
  'nudges again when the user repeats "%s"',
  async (prompt) => expect((await (await after(prompt)).say(prompt)).context).toContain('instincts'),
);
