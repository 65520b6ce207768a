import { afterCall } from './after-call.ts';
import { beforeCall } from './before-call.ts';
import type { HookEvent } from './event.ts';
import type { EventContext } from './open.ts';
import { onPrompt } from './prompt.ts';
import { onRefusal } from './refusal.ts';
import type { Reply } from './reply.ts';
import { onSessionStart } from './session-start.ts';
import { onSubagentStart } from './subagent-start.ts';
import { onTurnEnd } from './turn-end.ts';

/** Answers any event. A hook script imports only the function for its own event, so that it loads less. */
export function handle(event: HookEvent, context: EventContext): Promise<Reply> {
  switch (event.type) {
    case 'session-start':
      return onSessionStart(event, context);
    case 'subagent-start':
      return onSubagentStart(event, context);
    case 'prompt':
      return onPrompt(event, context);
    case 'before-call':
      return beforeCall(event, context);
    case 'after-call':
      return afterCall(event, context);
    case 'refusal':
      return onRefusal(event, context);
    case 'turn-end':
      return onTurnEnd(event, context);
  }
}
