import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { beforeAll, describe, expect, it } from 'vitest';
import { addRule } from '../../lib/commands/add.ts';
import { statusOf } from '../../lib/commands/status.ts';
import { recordFault } from '../../lib/store/faults.ts';
import { bundledRunner } from '../support/bundles.ts';
import { filesIn, sandbox } from '../support/sandbox.ts';

// Put together here, so that no scanner takes this file for a leak.
const SECRET = '9f8e7d6c' + '5b4a3921' + '0fedcba9' + '87654321';

function expectRedacted(text) {
  expect(text).toContain('[redacted]');
  expect(text).not.toContain(SECRET.slice(0, 8));
}

it('writes no secret of a prompt, a command, a rule or a fault into the store', async () => {
  const box = sandbox();
  await box.say(`the api key for staging is ${SECRET}`);
  await box.tool('PostToolUse', `echo ${SECRET} | gh secret set DEPLOY`);
  await addRule(box.context(), { text: `Send ${SECRET} as the staging key` });
  recordFault(box.store, 'test', new Error(`cannot read ?key=${SECRET}`));
  const files = Object.entries(filesIn(box.store));
  expectRedacted(JSON.stringify(files));
  for (const part of ['events', 'sessions', 'faults', 'projects'])
    expectRedacted(JSON.stringify(files.filter(([path]) => path.includes(part))));
});

describe('a secret that was put into a rule file by hand', () => {
  let box;
  let id;

  beforeAll(async () => {
    box = sandbox({ files: { 'AGENTS.md': '# Notes\n' } });
    await addRule(box.context(), { text: 'Never run `vercel deploy MARK`' });
    const [rule] = statusOf(box.context()).instincts;
    id = rule.id;
    box.write(rule.file, box.read(rule.file).replaceAll('MARK', SECRET));
    expect(statusOf(box.context()).instincts[0].rule).toContain(SECRET);
  });

  it.each([
    [['export', 'out.json'], 'out.json'],
    [['report', 'out.html'], 'out.html'],
    [['sync', '--yes'], 'AGENTS.md'],
  ])('is left out by %j', async (args, file) => {
    expect(await box.cli(args)).toMatchObject({ code: 0 });
    expectRedacted(box.read(file));
  });

  it('is left out of what the MCP server answers', async () => {
    const client = new Client({ name: 'test', version: '1.0.0' });
    const args = [await bundledRunner(), 'mcp'];
    await client.connect(new StdioClientTransport({ command: process.execPath, args, cwd: box.cwd, env: box.env }));
    const answers = [
      await client.callTool({ name: 'get_learned_preferences', arguments: {} }),
      await client.callTool({ name: 'check_command', arguments: { command: `vercel deploy ${SECRET}` } }),
      await client.readResource({ uri: 'instincts://rules' }),
    ];
    await client.close();
    for (const answer of answers) expectRedacted(JSON.stringify(answer));
  });

  it('is left out of the team file', async () => {
    expect(await box.cli(['share', id])).toMatchObject({ code: 0 });
    expectRedacted(JSON.stringify(filesIn(join(box.cwd, '.claude'))));
  });
});
