import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { LEARNING_LOG } from '../formats/learning-log.ts';
import { finishedCallOf } from '../hosts/claude-code/call.ts';
import type { Payload } from '../hosts/claude-code/payload.ts';
import { mergeReplies, type Reply } from '../hosts/claude-code/reply.ts';
import { scheduledIn } from '../hosts/claude-code/scheduled.ts';
import { linkedPathIn } from '../project/root.ts';
import { logEvent } from '../store/events.ts';
import { markScheduled } from '../store/scheduled.ts';
import { noteAgentWrites } from './authorship/watch.ts';
import { catchUp, cue } from './catch-up.ts';
import { hearDecision } from './guarding/after-call.ts';
import { hearRefusals } from './signals/watch.ts';
import { watchStandards } from './standards/watch.ts';
import type { SessionContext } from './views/views.ts';

/** After a tool call has run or failed. */
export async function afterToolCall(payload: Payload, context: SessionContext): Promise<Reply> {
  await noteAgentWrites(payload, context);
  markScheduled(context, scheduledIn(payload));
  const forAgent = payload.agent_id ? undefined : await catchUp(context);
  const news = mergeReplies([{ forAgent }, await hearRefusals(payload, context)]);
  if (context.head.paused) return news;
  const call = finishedCallOf(payload);
  context.log.append('call', call);
  logEvent(context, 'tool', call);
  const path = call.path && linkedPathIn(context.root, call.path);
  return mergeReplies([
    news,
    await hearDecision(payload, context),
    { forAgent: await watchStandards(payload, context) },
    path ? { forAgent: await cue(context, { path }, call.agent) } : undefined,
    path ? { forAgent: await recall(context, path, call.agent) } : undefined,
  ]);
}

async function recall(context: SessionContext, path: string, agent?: string): Promise<string | undefined> {
  if (!existsSync(join(context.root, LEARNING_LOG))) return undefined;
  return (await import('./recall-discoveries.ts')).recallDiscoveries(context, path, agent);
}
