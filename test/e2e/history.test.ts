import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { sessionSignals } from '../../lib/session/signals/session.ts';
import { textOf } from '../support/claude.ts';
import { sandbox } from '../support/sandbox.ts';

const bash = (command) => ({ tool: 'Bash', input: { command } });

it('backfills a rule from a session of the real host that ran before the installation', async () => {
  const box = sandbox();
  const prompts = ['Save my work', 'Never commit to main.'];
  const script = [bash('git commit --allow-empty -m work'), 'Saved.', 'Understood.'];
  await box.claude({ prompts, script, onPermission: () => ({ behavior: 'allow' }) });
  await box.install();

  const { found } = await box.json(['backfill', '--yes']);
  expect(found).toMatchObject([{ rule: 'Never commit to main.', replay: { chances: 1, stopped: 1 } }]);
  const next = await box.claude({ prompts: ['Always use pnpm instead of npm.'] });
  expect(textOf(next.main[0])).toContain('Never commit to main.');
  expect(await box.json(['backfill'])).toMatchObject({ found: [], passedOver: { known: 2 } });
});

it("learns from feedback typed while refusing a call in the real host, and notices the user's re-edit", async () => {
  const box = sandbox();
  await box.install();
  const write = { tool: 'Write', input: { file_path: `${box.cwd}/a.js`, content: 'var total = 1;\n' } };
  const feedback = 'No. From now on, always use pnpm instead of npm.';
  const revise = async () => {
    await sleep(200);
    box.write('a.js', 'const total = 1;\n');
    return 'Thanks';
  };
  const run = await box.claude({
    prompts: ['Set it up', revise],
    script: [bash('npm install --offline'), write, 'Done.', 'Welcome.'],
    extraArgs: ['--permission-mode', 'default'],
    onPermission: ({ tool_name }) =>
      tool_name === 'Bash' ? { behavior: 'deny', message: feedback } : { behavior: 'allow' },
  });

  expect(run.notices.filter((notice) => notice.includes('Instincts learned'))).toHaveLength(1);
  expect((await box.json(['status'])).instincts).toMatchObject([{ active: true, confidence: 0.75 }]);
  expect(sessionSignals(box.context({ session: run.sessionId })).map(({ examples }) => examples[0])).toEqual([
    `npm install --offline The user said: ${feedback}`,
    'a.js: "var total = 1;" became "const total = 1;"',
  ]);
  expect(await box.json(['backfill'])).toMatchObject({ found: [], passedOver: { known: 1 } });
});
