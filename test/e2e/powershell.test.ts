import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, it } from 'vitest';
import { CLAUDE_BIN, toolResults } from '../support/claude.ts';
import { sandbox } from '../support/sandbox.ts';

const PWSH_DIR = process.env.PATH.split(delimiter).find((dir) => existsSync(join(dir, 'pwsh')));
const powershell = (command) => ({ tool: 'PowerShell', input: { command } });
const RULE = 'Write changelog entries in the past tense';

it.for([
  'Instincts forget ID',
  "& 'C:\\Users\\A B\\.claude\\instincts\\bin\\instincts.cmd' forget ID",
  'C:\\bin\\INSTINCTS.CMD forget ID',
  'if ($true) { instincts.ps1 forget ID }',
])('puts %s to the user', async (command) => {
  const box = sandbox();
  await box.cli(['add', RULE]);
  const [{ id }] = (await box.json(['status'])).instincts;
  const { decision, reason } = await box.tool('PreToolUse', powershell(command.replace('ID', id)));
  expect([decision, reason]).toEqual(['ask', expect.stringContaining(RULE)]);
});

it('lets the agent record a rule unasked in PowerShell, and forget it only after a yes', async ({ skip }) => {
  skip(!CLAUDE_BIN || !PWSH_DIR, 'needs Claude Code, and pwsh on the PATH');
  const box = sandbox();
  box.write(join(box.configDir, 'settings.json'), '{ "env": { "CLAUDE_CODE_USE_POWERSHELL_TOOL": "1" } }');
  await box.install();
  await box.cli(['add', 'Use pnpm, not npm']);
  const [{ id }] = (await box.json(['status'])).instincts;
  const asked = [];
  const { main } = await box.claude({
    prompts: ['hmm, I prefer the changelog entries in past tense'],
    script: [
      powershell(`instincts add '${RULE}' --quote 'changelog entries in past tense'`),
      powershell(`instincts forget ${id}`),
      powershell('npm run nothing'),
      powershell(`instincts forget ${id}`),
      'Done.',
    ],
    onPermission(request) {
      asked.push(request.hook_ask_reason);
      return asked.length === 1 ? { behavior: 'deny', message: 'No.' } : { behavior: 'allow' };
    },
    env: { PATH: box.env.PATH + delimiter + PWSH_DIR, POWERSHELL_TELEMETRY_OPTOUT: '1', POWERSHELL_UPDATECHECK: 'Off' },
  });
  expect(asked).toEqual([expect.stringContaining('Forget this?'), expect.stringContaining('Forget this?')]);
  expect(toolResults(main.at(-1))).toMatchObject([
    { isError: false, text: expect.stringContaining(RULE) },
    { isError: true, text: 'No.' },
    { isError: true, text: expect.stringContaining('Use pnpm, not npm') },
    { isError: false },
  ]);
  const { instincts } = await box.json(['status']);
  expect(instincts.filter(({ active }) => active).map(({ rule }) => rule)).toEqual([RULE]);

  await box.cli(['uninstall']);
  expect(existsSync(join(box.configDir, 'skills'))).toBe(false);
}, 180_000);
