import { acceptedBy } from '../../guards/request/offer.ts';
import { mergeReplies, type Reply } from '../../hosts/claude-code/reply.ts';
import { redact } from '../../rules/secrets.ts';
import type { SessionRecord } from '../../store/session.ts';
import type { SessionContext } from '../views/views.ts';
import { countOutcomes } from './outcomes.ts';

const ANSWER_CHARS = 1_000;

export async function recordApprovals(context: SessionContext, asked: SessionRecord<'guard'>[]): Promise<Reply> {
  for (const { id } of asked) context.log.append('guard', { id, act: 'approved' });
  const exceptions = asked.map(({ id, narrowing }) => ({ rule: { id }, outcome: 'excepted' as const, narrowing }));
  return mergeReplies(await countOutcomes(context, exceptions));
}

/** An answer to the agent's multiple-choice question is a request like any other, but never evidence for a rule. */
export function recordAnswers({ log }: SessionContext, answers: Record<string, unknown>): undefined {
  for (const [question, answer] of Object.entries(answers)) {
    const text = `${acceptedBy(String(answer), question)}\n${answer}`;
    log.append('answer', { text: redact(text).slice(0, ANSWER_CHARS) });
  }
}
