import { writeSync } from 'node:fs';
import { clip } from '../../rules/body.ts';
import { whenReady } from './payload.ts';

/** Past this the host replaces the context with a file path. */
export const HOST_CONTEXT_CHARS = 10_000;

export type Reply = {
  /** For the user. */
  notice?: string;
  /** For the agent. */
  forAgent?: string;
  /** There is no `allow`: it would skip the user's own permission prompt. `block` is for Stop. */
  decision?: { kind: 'deny' | 'ask' | 'block'; reason: string };
};

export function mergeReplies(replies: (Reply | undefined)[]): Reply {
  const joined = (part: 'notice' | 'forAgent'): string | undefined =>
    replies
      .map((reply) => reply?.[part])
      .filter(Boolean)
      .join('\n') || undefined;
  const decision = replies.find((reply) => reply?.decision)?.decision;
  return { notice: joined('notice'), forAgent: joined('forAgent'), decision };
}

/** Prints one JSON object, or nothing. Writes directly, since setting up `process.stdout` takes milliseconds. */
export function printReply(event: string, { notice, forAgent, decision }: Reply): void {
  if (!notice && !forAgent && !decision) return;
  const specific = {
    ...(forAgent && { additionalContext: clip(forAgent, HOST_CONTEXT_CHARS) }),
    ...(decision &&
      decision.kind !== 'block' && { permissionDecision: decision.kind, permissionDecisionReason: decision.reason }),
  };
  const output = {
    systemMessage: notice,
    ...(decision?.kind === 'block' && { decision: 'block', reason: decision.reason }),
    ...(Object.keys(specific).length > 0 && { hookSpecificOutput: { hookEventName: event, ...specific } }),
  };
  const bytes = Buffer.from(`${JSON.stringify(output)}\n`);
  for (let written = 0; written < bytes.length; ) written += whenReady(() => writeSync(1, bytes, written));
}
