// The question goes through the host's own prompt, which the agent cannot answer. A no fires no event.
import type { Call } from '../../guards/call.ts';
import { rootOf } from '../../project/root.ts';
import { hash } from '../../rules/hash.ts';
import { redact } from '../../rules/secrets.ts';
import type { Context } from '../../store/context.ts';
import { findProject } from '../../store/projects.ts';
import type { SessionRecords } from '../../store/session.ts';
import { mergeReplies, type Reply } from '../reply.ts';
import type { SessionContext } from '../views/views.ts';
import { type Found, usesIn } from './uses.ts';

/** The question about our commands in this call, if any needs the user. */
export async function ask(call: Call, context: SessionContext): Promise<string | undefined> {
  const questions: string[] = [];
  const uses: string[] = [];
  for (const found of await usesIn(call, context.tree)) {
    const where = await contextFor(found, context, 'agent');
    const question = await unlessRefused(() => found.command.question(found.use, where));
    if (!question) continue;
    questions.push(question);
    uses.push(keyOf(found));
  }
  if (questions.length === 0) return undefined;
  // Text from the agent must not be able to repaint the prompt.
  const shown = redact(questions.join('\n')).replace(/[^\P{Cc}\n]/gu, ' ');
  if (call.id) context.log.append('question', { call: call.id, uses, shown });
  return shown;
}

/** The host lets the user edit a call before they allow it, so the yes covers only the uses that are unchanged. */
export async function answer(call: Call, asked: SessionRecords['question'], context: SessionContext): Promise<Reply> {
  if (!context.log.once(`answered ${asked.call}`)) return {};
  const replies: (Reply | undefined)[] = [];
  for (const found of await usesIn(call, context.tree)) {
    if (!asked.uses.includes(keyOf(found))) continue;
    const where = await contextFor(found, context, 'user');
    const failed = (reason: string): Reply => ({ notice: `Instincts: ${reason}`, forAgent: `Instincts: ${reason}` });
    replies.push(await unlessRefused(() => found.command.onYes?.(found.use, where), failed));
  }
  return mergeReplies(replies);
}

/** Without the folder: after the call, the host reports the one that the call has moved to. */
function keyOf({ name, use }: Found): string {
  return hash(JSON.stringify([name, use.args, Object.entries(use.options).sort(), use.stdin]));
}

/** The context that the command itself will have. */
async function contextFor({ cwd }: Found, context: SessionContext, actor: Context['actor']): Promise<Context> {
  const project = findProject(context, rootOf(cwd, context.host.launchDir));
  return { ...context, ...project, cwd, actor, transcripts: await context.host.transcripts() };
}

async function unlessRefused<T>(work: () => T | Promise<T>, instead?: (reason: string) => T): Promise<T | undefined> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof Error && error.name === 'Refusal') return instead?.(error.message);
    throw error;
  }
}
