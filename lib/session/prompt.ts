import { mayHoldRule } from '../detect/cues.ts';
import { typedText } from '../detect/typed.ts';
import type { Payload } from '../hosts/claude-code/payload.ts';
import { mergeReplies, type Reply } from '../hosts/claude-code/reply.ts';
import { hash } from '../rules/hash.ts';
import { redact } from '../rules/secrets.ts';
import { logEvent } from '../store/events.ts';
import { hasInbox } from '../store/queue.ts';
import { wasScheduled } from '../store/scheduled.ts';
import { catchUp, cue } from './catch-up.ts';
import { hearRefusals, noticeReEdits } from './signals/watch.ts';
import type { SessionContext } from './views/views.ts';

/** Values of `source` that a person is behind. The host may leave it out. */
const TYPED_SOURCES = [undefined, 'user', 'sdk'];

const NOT_LEARNED =
  'Instincts takes no rule or permission from this prompt, because the agent scheduled these words. ' +
  'To make a rule of them: instincts add';

export async function onPrompt(payload: Payload, context: SessionContext): Promise<Reply> {
  const news = mergeReplies([{ forAgent: await catchUp(context) }, await hearRefusals(payload, context)]);
  const typed = TYPED_SOURCES.includes(payload.source) ? typedText(payload.prompt ?? '') : '';
  if (context.head.paused || typed === '') return news;
  if (payload.source !== 'user' && wasScheduled(context, payload.prompt ?? '')) {
    // The user may have typed the same words, and must not think that they were learned.
    const isWorthSaying = mayHoldRule(typed) && context.log.once(`scheduled ${hash(typed)}`);
    return mergeReplies([news, { notice: isWorthSaying ? NOT_LEARNED : undefined }]);
  }
  await noticeReEdits(context, context.log, payload.transcript_path);
  const heard = await hear(context, typed, payload.prompt_id);
  if (hasInbox(context.home)) await (await import('./lessons.ts')).catchUpOnInbox(context);
  return mergeReplies([news, heard, { forAgent: await cue(context, { text: typed }) }]);
}

/** Logs what the user typed, in a prompt or while refusing a call, and acts on any rule in it. */
export async function hear(context: SessionContext, typed: string, turn?: string): Promise<Reply | undefined> {
  const text = redact(typed);
  const key = promptKey(context.session, text);
  context.log.append('prompt', { text, key, project: context.slug, turn });
  const verdict = mayHoldRule(text) ? await (await import('./verdict.ts')).actOnVerdict(context, text, key) : undefined;
  logEvent(context, 'prompt', { text, verdict: verdict?.verdict ?? 'none' });
  return verdict?.reply;
}

/** One prompt counts once, whoever reports it. `text` is `redact(typedText(prompt))`. */
export function promptKey(session: string, text: string): string {
  return hash(`${session}\n${text}`);
}
