// A hook and a command, run in the test's own process. Each gives what its process would have given.
import { format } from 'node:util';
import { main } from '../../lib/cli/main.ts';
import { answerHook } from '../../lib/hosts/claude-code/answer.ts';
import * as payloads from '../../lib/hosts/claude-code/payload.ts';
import { handle } from '../../lib/session/handle.ts';
import { releaseNotices } from '../../lib/store/notices.ts';

export async function answerPayload(event, payload, env) {
  const hook = Object.values(payloads).find(({ name, also }) => name === event || also === event);
  const surroundings = { env, platform: process.platform, claimedNotices: new Set() };
  const output = await answerHook(hook, JSON.parse(JSON.stringify(payload)), handle, surroundings);
  releaseNotices(surroundings.claimedNotices);
  return { code: 0, stdout: output ? `${JSON.stringify(output)}\n` : '' };
}

let latest = Promise.resolve();

/** Commands take turns, since each borrows the process's folder, environment and console. */
export function runCommand(args, setting) {
  const result = latest.then(() => borrowProcess(args, setting));
  latest = result.catch(() => {});
  return result;
}

async function borrowProcess(args, { cwd, env }) {
  const before = { env: process.env, cwd: process.cwd(), console: { log: console.log, error: console.error } };
  const output = { stdout: '', stderr: '' };
  const writes = Object.keys(output).map((stream) => [stream, process[stream].write]);
  for (const [stream] of writes) {
    process[stream].write = (text) => {
      output[stream] += text;
      return true;
    };
  }
  console.log = (...parts) => process.stdout.write(`${format(...parts)}\n`);
  console.error = (...parts) => process.stderr.write(`${format(...parts)}\n`);
  process.env = env;
  process.chdir(cwd);
  try {
    await main(args);
    return { code: process.exitCode ?? 0, signal: null, ...output };
  } finally {
    process.exitCode = undefined;
    process.env = before.env;
    process.chdir(before.cwd);
    Object.assign(console, before.console);
    for (const [stream, write] of writes) process[stream].write = write;
  }
}
