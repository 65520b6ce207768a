import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Payload } from '../hosts/claude-code/payload.ts';
import { HOST_CONTEXT_CHARS, type Reply } from '../hosts/claude-code/reply.ts';
import type { Refresh } from '../hosts/claude-code/run-hook.ts';
import { exportToShell } from '../hosts/claude-code/shell-env.ts';
import { fingerprintOf } from '../store/cache.ts';
import { logEvent } from '../store/events.ts';
import { orRecordFault } from '../store/faults.ts';
import { listNames } from '../store/files.ts';
import { outcomesDir } from '../store/outcomes.ts';
import { hasInbox } from '../store/queue.ts';
import { recordStart } from '../store/starts.ts';
import { transactionFile } from '../store/transaction.ts';
import { noteRuleFiles } from './authorship/watch.ts';
import { retract } from './catch-up.ts';
import { type SessionContext, viewOf } from './views/views.ts';

export async function startSession({ source = 'startup' }: Payload, context: SessionContext): Promise<Reply> {
  // This script is <store>/app/<release>/hooks/session-start.cjs.
  const binDir = resolve(process.argv[1] ?? '', '../../../../bin');
  orRecordFault(context.home, 'CLAUDE_ENV_FILE', () => exportToShell(process.env, binDir));
  await noteRuleFiles(context);
  const { main, told } = await viewOf(context, 'brief');
  // A resumed conversation still holds the earlier list.
  const retraction = source === 'resume' ? await retract(context) : undefined;
  context.log.append('told', { rules: told, stamp: context.head.stamp, fresh: source !== 'resume' || undefined });
  if (!context.head.paused) {
    if (source === 'startup' || source === 'clear') recordStart(context);
    logEvent(context, 'session', { source: source.slice(0, 20), rules: Object.keys(told).length });
  }
  const room = HOST_CONTEXT_CHARS - main.length - 1;
  return { forAgent: [retraction?.slice(0, Math.max(0, room)), main].filter(Boolean).join('\n') };
}

export async function startSubagent(payload: Payload, context: SessionContext): Promise<Reply | undefined> {
  if (context.head.paused) return undefined;
  logEvent(context, 'subagent', { agent: payload.agent_id?.slice(0, 80) });
  return { forAgent: (await viewOf(context, 'brief')).subagent };
}

/** The upkeep runs on the first session of a day, and whenever a file has changed or work is waiting. */
export const upkeepIfDue: Refresh = async (tree, head) => {
  const { home, now } = tree;
  const isCurrent =
    head?.checked?.day === now.toISOString().slice(0, 10) &&
    head.checked.launch === (process.env.CLAUDE_PROJECT_DIR ?? tree.cwd) &&
    !existsSync(transactionFile(home)) &&
    !hasInbox(home) &&
    listNames(outcomesDir({ home, slug: head.slug })).length === 0 &&
    fingerprintOf(head.checked.paths) === head.checked.fingerprint;
  return isCurrent ? undefined : (await import('./upkeep.ts')).upkeep(tree);
};
