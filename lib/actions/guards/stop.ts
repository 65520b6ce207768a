import { FINISH } from '../../guard/finish.ts';
import { offerIn } from '../../guard/request/offer.ts';
import type { Payload } from '../../host/payload.ts';
import { mergeReplies, type Reply } from '../../host/reply.ts';
import { scheduledIn } from '../../host/scheduled.ts';
import { redact } from '../../instinct/secrets.ts';
import { markScheduled } from '../../store/scheduled.ts';
import { hearRefusals } from '../signals/watch.ts';
import type { HookPlace } from '../views/views.ts';
import { guardsOf } from './armed.ts';

/** At the end of a turn: holds it up if a rule says so, and keeps the agent's offer, which a "yes" may accept. */
export async function onStop(payload: Payload, place: HookPlace): Promise<Reply | undefined> {
  markScheduled(place, scheduledIn(payload));
  // Context would cost another request here, and the agent has read the user's words itself.
  const heard = { notice: (await hearRefusals(payload, place))?.notice };
  const guards = await guardsOf(place);
  if (guards.length === 0) return heard;
  const due = guards.filter(({ guard }) => guard.kind === 'order' && guard.before.includes(FINISH));
  const reply = due.length > 0 ? await (await import('./finish.ts')).checkFinish(due, payload, place) : undefined;
  const offer = offerIn(payload.last_assistant_message ?? '');
  if (!reply?.decision) place.log.append('stop', { offer: offer ? redact(offer) : undefined });
  return mergeReplies([heard, reply]);
}
