import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Payload } from '../../host/payload.ts';
import { HOST_CONTEXT_CHARS, type Reply } from '../../host/reply.ts';
import { exportToShell } from '../../host/shell-env.ts';
import { fingerprintOf } from '../../store/cache.ts';
import { logEvent } from '../../store/events.ts';
import { orRecordFault } from '../../store/faults.ts';
import { listNames } from '../../store/files.ts';
import { hasInbox } from '../../store/inbox.ts';
import { outcomesDir } from '../../store/outcomes.ts';
import { recordStart } from '../../store/starts.ts';
import { transactionFile } from '../../store/transaction.ts';
import type { Refresh } from '../hook.ts';
import { type HookPlace, viewOf } from '../views/views.ts';
import { noteRuleFiles } from '../views/watch.ts';
import { retract } from './catch-up.ts';

export async function startSession({ source = 'startup' }: Payload, place: HookPlace): Promise<Reply> {
  // This script is <store>/app/<release>/hooks/session-start.cjs.
  const binDir = resolve(process.argv[1] ?? '', '../../../../bin');
  orRecordFault(place.home, 'CLAUDE_ENV_FILE', () => exportToShell(process.env, binDir));
  await noteRuleFiles(place);
  const { main, told } = await viewOf(place, 'brief');
  // A resumed conversation still holds the earlier list.
  const retraction = source === 'resume' ? await retract(place) : undefined;
  place.log.append('told', { rules: told, stamp: place.head.stamp, fresh: source !== 'resume' || undefined });
  if (!place.head.paused) {
    if (source === 'startup' || source === 'clear') recordStart(place);
    logEvent(place, 'session', { source: source.slice(0, 20), rules: Object.keys(told).length });
  }
  const room = HOST_CONTEXT_CHARS - main.length - 1;
  return { context: [retraction?.slice(0, Math.max(0, room)), main].filter(Boolean).join('\n') };
}

export async function startSubagent(payload: Payload, place: HookPlace): Promise<Reply | undefined> {
  if (place.head.paused) return undefined;
  logEvent(place, 'subagent', { agent: payload.agent_id?.slice(0, 80) });
  return { context: (await viewOf(place, 'brief')).subagent };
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
