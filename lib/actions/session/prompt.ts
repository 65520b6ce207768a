import { mayHoldRule } from '../../detect/cues.ts';
import { typedText } from '../../detect/typed.ts';
import type { Payload } from '../../host/payload.ts';
import { mergeReplies, type Reply } from '../../host/reply.ts';
import { hash } from '../../instinct/hash.ts';
import { redact } from '../../instinct/secrets.ts';
import { logEvent } from '../../store/events.ts';
import { hasInbox } from '../../store/inbox.ts';
import { wasScheduled } from '../../store/scheduled.ts';
import { hearRefusals, noticeReEdits } from '../signals/watch.ts';
import type { HookPlace } from '../views/views.ts';
import { catchUp, cue } from './catch-up.ts';

/** Values of `source` that a person is behind. The host may leave it out. */
const TYPED_SOURCES = [undefined, 'user', 'sdk'];

const NOT_LEARNED =
  'Instincts takes no rule or permission from this prompt, because the agent scheduled these words. ' +
  'To make a rule of them: instincts add';

export async function onPrompt(payload: Payload, place: HookPlace): Promise<Reply> {
  const news = mergeReplies([{ context: await catchUp(place) }, await hearRefusals(payload, place)]);
  const typed = TYPED_SOURCES.includes(payload.source) ? typedText(payload.prompt ?? '') : '';
  if (place.head.paused || typed === '') return news;
  if (payload.source !== 'user' && wasScheduled(place, payload.prompt ?? '')) {
    // The user may have typed the same words, and must not think that they were learned.
    const isWorthSaying = mayHoldRule(typed) && place.log.once(`scheduled ${hash(typed)}`);
    return mergeReplies([news, { notice: isWorthSaying ? NOT_LEARNED : undefined }]);
  }
  await noticeReEdits(place, place.log, payload.transcript_path);
  const heard = await hear(place, typed, payload.prompt_id);
  if (hasInbox(place.home)) await (await import('./lessons.ts')).catchUpOnInbox(place);
  return mergeReplies([news, heard, { context: await cue(place, { text: typed }) }]);
}

/** Logs what the user typed, in a prompt or while refusing a call, and acts on any rule in it. */
export async function hear(place: HookPlace, typed: string, turn?: string): Promise<Reply | undefined> {
  const text = redact(typed);
  const key = promptKey(place.session, text);
  place.log.append('prompt', { text, key, project: place.slug, turn });
  const verdict = mayHoldRule(text) ? await (await import('./verdict.ts')).actOnVerdict(place, text, key) : undefined;
  logEvent(place, 'prompt', { text, verdict: verdict?.verdict ?? 'none' });
  return verdict?.reply;
}

/** One prompt counts once, whoever reports it. `text` is `redact(typedText(prompt))`. */
export function promptKey(session: string, text: string): string {
  return hash(`${session}\n${text}`);
}
