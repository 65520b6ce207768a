import { existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import * as z from 'zod';
import { addRule } from '../../lib/commands/add.ts';
import { statusOf } from '../../lib/commands/status.ts';
import { toolResults } from '../support/claude.ts';
import { sandbox } from '../support/sandbox.ts';
import { REPO } from '../support/scratch.ts';

const RULE = 'Use pnpm, not npm';
const URI = 'instincts://rules';
const PROMPT = 'the fixtures here should stay under twenty lines, big ones make reviews painful';
const PROPOSAL = {
  rule: 'Keep fixtures under twenty lines',
  quote: 'should stay under twenty lines',
  failure_mode: 'Reviews become painful',
  why: 'A reviewer has to read every line',
};
const ANSWERS = {
  fires: 'The agent is about to paste a whole API response into a test',
  harm: 'A reviewer scrolls through 400 lines and misses the one that matters',
  consistent: true,
  conflicts: 'none',
};
const eventually = (check) => vi.waitFor(check, { timeout: 60_000, interval: 100 });

async function connect(box, options, listRoots) {
  const client = new Client({ name: 'test', version: '1.0.0' }, options);
  if (listRoots) client.setRequestHandler('roots/list', listRoots);
  const heard = { messages: [], updates: [] };
  client.setNotificationHandler('notifications/message', ({ params }) => void heard.messages.push(params.data));
  client.setNotificationHandler('notifications/resources/updated', ({ params }) => void heard.updates.push(params.uri));
  const args = [join(REPO, 'lib/cli/bin.js'), 'mcp'];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, cwd: box.cwd, env: box.env }));
  return { client, heard };
}

