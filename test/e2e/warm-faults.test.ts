import fc from 'fast-check';
import { expect, it } from 'vitest';
import { statusOf } from '../../lib/commands/status.ts';
import { startServer } from '../support/hook-server.ts';
import { countChanges, sabotaged } from '../support/sabotage.ts';
import { sandbox } from '../support/sandbox.ts';

const POINTS = 5;
const PROPOSAL = { rule: 'Keep fixtures under twenty lines', quote: 'should stay under twenty lines' };

/** The user has stated rules, said another in passing, and asked for a commit, which one of them otherwise stops. */
async function prepare() {
  const box = sandbox({ branch: 'feature/x' });
  await box.start();
  await box.say('Always use pnpm instead of npm');
  await box.say('Never commit unless I ask');
  expect((await box.tool('PreToolUse', 'git commit -m Start')).decision).toBeDefined();
  await box.say('the fixtures here should stay under twenty lines, big ones make reviews painful');
  await box.say('Fix the parser and commit it');
  return box;
}

const record = (box) => box.server.request('tools/call', { name: 'record_rule', arguments: PROPOSAL });

/** A turn of the agent's, answered by a server with this environment. */
async function work(box, env, onRecorded) {
  box.server = await startServer(box, { env });
  await box.tool('PreToolUse', 'npm ci');
  await box.tool('PostToolUse', 'pnpm install');
  const result = await record(box);
  onRecorded?.(result);
  await box.tool('PreToolUse', 'pnpm test');
  await box.tool('PostToolUseFailure', 'pnpm test');
  await box.hook('Stop', { last_assistant_message: 'Done.' });
  await box.server.stop();
}

const activeRules = (box) => statusOf(box.context()).instincts.flatMap(({ rule, active }) => (active ? rule : []));

it('a server that is killed at a random write loses no rule and no request, and its successor carries on', async () => {
  const first = await prepare();
  const count = await countChanges(first, (env) => work(first, env));
  const outcomes = new Set();
  // One seeded point in each stretch of the turn, so that they cannot all fall before the rule is recorded.
  for (const [stretch, part] of fc.sample(fc.noBias(fc.nat(99)), POINTS).entries()) {
    const at = 1 + Math.floor(((stretch + part / 100) * count) / POINTS);
    const box = await prepare();
    let wasAnswered = false;
    const doomed = work(box, sabotaged(box, 'kill', at), () => {
      wasAnswered = true;
    });
    await expect(doomed, `write ${at} of ${count}`).rejects.toThrow('the server died');
    if (wasAnswered) expect(activeRules(box)).toContain(PROPOSAL.rule);
    outcomes.add(wasAnswered);

    box.server = await startServer(box);
    try {
      const stops = [];
      for (const command of ['npm install left-pad', 'git commit -m Fix'])
        stops.push(Boolean((await box.tool('PreToolUse', command)).decision));
      expect(stops, `write ${at} of ${count}`).toEqual([true, false]);
      expect(await record(box)).toMatchObject({ isError: false });
    } finally {
      await box.server.stop();
    }
    expect(activeRules(box).sort()).toEqual([
      expect.stringContaining('pnpm'),
      PROPOSAL.rule,
      expect.stringContaining('commit'),
    ]);
    expect(statusOf(box.context(), { all: true }).problems).toEqual([]);
  }
  expect(outcomes.size).toBe(2);
});
