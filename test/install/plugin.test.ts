// The plugin's manifests follow from the package's. To write them again: npx vitest run -u test/install/plugin.test.ts
import { cpSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { answerHook } from '../../lib/hosts/claude-code/answer.ts';
import { answerHookCall } from '../../lib/hosts/claude-code/hook-call.ts';
import { HOOKS, PLUGIN_TOOL, WARM_EVENTS, warmHook } from '../../lib/hosts/claude-code/hook-table.ts';
import { PRE_TOOL_USE, SESSION_START, USER_PROMPT_SUBMIT } from '../../lib/hosts/claude-code/payload.ts';
import { DOUBLED_EVENTS } from '../../lib/hosts/claude-code/plugin.ts';
import { withOurHooks } from '../../lib/hosts/claude-code/setup/edit-settings.ts';
import { handle } from '../../lib/session/handle.ts';
import { run, sandbox } from '../support/sandbox.ts';
import { REPO } from '../support/scratch.ts';

const PLUGIN = join(REPO, 'plugin');
const ROOT = `\${CLAUDE_PLUGIN_ROOT}`;
const read = (name) => JSON.parse(readFileSync(join(REPO, name), 'utf8'));
const expectFile = (name, value) =>
  expect(`${JSON.stringify(value, null, 2)}\n`).toMatchFileSnapshot(join(PLUGIN, name));

describe("the plugin's files", () => {
  const { devDependencies: _dev, scripts: _scripts, ...manifest } = read('package.json');

  it("have the package's version and production dependencies, and name no registry", async () => {
    const lock = read('package-lock.json');
    const packages = Object.entries(lock.packages)
      .filter(([, { dev }]) => !dev)
      .map(([path, { devDependencies: _, resolved: __, ...entry }]) => [path, entry]);
    await expectFile('package.json', manifest);
    await expectFile('package-lock.json', { ...lock, packages: Object.fromEntries(packages) });
    await expectFile('.claude-plugin/plugin.json', {
      name: 'instincts',
      version: manifest.version,
      description: manifest.description,
      author: { name: 'Instincts' },
      license: manifest.license,
      hooks: './hooks.json',
      skills: './source/skills',
      mcpServers: {
        instincts: { command: 'sh', args: [`${ROOT}/bin/instincts`, 'mcp'] },
      },
    });
  });

  it('have every hook of the installer', async () => {
    const start = (args, more) => ({ type: 'command', command: `sh "${ROOT}/start.sh" ${args}`, ...more });
    const hooks = HOOKS.map(({ event, script, matcher, timeout }) => {
      // The first script to run builds the bundles.
      const own = start(`hooks ${script}`, { timeout: 3 * timeout });
      const main = WARM_EVENTS.includes(event) ? warmHook(event, 'plugin:instincts:instincts') : own;
      const shells = DOUBLED_EVENTS.includes(event) ? ['Bash', 'PowerShell'] : [];
      const doubled = shells.map((shell) => ({ matcher: shell, hooks: [{ ...own, if: `${shell}(*instincts*)` }] }));
      return [event, [{ matcher, hooks: [main] }, ...doubled]];
    });
    await expectFile('hooks.json', { hooks: Object.fromEntries(hooks) });
  });
});

describe("the plugin's hooks", () => {
  function plugin() {
    const box = sandbox();
    const where = { env: { ...box.env, CLAUDE_PLUGIN_ROOT: PLUGIN }, platform: 'linux', claimedNotices: new Set() };
    const payload = (fields) => ({ session_id: 's1', cwd: box.cwd, hook_event_name: 'PreToolUse', ...fields });
    const script = (hook, fields) => answerHook(hook, payload(fields), handle, { ...where, binDir: box.home });
    const server = (fields) => answerHookCall(payload(fields), where);
    return { box, script, server };
  }
  const decision = (output) => output?.hookSpecificOutput?.permissionDecision;
  const bash = (command, id = 't1') => ({ tool_name: 'Bash', tool_input: { command }, tool_use_id: id });

  it('say what to try in the first session only', async () => {
    const { script } = plugin();
    expect((await script(SESSION_START)).systemMessage).toMatch(/^Instincts is ready\. Try .*$/);
    expect((await script(SESSION_START)).systemMessage).toBeUndefined();
  });

  it('send the agent to the tool that needs no permission', async () => {
    const { hookSpecificOutput } = await plugin().script(USER_PROMPT_SUBMIT, { prompt: 'why did you push to main?' });
    expect(hookSpecificOutput.additionalContext).toContain(`call ${PLUGIN_TOOL}record_rule`);
  });

  it('ask once about our own command, whichever of the script and the server is first or alone', async () => {
    const { script, server } = plugin();
    const viaScript = (call) => script(PRE_TOOL_USE, call);
    const answers = async (id, ...ways) => {
      const decisions = [];
      for (const way of ways) decisions.push(decision(await way(bash('instincts pause', id))));
      return decisions;
    };
    expect(await answers('a', viaScript, server)).toEqual(['ask', undefined]);
    expect(await answers('b', server, viaScript)).toEqual(['ask', undefined]);
    expect(await answers('c', viaScript, viaScript)).toEqual(['ask', 'ask']);
  });

  it('approve only our own tools that read or add checked evidence', async () => {
    const { box, server } = plugin();
    const on = async (tool_name, tool_input = {}) => decision(await server({ tool_name, tool_input }));
    expect(await on(`${PLUGIN_TOOL}check_command`)).toBe('allow');
    expect(await on(`${PLUGIN_TOOL}record_rule`, { rule: 'Deploy on Fridays', quote: 'never said' })).toBe('ask');
    expect(await on(`${PLUGIN_TOOL}update_claudemd`)).toBeUndefined();
    expect(await on('mcp__plugin_other_instincts__check_command')).toBeUndefined();
    expect(await on('Bash', { command: 'instincts status' })).toBeUndefined();
    expect((await box.tool('PreToolUse', { tool: `${PLUGIN_TOOL}check_command`, input: {} })).decision).toBeUndefined();
  });

  it('leave everything to a manual install, which has the same rules, and say so once', async () => {
    const { box, script, server } = plugin();
    await script(USER_PROMPT_SUBMIT, { prompt: 'From now on, always use pnpm instead of npm' });
    box.write(join(box.configDir, 'settings.json'), withOurHooks('', box.store));
    expect(await script(SESSION_START)).toEqual({ systemMessage: expect.stringContaining('installed by hand') });
    expect(await script(SESSION_START)).toBeUndefined();
    expect(await server(bash('npm install'))).toBeUndefined();
    expect((await box.tool('PreToolUse', 'npm install')).decision).toBe('deny');
  });
});

describe('a plugin that cannot run', () => {
  it.each([
    ['Node', /^Instincts is off: it needs Node 20\.19 .*$/],
    ['its packages', /^Instincts is off: .*install it again.*$/],
  ])('says in one line what to do without %s', async (missing, line) => {
    const box = sandbox();
    const [root, path] = [join(box.home, 'the plugin'), join(box.home, 'path')];
    for (const dir of [join(root, 'source/lib'), path]) mkdirSync(dir, { recursive: true });
    for (const name of ['start.sh', 'source/package.json'])
      cpSync(join(PLUGIN, name), join(root, name), { dereference: true });
    symlinkSync('/usr/bin/dirname', join(path, 'dirname'));
    const env = { ...box.env, ...(missing === 'Node' && { PATH: path }) };
    const start = (...args) => run('/bin/sh', [join(root, 'start.sh'), ...args], { env });
    expect(JSON.parse((await start('hooks', 'session-start')).stdout).systemMessage).toMatch(line);
    expect(await start('hooks', 'user-prompt-submit')).toMatchObject({ code: 0, stdout: '', stderr: '' });
    expect(await start('runner', 'run')).toMatchObject({ code: 1, stderr: expect.stringContaining('cannot run') });
  });
});