describe('the MCP server, through the official client', () => {
  let box;
  let client;
  let heard;
  const call = (name, args = {}) => client.callTool({ name, arguments: args });
  const ask = async (name, args) => {
    const result = await call(name, args);
    expect(result, result.content[0].text).toMatchObject({ isError: false });
    return result.structuredContent;
  };
  const stored = (words) => statusOf(box.context()).instincts.find(({ rule }) => rule.includes(words));

  beforeAll(async () => {
    box = sandbox({ files: { 'CLAUDE.md': '# Notes\n', 'README.md': '# App\n' } });
    await addRule(box.context(), { text: RULE });
    await addRule(box.context(), { text: 'Answer in British English', global: true });
    await addRule(box.context({ actor: 'agent' }), { text: 'Squash commits before merging' });
    ({ client, heard } = await connect(box));
  });
  afterAll(() => client.close());

  it('lists rules by category and confidence', async () => {
    const texts = async (args) => (await ask('get_learned_preferences', args)).preferences.map((it) => it.preference);
    expect((await texts()).sort()).toEqual(['Answer in British English', RULE]);
    expect(await texts({ category: 'js-pkg' })).toEqual([RULE]);
    expect(await texts({ category: 'Tool preferences' })).toEqual([RULE]);
    expect(await texts({ min_confidence: 0.9 })).toEqual([]);
    const all = await ask('get_learned_preferences', { min_confidence: 0 });
    expect(all.preferences.at(-1)).toMatchObject({ confidence: 0.3, badge: '🔴', active: false });
    expect(await ask('get_learned_preferences', { limit: 1 })).toMatchObject({ omitted: 1 });
  });

  it('suggests without writing, then writes only the rules that apply', async () => {
    const suggested = await ask('suggest_claudemd_update', { project_path: '.', min_confidence: 0.1 });
    expect(suggested.suggestions).toMatchObject([{ preference: RULE, action: 'add', recommended: true }]);
    await ask('update_claudemd', { file_path: './CLAUDE.md', min_confidence: 0.9 });
    expect(box.read('CLAUDE.md')).toBe('# Notes\n');
    await ask('update_claudemd', { file_path: './CLAUDE.md', project_path: box.cwd, min_confidence: 0.1 });
    await ask('update_claudemd', { file_path: '~/.claude/CLAUDE.md' });
    expect(box.read('CLAUDE.md').match(/^- .*/gm)).toEqual([`- 🟡 ${RULE}`]);
    expect(box.read(join(box.configDir, 'CLAUDE.md')).match(/^- .*/gm)).toEqual(['- 🟡 Answer in British English']);
  });

  it.each(['README.md', '../CLAUDE.md', '~/.bashrc', '.git/config', '~/.claude/settings.json'])(
    'refuses to write %s',
    async (file_path) => {
      const { isError, content } = await call('update_claudemd', { file_path });
      expect([isError, content[0].text]).toEqual([true, expect.stringContaining('is not an instruction file')]);
    },
  );

  it('refuses to follow a link out of the project', async () => {
    const outside = join(box.home, 'diary.md');
    symlinkSync(outside, join(box.cwd, 'AGENTS.md'));
    const { isError, content } = await call('update_claudemd', { file_path: 'AGENTS.md' });
    expect([isError, content[0].text, existsSync(outside)]).toEqual([true, expect.stringContaining('outside'), false]);
  });

  it('checks a command against the guards', async () => {
    const checked = await ask('check_command', { command: 'cd web && npm install' });
    expect(checked).toMatchObject({
      stopped: true,
      findings: [{ rule: RULE, advice: expect.stringContaining('pnpm') }],
    });
    expect(await ask('check_command', { command: 'pnpm install' })).toMatchObject({ stopped: false });
  });

  it('records a quoted rule in one call, stamps it if the gate has its answers, and tells the client', async () => {
    await client.subscribeResource({ uri: URI });
    await box.say(PROMPT);
    expect(await ask('record_rule', PROPOSAL)).toMatchObject({ result: 'created' });
    expect(stored('twenty lines')).toMatchObject({ active: true, approved: false });
    await ask('record_rule', { ...PROPOSAL, ...ANSWERS });
    expect(stored('twenty lines')).toMatchObject({ active: true, approved: true });
    await eventually(() => expect(heard.updates).toContain(URI));
    expect(heard.messages).toMatchObject([{ event: 'promoted', rule: PROPOSAL.rule, to: 'memory' }]);
  });

  it('takes guards with the rule, and shows their shape', async () => {
    const { inputSchema } = (await client.listTools()).tools.find(({ name }) => name === 'record_rule');
    const guards = [
      { on: ['run'], forbid: [{ command: ['terraform apply'] }], wrong: ['terraform apply -input=false'] },
    ];
    const input = { rule: 'Never run terraform apply', quote: 'terraform apply is off limits', guards };
    const shown = z.fromJSONSchema(inputSchema);
    expect(shown.safeParse(input).success).toBe(true);
    expect(shown.safeParse({ ...input, guards: [{ on: ['run'], forbid: [{ comand: ['x'] }] }] }).success).toBe(false);

    await box.say('from now on terraform apply is off limits for you, it scares me');
    const refused = await call('record_rule', { ...input, guards: [{ ...guards[0], wrong: 'terraform plan' }] });
    expect([refused.isError, refused.content[0].text]).toEqual([true, expect.stringContaining('terraform plan')]);
    expect(await ask('record_rule', input)).toMatchObject({ rule: { active: true }, trial: { stopped: 0 } });
    expect(await ask('check_command', { command: 'terraform apply' })).toMatchObject({ stopped: true });
  });

  it('keeps a rule with an invented quote waiting, and drops one that the gate rejects', async () => {
    const invented = { ...PROPOSAL, ...ANSWERS, rule: 'Always deploy on Fridays', quote: 'deploy on Fridays' };
    expect(await ask('record_rule', invented)).toMatchObject({ result: 'waiting' });
    expect(stored('Fridays')).toMatchObject({ active: false, confidence: 0.3 });
    expect(await ask('record_rule', { ...invented, rule: 'Write good code' })).toMatchObject({ result: 'skipped' });
    expect(stored('good code')).toBeUndefined();
  });

  it('leaves it to the user to make a rule hold in every project', async () => {
    await box.say('changelog entries should always be written in the past tense, it reads better');
    const input = { rule: 'Write changelog entries in the past tense', quote: 'written in the past tense' };
    expect(await ask('record_rule', { ...input, global: true })).toMatchObject({
      reason: expect.stringContaining('every project'),
    });
  });

  it('announces a promotion that another process made', async () => {
    const { id } = stored('Squash');
    await box.cli(['confirm', id]);
    // The changes of earlier tests may be announced in the same poll.
    const promoted = expect.objectContaining({ event: 'promoted', id, confidence: 0.8 });
    await eventually(() => expect(heard.messages).toContainEqual(promoted));
  });

  it('serves the rules in force as a resource', async () => {
    expect((await client.listResources()).resources).toMatchObject([{ uri: URI }]);
    const [{ text }] = (await client.readResource({ uri: URI })).contents;
    expect(text).toContain(RULE);
    expect(text).not.toContain('Fridays');
  });

  it.each([
    ['get_learned_preferences', { min_confidence: 70 }, 'min_confidence'],
    ['get_learned_preferences', { minConfidence: 0.9 }, 'minConfidence'],
    ['suggest_claudemd_update', { project_path: 'nowhere' }, 'is not a folder'],
    ['update_claudemd', { file_path: 7 }, 'file_path'],
    ['record_rule', {}, 'rule'],
    ['record_rule', { ...PROPOSAL, rule: 'x'.repeat(5000) }, 'rule'],
    ['check_command', { command: ' ' }, 'command'],
  ])('answers bad arguments to %s with an error that names the cause', async (name, args, cause) => {
    const { isError, content } = await call(name, args);
    expect([isError, content[0].text]).toEqual([true, expect.stringContaining(cause)]);
  });

  it('tells a client of the newer protocol that the resource has changed', async () => {
    const modern = await connect(box, { versionNegotiation: { mode: 'auto' } });
    try {
      expect(modern.client.getProtocolEra()).toBe('modern');
      await modern.client.listen({ resourceSubscriptions: [URI] });
      await addRule(box.context(), { text: 'Prefer named exports' });
      await eventually(() => expect(modern.heard.updates).toEqual([URI]));
    } finally {
      await modern.client.close();
    }
  });

  it('accepts the argument that Gemini adds to every call, and does not list it', async () => {
    const { tools } = await client.listTools();
    expect(JSON.stringify(tools)).not.toContain('wait_for_previous');
    const inputs = { check_command: { command: 'ls' }, record_rule: { rule: RULE } };
    for (const { name } of tools) await ask(name, { ...inputs[name], wait_for_previous: true });
  });

  it.each([
    ['older', {}],
    ['newer', { versionNegotiation: { mode: 'auto' } }],
  ])('follows the roots of a client of the %s protocol that started it elsewhere', async (_, options) => {
    const other = sandbox({ name: 'other app' });
    let folders = [join(box.home, 'gone'), join(box.cwd, 'README.md'), box.cwd];
    const listRoots = () => ({ roots: folders.map((folder) => ({ uri: pathToFileURL(folder).href })) });
    const far = await connect({ ...box, cwd: other.cwd }, { ...options, capabilities: { roots: {} } }, listRoots);
    const stopsNpm = async () =>
      (await far.client.callTool({ name: 'check_command', arguments: { command: 'npm ci' } })).structuredContent
        .stopped;
    try {
      expect((await far.client.readResource({ uri: URI })).contents[0].text).toContain(RULE);
      expect(await stopsNpm()).toBe(true);
      // It stays where it was started, once that is one of the roots.
      folders = [box.cwd, other.cwd];
      expect(await stopsNpm()).toBe(false);
    } finally {
      await far.client.close();
    }
  });

  it('stays where it was started when the client fails to give its roots', async () => {
    const failing = await connect(box, { capabilities: { roots: {} } }, () => Promise.reject(new Error('No window')));
    const result = await failing.client.callTool({ name: 'check_command', arguments: { command: 'npm ci' } });
    await failing.client.close();
    expect(result.structuredContent.stopped).toBe(true);
  });

  it('exits when the client hangs up', async () => {
    expect(await box.cli(['mcp'])).toMatchObject({ code: 0, stdout: '', stderr: '' });
  });
});

