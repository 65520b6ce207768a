import { prefilter } from '../guards/prefilter.ts';
import { beforeWriting, withWriteQuestion } from './authorship/watch.ts';
import type { BeforeCall } from './event.ts';
import { guardsOf } from './guarding/armed.ts';
import { type EventContext, inSession } from './open.ts';
import { withOwnQuestion } from './own-commands/watch.ts';
import { mergeReplies, type Reply } from './reply.ts';
import type { SessionContext } from './views/views.ts';
import { watchLines } from './written/watch.ts';

/** A guard's denial comes before any other decision. */
export function beforeCall(event: BeforeCall, where: EventContext): Promise<Reply> {
  return inSession(where, async (context) => {
    await watchLines(context);
    const reply = mergeReplies([await checkGuards(event, context), await beforeWriting(event.call, context)]);
    return withWriteQuestion(await withOwnQuestion(reply, event.call, context), event.call, context);
  });
}

/** Nearly always no guard is concerned, and nothing more is loaded. */
async function checkGuards(event: BeforeCall, context: SessionContext): Promise<Reply | undefined> {
  const guards = await guardsOf(context);
  if (guards.length === 0) return undefined;
  const concerns = prefilter(event.call);
  // Being followed is counted once a session, so after that it is not worth a look.
  const isCounted = (id: string): boolean => context.log.read('once').some(({ key }) => key === `followed ${id}`);
  const concerned = guards.filter(
    ({ id, keywords }) => concerns(keywords.stop) || (concerns(keywords.follow) && !isCounted(id)),
  );
  if (concerned.length === 0) return undefined;
  return (await import('./guarding/enforce.ts')).enforce(concerned, event, context);
}
