import { FINISH } from '../guards/finish.ts';
import { offerIn } from '../guards/request/offer.ts';
import type { Payload } from '../hosts/claude-code/payload.ts';
import { mergeReplies, type Reply } from '../hosts/claude-code/reply.ts';
import { scheduledIn } from '../hosts/claude-code/scheduled.ts';
import { redact } from '../rules/secrets.ts';
import { markScheduled } from '../store/scheduled.ts';
import { guardsOf } from './guarding/armed.ts';
import { hearRefusals } from './signals/watch.ts';
import type { SessionContext } from './views/views.ts';

/** At the end of a turn: holds it up if a rule says so, and keeps the agent's offer, which a "yes" may accept. */
export async function onStop(payload: Payload, context: SessionContext): Promise<Reply | undefined> {
  markScheduled(context, scheduledIn(payload));
  // Context would cost another request here, and the agent has read the user's words itself.
  const heard = { notice: (await hearRefusals(payload, context))?.notice };
  const guards = await guardsOf(context);
  if (guards.length === 0) return heard;
  const due = guards.filter(({ guard }) => guard.kind === 'order' && guard.before.includes(FINISH));
  const reply =
    due.length > 0 ? await (await import('./guarding/finish.ts')).checkFinish(due, payload, context) : undefined;
  const offer = offerIn(payload.last_assistant_message ?? '');
  if (!reply?.decision) context.log.append('stop', { offer: offer ? redact(offer) : undefined });
  return mergeReplies([heard, reply]);
}