describe('the MCP server in real Claude Code', () => {
  it('is there after install --mcp, asks only before writing a file, and is gone after uninstall', async () => {
    const box = sandbox();
    await box.install('--mcp');
    await addRule(box.context(), { text: RULE });
    const calls = {
      record_rule: { ...PROPOSAL, ...ANSWERS },
      get_learned_preferences: {},
      check_command: { command: 'npm install' },
      suggest_claudemd_update: {},
      update_claudemd: { file_path: 'CLAUDE.md' },
    };
    const uses = Object.entries(calls).map(([name, input]) => ({ tool: `mcp__instincts__${name}`, input }));
    const asked = [];
    const { main } = await box.claude({
      prompts: [PROMPT],
      script: [{ tool: 'ToolSearch', input: { query: `select:${uses.map(({ tool }) => tool)}` } }, ...uses],
      onPermission: ({ tool_name }) => asked.push(tool_name) && { behavior: 'allow' },
    });
    const results = toolResults(main.at(-1)).slice(1);
    expect(results.map(({ isError, text }) => isError && text)).toEqual([false, false, false, false, false]);
    expect(results[1].text).toContain(PROPOSAL.rule);
    expect(results[2].text).toContain('"stopped":true');
    expect(asked).toEqual(['mcp__instincts__update_claudemd']);
    expect(box.read('CLAUDE.md')).toContain(PROPOSAL.rule);

    await box.cli(['uninstall']);
    expect(JSON.parse(box.read(join(box.configDir, '.claude.json'))).mcpServers).toBeUndefined();
  });
});
