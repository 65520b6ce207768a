// A user with a scratch home and a git repository, and the ways in which they meet the product.
import { execFileSync, spawn } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { HOOKS, WARM_EVENTS } from '../../lib/hosts/claude-code/hook-table.ts';
import { contextOf } from '../../lib/hosts/context.ts';
import { bundledHooks, bundledRunner } from './bundles.ts';
import { runClaude } from './claude.ts';
import { answerPayload, runCommand } from './in-process.ts';
import { scratchDir, scratchEnv } from './scratch.ts';

/**
 * `files` are committed on `branch` in the repository, which is called `name`. Hooks and commands run in this process,
 * unless `spawn` is set or a call has options that only a process can take.
 */
export function sandbox({ name = 'app', files = {}, branch = 'main', home = scratchDir(), spawn = false } = {}) {
  const env = scratchEnv(home);
  let calls = 0;
  const box = {
    home,
    env,
    configDir: env.CLAUDE_CONFIG_DIR,
    store: join(env.CLAUDE_CONFIG_DIR, 'instincts'),
    cwd: join(home, name),
    /** The folder of the project's rule files. */
    ruleDir: join(env.CLAUDE_CONFIG_DIR, 'instincts', 'projects', name),
    /** Set it to a `startServer`, which then answers the events that it can. */
    server: undefined,

    /** Paths are relative to the repository, or absolute. */
    write(path, content) {
      mkdirSync(dirname(resolve(box.cwd, path)), { recursive: true });
      writeFileSync(resolve(box.cwd, path), content);
      return resolve(box.cwd, path);
    },
    read: (path) => readFileSync(resolve(box.cwd, path), 'utf8'),
    git: (...args) => execFileSync('git', args, { cwd: box.cwd, env, encoding: 'utf8', stdio: 'pipe' }),

    /** For calling an action in this process. */
    context: (overrides = {}) => ({ ...contextOf(env, overrides.cwd ?? box.cwd), ...overrides }),

    /** Runs the runner. `agent` is a session id: the command then runs as it would from that session's Bash tool. */
    async cli(args, { agent, cwd = box.cwd, env: extra, ...options } = {}) {
      const asAgent = agent ? { CLAUDECODE: '1', CLAUDE_CODE_SESSION_ID: agent } : {};
      const setting = { cwd, env: scratchEnv(home, { ...asAgent, ...extra }), ...options };
      const needsProcess = spawn || extra || Object.keys(options).length > 0 || /install|doctor/.test(args[0]);
      return needsProcess
        ? run(process.execPath, [await bundledRunner(), ...args], setting)
        : runCommand(args, setting);
    },
    async json(args, options) {
      const { stdout, stderr } = await box.cli([...args, '--json'], options);
      if (!stdout) throw new Error(stderr);
      return JSON.parse(stdout);
    },

    /** Runs a hook. `fields` complete the payload; `input` replaces it. Fails unless the hook exits 0 quietly. */
    async hook(event, fields = {}, { env: extra, input, ...options } = {}) {
      const payload = { session_id: 's1', cwd: box.cwd, hook_event_name: event, ...fields };
      const hookEnv = scratchEnv(home, { CLAUDECODE: '1', CLAUDE_PROJECT_DIR: payload.cwd, ...extra });
      const needsProcess = spawn || extra || input !== undefined || Object.keys(options).length > 0;
      const result = needsProcess
        ? await run(process.execPath, [await hookScript(event)], {
            cwd: home,
            env: hookEnv,
            input: input ?? JSON.stringify(payload),
            ...options,
          })
        : await (box.server && WARM_EVENTS.includes(event)
            ? box.server.answer(payload)
            : answerPayload(event, payload, hookEnv));
      if (result.code !== 0 || result.stderr) throw new Error(`${event} exited with ${result.code}: ${result.stderr}`);
      const output = result.stdout ? JSON.parse(result.stdout) : {};
      const specific = output.hookSpecificOutput ?? {};
      return {
        stdout: result.stdout,
        output,
        notice: output.systemMessage ?? '',
        context: specific.additionalContext ?? '',
        decision: specific.permissionDecision ?? output.decision,
        reason: specific.permissionDecisionReason ?? output.reason ?? '',
      };
    },
    start: (session = 's1', fields = {}) =>
      box.hook('SessionStart', { session_id: session, source: 'startup', ...fields }),
    say: (prompt, session = 's1', fields = {}) =>
      box.hook('UserPromptSubmit', { session_id: session, prompt, prompt_id: `p${++calls}`, ...fields }),
    /** A tool event. A string stands for a Bash command. */
    tool(event, call, session = 's1', fields = {}) {
      const { tool, input } = typeof call === 'string' ? { tool: 'Bash', input: { command: call } } : call;
      return box.hook(event, {
        session_id: session,
        tool_name: tool,
        tool_input: input,
        tool_use_id: `t${++calls}`,
        ...fields,
      });
    },

    /** The real installer. Needed before `claude`. */
    async install(...args) {
      const result = await box.cli(['install', ...args]);
      if (result.code !== 0) throw new Error(result.stdout + result.stderr);
      return result;
    },
    claude: (options) => runClaude({ home, cwd: box.cwd, ...options }),
  };
  mkdirSync(box.cwd, { recursive: true });
  box.git('init', '-q', '-b', branch);
  for (const [path, content] of Object.entries(files)) box.write(path, content);
  box.git('add', '-A');
  box.git('commit', '-q', '--allow-empty', '-m', `Start ${name}`);
  return box;
}

/** For tests of what only a process shows: its exit, its limits, its bundle, or several at once. */
export const processSandbox = (options) => sandbox({ ...options, spawn: true });

async function hookScript(event) {
  return join(await bundledHooks(), `${HOOKS.find((row) => row.event === event).script}.cjs`);
}

/** `onSpawn` is given the child, for a test that kills it. */
export function run(command, args, { input = '', onSpawn, ...options }) {
  return new Promise((done, fail) => {
    const child = spawn(command, args, options);
    const output = { stdout: '', stderr: '' };
    for (const stream of ['stdout', 'stderr']) {
      child[stream].setEncoding('utf8').on('data', (chunk) => {
        output[stream] += chunk;
      });
    }
    child.stdin.on('error', () => {}).end(input);
    child.on('error', fail).on('close', (code, signal) => done({ code, signal, ...output }));
    onSpawn?.(child);
  });
}

/** The text of every file under a folder, by path. */
export function filesIn(dir) {
  const paths = readdirSync(dir, { recursive: true }).filter((path) => statSync(join(dir, path)).isFile());
  return Object.fromEntries(paths.sort().map((path) => [path, readFileSync(join(dir, path), 'utf8')]));
}
