import { logEvent } from '../store/events.ts';
import type { SubagentStart } from './event.ts';
import { type EventContext, openContext } from './open.ts';
import type { Reply } from './reply.ts';
import { viewOf } from './views/views.ts';

/** Gives a subagent the rules. The user sees nothing of this event, so waiting notices are left for the next. */
export async function onSubagentStart({ agent }: SubagentStart, where: EventContext): Promise<Reply> {
  const context = await openContext(where);
  if (context.head.paused) return {};
  logEvent(context, 'subagent', { agent: agent?.slice(0, 80) });
  return { forAgent: (await viewOf(context, 'brief')).subagent };
}
