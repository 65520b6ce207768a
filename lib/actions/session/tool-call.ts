import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { LEARNING_LOG } from '../../formats/learning-log.ts';
import { finishedCallOf } from '../../host/call.ts';
import type { Payload } from '../../host/payload.ts';
import { mergeReplies, type Reply } from '../../host/reply.ts';
import { scheduledIn } from '../../host/scheduled.ts';
import { linkedPathIn } from '../../project/root.ts';
import { logEvent } from '../../store/events.ts';
import { markScheduled } from '../../store/scheduled.ts';
import { watchStandards } from '../conventions/watch.ts';
import { hearDecision } from '../guards/after-call.ts';
import { hearRefusals } from '../signals/watch.ts';
import type { HookPlace } from '../views/views.ts';
import { noteAgentWrites } from '../views/watch.ts';
import { catchUp, cue } from './catch-up.ts';

/** After a tool call has run or failed. */
export async function afterToolCall(payload: Payload, place: HookPlace): Promise<Reply> {
  await noteAgentWrites(payload, place);
  markScheduled(place, scheduledIn(payload));
  const context = payload.agent_id ? undefined : await catchUp(place);
  const news = mergeReplies([{ context }, await hearRefusals(payload, place)]);
  if (place.head.paused) return news;
  const call = finishedCallOf(payload);
  place.log.append('call', call);
  logEvent(place, 'tool', call);
  const path = call.path && linkedPathIn(place.root, call.path);
  return mergeReplies([
    news,
    await hearDecision(payload, place),
    { context: await watchStandards(payload, place) },
    path ? { context: await cue(place, { path }, call.agent) } : undefined,
    path ? { context: await recall(place, path, call.agent) } : undefined,
  ]);
}

async function recall(place: HookPlace, path: string, agent?: string): Promise<string | undefined> {
  if (!existsSync(join(place.root, LEARNING_LOG))) return undefined;
  return (await import('../discoveries/recall.ts')).recallDiscoveries(place, path, agent);
}
