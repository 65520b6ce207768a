import type { Payload } from '../hosts/claude-code/payload.ts';
import { mergeReplies, type Reply } from '../hosts/claude-code/reply.ts';
import { beforeWriting } from './authorship/watch.ts';
import { beforeToolCall } from './guarding/before-call.ts';
import type { SessionContext } from './views/views.ts';

/** Before a tool call. A guard's denial comes before any other decision. */
export async function beforeTool(payload: Payload, context: SessionContext): Promise<Reply> {
  return mergeReplies([await beforeToolCall(payload, context), await beforeWriting(payload, context)]);
}
