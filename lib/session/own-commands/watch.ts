// Every tool hook loads this file, so it only tells whether the rest is needed.
import type { Call } from '../../guards/call.ts';
import type { Reply } from '../reply.ts';
import type { SessionContext } from '../views/views.ts';

function mayBeOwn(call: Call): boolean {
  return /instincts/i.test(call.kind === 'shell' ? call.command : call.tool);
}

/** Adds our question to `reply`. The host shows one reason, so another question about the call is joined to ours. */
export async function withOwnQuestion(reply: Reply, call: Call, context: SessionContext): Promise<Reply> {
  if (!mayBeOwn(call) || !context.host.canAsk || reply.decision?.kind === 'deny') return reply;
  const question = await (await import('./ask.ts')).ask(call, context);
  if (!question) return reply;
  return { ...reply, decision: { kind: 'ask', reason: [question, reply.decision?.reason].filter(Boolean).join('\n') } };
}

/** A call that we asked about has run only if the user said yes. */
export async function actOnYes(call: Call, context: SessionContext): Promise<Reply | undefined> {
  const asked = mayBeOwn(call) && context.log.read('question').findLast((record) => record.call === call.id);
  return asked ? (await import('./ask.ts')).answer(call, asked, context) : undefined;
}
