import type { Payload } from '../../host/payload.ts';
import { mergeReplies, type Reply } from '../../host/reply.ts';
import { beforeToolCall } from '../guards/before-call.ts';
import type { HookPlace } from '../views/views.ts';
import { beforeWriting } from '../views/watch.ts';

/** Before a tool call. A guard's denial comes before any other decision. */
export async function beforeTool(payload: Payload, place: HookPlace): Promise<Reply> {
  return mergeReplies([await beforeToolCall(payload, place), await beforeWriting(payload, place)]);
}
