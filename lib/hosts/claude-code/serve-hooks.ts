// The MCP server's unlisted tool, which answers hooks. Its calls are taken out before the SDK sees them.
import { existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { PassThrough, type Readable, type Writable } from 'node:stream';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { Env } from '../../store/context.ts';
import { parseOwn } from '../../store/files.ts';
import { releaseNotices } from '../../store/notices.ts';
import { recordHookFault } from './answer.ts';
import { answerHookCall } from './hook-call.ts';
import { HOOK_TOOL } from './hook-table.ts';

type Request = { id?: string | number; method?: string; params?: { name?: string; arguments?: unknown } };
type Answer = typeof answerHookCall;

/** Answers the hooks in `input`, one at a time, and gives back all its other messages. */
export function answerHooksIn(input: Readable, output: Writable, env: Env): Readable {
  const others = new PassThrough();
  const newestAnswer = followUpgrades(env);
  let answered = Promise.resolve();

  async function respond({ id, params }: Request): Promise<void> {
    const claimedNotices = new Set<string>();
    const answer = await newestAnswer();
    const reply = await answer(params?.arguments, { env, platform: process.platform, claimedNotices });
    const result = { resultType: 'complete', content: [{ type: 'text', text: reply ? JSON.stringify(reply) : '' }] };
    output.write(`${JSON.stringify({ jsonrpc: '2.0', id, result })}\n`, (error) => {
      if (!error) releaseNotices(claimedNotices);
    });
  }

  createInterface({ input, crlfDelay: Number.POSITIVE_INFINITY })
    .on('line', (line) => {
      const request = parseOwn<Request>(line);
      if (request?.method === 'tools/call' && request.params?.name === HOOK_TOOL && request.id !== undefined)
        answered = answered.then(() => respond(request));
      else others.write(`${line}\n`);
    })
    .on('close', () => others.end());
  return others;
}

/**
 * Once the installer has put another release in use, that release's code answers. It is loaded into this process:
 * the host would restart a server that exited, but a call that was on its way would go unguarded.
 */
function followUpgrades(env: Env): () => Promise<Answer> {
  const own = join(fileURLToPath(import.meta.url), '../../../..');
  const link = join(own, '..', 'current');
  const isInstalled = existsSync(join(own, 'release.json'));
  let [release, answer] = [own, answerHookCall];
  return async () => {
    try {
      const current = isInstalled && existsSync(link) ? realpathSync(link) : release;
      if (current === release) return answer;
      release = current;
      answer = (await import(pathToFileURL(join(release, 'runner', 'hook-call.mjs')).href)).answerHookCall;
    } catch (error) {
      recordHookFault(env, 'MCP upgrade', error);
    }
    return answer;
  };
}
