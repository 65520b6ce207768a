import { mayHoldRule } from '../detect/cues.ts';
import { mayTakeBack } from '../detect/take-back-cues.ts';
import { hash } from '../rules/hash.ts';
import { redact } from '../rules/secrets.ts';
import { logEvent } from '../store/events.ts';
import { mergeReplies, type Reply } from './reply.ts';
import type { SessionContext } from './views/views.ts';

/** Logs what the user typed, in a prompt or while refusing a call, and acts on any rule in it. */
export async function learnFromWords(
  context: SessionContext,
  typed: string,
  turn?: string,
): Promise<Reply | undefined> {
  const text = redact(typed);
  const key = promptKey(context.session, text);
  context.log.append('prompt', { text, key, project: context.slug, turn });
  const taken = mayTakeBack(text) ? await (await import('./take-back.ts')).takeBack(context, text) : undefined;
  const verdict = mayHoldRule(text) ? await (await import('./verdict.ts')).actOnVerdict(context, text, key) : undefined;
  logEvent(context, 'prompt', { text, verdict: verdict?.verdict ?? 'none' });
  const reply = mergeReplies([taken?.reply, verdict?.reply]);
  return mergeReplies([reply, taken?.pointer(reply.notice)]);
}

/** One prompt counts once, whoever reports it. `text` is `redact(typedText(prompt))`. */
export function promptKey(session: string, text: string): string {
  return hash(`${session}\n${text}`);
}
