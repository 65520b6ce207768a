// A real MCP server, asked for its answers to hooks as the host asks.
import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { warmHook } from '../../lib/hosts/claude-code/hook-table.ts';
import { bundledRunner } from './bundles.ts';
import { scratchEnv } from './scratch.ts';

const HELLO = { protocolVersion: '2025-11-25', capabilities: {}, clientInfo: { name: 'test', version: '1.0.0' } };

/** Serves a session begun in `cwd`. `command` is a program and its arguments. A request that it dies on is rejected. */
export async function startServer({ home, cwd }, { env, command } = {}) {
  const [program, ...args] = command ?? [process.execPath, await bundledRunner(), 'mcp'];
  const child = spawn(program, args, {
    cwd: home,
    env: scratchEnv(home, { CLAUDECODE: '1', CLAUDE_PROJECT_DIR: cwd, ...env }),
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const waiting = new Map();
  let [requests, isAlive] = [0, true];
  const died = () => new Error('the server died');
  const closed = new Promise((done) => child.on('close', done)).then(() => {
    isAlive = false;
    for (const { reject } of waiting.values()) reject(died());
  });
  child.stdin.on('error', () => {});
  createInterface({ input: child.stdout }).on('line', (line) => {
    const { id, result, error } = JSON.parse(line);
    if (error) waiting.get(id)?.reject(new Error(error.message));
    else waiting.get(id)?.resolve(result);
    waiting.delete(id);
  });
  const send = (message) => child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  const request = (method, params) =>
    new Promise((resolve, reject) => {
      if (!isAlive) return reject(died());
      waiting.set(++requests, { resolve, reject });
      send({ id: requests, method, params });
    });
  await request('initialize', HELLO);
  send({ method: 'notifications/initialized' });
  return {
    pid: child.pid,
    request,
    /** Gives what the hook's script would have given. */
    async answer(payload) {
      const { tool, input } = warmHook(payload.hook_event_name, 'instincts');
      const filled = Object.entries(input).map(([name, template]) => [name, fill(template, payload)]);
      const { content } = await request('tools/call', { name: tool, arguments: Object.fromEntries(filled) });
      return { code: 0, stdout: content[0].text };
    },
    stop() {
      child.stdin.end();
      return closed;
    },
  };
}

/** The host puts in an object as JSON text, and a missing field as nothing. */
function fill(template, payload) {
  return template.replace(/\$\{(\w+)\}/g, (_, field) => {
    const value = payload[field] ?? '';
    return typeof value === 'string' ? value : JSON.stringify(value);
  });
}
