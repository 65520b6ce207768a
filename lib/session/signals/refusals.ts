import { doingsOf } from '../../detect/signals/doings.ts';
import type { Call } from '../../detect/signals/step.ts';
import { typedText } from '../../detect/typed.ts';
import type { Payload } from '../../hosts/claude-code/payload.ts';
import { mergeReplies, type Reply } from '../../hosts/claude-code/reply.ts';
import { fieldsOf, stringOf } from '../../hosts/claude-code/transcripts/fields.ts';
import { newTally } from '../../hosts/claude-code/transcripts/lines.ts';
import { readSteps } from '../../hosts/claude-code/transcripts/steps.ts';
import { pathIn } from '../../project/root.ts';
import { clip, oneLine } from '../../rules/body.ts';
import { hash } from '../../rules/hash.ts';
import { LIMITS } from '../../rules/limits.ts';
import { redact } from '../../rules/secrets.ts';
import { recordAct } from '../../store/acts.ts';
import { hear } from '../prompt.ts';
import type { SessionContext } from '../views/views.ts';

/** The call may have been written before the part that holds its refusal. */
const LOOK_BACK_BYTES = 512 * 1024;

/** Keeps the refusals past byte `start` as signals, and hears their feedback like a prompt. */
export async function recordRefusals(
  payload: Payload,
  context: SessionContext,
  file: string,
  start: number,
): Promise<Reply> {
  const turn = context.log.latest('prompt', 1)[0]?.turn;
  const since = listeningSince(payload, context);
  const replies: (Reply | undefined)[] = [];
  for (const step of readSteps(file, { tally: newTally(), from: Math.max(0, start - LOOK_BACK_BYTES) })) {
    if (step.kind !== 'call' || step.ended < since) continue;
    const isAmended = fieldsOf(step.response).userModified === true;
    const key = hash(`${step.id} ${step.ended}`);
    if ((step.outcome !== 'refused' && !isAmended) || !context.log.once(`act ${key}`)) continue;
    keepAsSignal(context, step, key);
    const typed = typedText(step.feedback ?? '');
    if (typed !== '') replies.push(await hear(context, typed, turn));
  }
  return mergeReplies(replies);
}

/** A resumed or forked transcript begins with history, and only backfill may learn from that. Nor does a pause count. */
function listeningSince({ hook_event_name: event }: Payload, { log }: SessionContext): number {
  const [first] = log.read('prompt');
  if (!first && event === 'UserPromptSubmit') return Infinity;
  const pause = log.read('scanned').findLast(({ paused }) => paused);
  return Math.max(...[first, pause].map((record) => (record ? Date.parse(record.ts) : 0)));
}

/** A refused plan or question does nothing that `doingsOf` names: that is conversation. */
function keepAsSignal(context: SessionContext, { tool, input, outcome, feedback }: Call, key: string): void {
  const command = redact(stringOf(input.command).slice(0, LIMITS.commandChars));
  const path = stringOf(input.file_path ?? input.notebook_path);
  const doings = doingsOf({ tool, command, path });
  const subject = doings.find((doing) => /^(?:git|gh) /.test(doing)) ?? doings[0];
  if (!subject) return;
  // Past its first line a command often holds a file's contents.
  const what = clip(command.split('\n', 1).join('') || (path && (pathIn(context.root, path) ?? path)) || tool, 120);
  const example = oneLine(feedback ? `${what} The user said: ${clip(redact(feedback), 200)}` : what);
  recordAct(context, {
    kind: outcome === 'refused' ? 'refusal' : 're-edit',
    subject,
    key,
    session: context.session,
    example,
  });
}
