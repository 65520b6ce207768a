import { actionsOf } from '../detect/signals/actions.ts';
import { typedText } from '../detect/typed.ts';
import { pastCallsOf } from '../guards/call.ts';
import { pathIn } from '../project/root.ts';
import { clip, oneLine } from '../rules/body.ts';
import { hash } from '../rules/hash.ts';
import { LIMITS } from '../rules/limits.ts';
import { redact } from '../rules/secrets.ts';
import { recordObjection } from '../store/objections.ts';
import type { HookEvent, Refusal } from './event.ts';
import { type EventContext, inSession } from './open.ts';
import { mergeReplies, type Reply } from './reply.ts';
import { learnFromWords } from './user-words.ts';
import type { SessionContext } from './views/views.ts';

export function onRefusal(refusal: Refusal, where: EventContext): Promise<Reply> {
  return inSession(where, async (context) => (context.head.paused ? undefined : recordRefusal(refusal, context)));
}

/** For a host that has no event for a refusal: records those that its transcript holds past the byte `start`. */
export async function recordRefusalsIn(
  file: string,
  start: number,
  event: HookEvent,
  context: SessionContext,
): Promise<Reply> {
  const since = learningSince(event, context);
  const replies: (Reply | undefined)[] = [];
  for (const step of (await context.host.transcripts()).stepsAfter(file, start)) {
    if (step.kind !== 'call' || step.ended < since || (step.outcome !== 'refused' && !step.amended)) continue;
    const { call, feedback, id, ended, outcome } = step;
    replies.push(
      await recordRefusal(
        { type: 'refusal', id: `${id} ${ended}`, call, feedback, amended: outcome !== 'refused' },
        context,
      ),
    );
  }
  return mergeReplies(replies);
}

/** Keeps a refusal as a signal, and reads what the user typed with it like a prompt in the running turn. */
async function recordRefusal(refusal: Refusal, context: SessionContext): Promise<Reply | undefined> {
  const key = hash(refusal.id);
  if (!context.log.once(`act ${key}`)) return undefined;
  keepAsSignal(context, refusal, key);
  const typed = typedText(refusal.feedback ?? '');
  return typed === '' ? undefined : learnFromWords(context, typed, context.log.latest('prompt', 1)[0]?.turn);
}

/** A resumed or forked transcript begins with history, and only backfill may learn from that. Nor does a pause count. */
function learningSince({ type }: HookEvent, { log }: SessionContext): number {
  const [first] = log.read('prompt');
  if (!first && type === 'prompt') return Infinity;
  const pause = log.read('scanned').findLast(({ paused }) => paused);
  return Math.max(first ? Date.parse(first.ts) : 0, pause ? Date.parse(pause.ts) + 1 : 0);
}

/** A refused plan or question does nothing that `actionsOf` names: that is conversation. */
function keepAsSignal(context: SessionContext, { call, amended, feedback }: Refusal, key: string): void {
  const { tool } = call;
  const { action, path = '', command: whole = '' } = pastCallsOf(call, { ok: false })[0] ?? {};
  const command = redact(whole.slice(0, LIMITS.commandChars));
  const actions = actionsOf({ tool, action, command, path });
  const subject = actions.find((action) => /^(?:git|gh) /.test(action)) ?? actions[0];
  if (!subject) return;
  // Past its first line a command often holds a file's contents.
  const what = clip(command.split('\n', 1).join('') || (path && (pathIn(context.root, path) ?? path)) || tool, 120);
  const example = oneLine(feedback ? `${what} The user said: ${clip(redact(feedback), 200)}` : what);
  recordObjection(context, {
    kind: amended ? 're-edit' : 'refusal',
    subject,
    key,
    session: context.session,
    example,
  });
}
