import { prefilter } from '../../guards/prefilter.ts';
import type { Payload } from '../../hosts/claude-code/payload.ts';
import type { Reply } from '../../hosts/claude-code/reply.ts';
import type { SessionContext } from '../views/views.ts';
import { guardsOf } from './armed.ts';

/** Before every tool call. Nearly always no guard is concerned, and nothing more is loaded. */
export async function beforeToolCall(payload: Payload, context: SessionContext): Promise<Reply | undefined> {
  const guards = await guardsOf(context);
  if (guards.length === 0) return undefined;
  const call = { tool: payload.tool_name ?? '', input: payload.tool_input, cwd: payload.cwd };
  const concerns = prefilter(call);
  // Being followed is counted once a session, so after that it is not worth a look.
  const isCounted = (id: string): boolean => context.log.read('once').some(({ key }) => key === `followed ${id}`);
  const concerned = guards.filter(
    ({ id, keywords }) => concerns(keywords.stop) || (concerns(keywords.follow) && !isCounted(id)),
  );
  if (concerned.length === 0) return undefined;
  return (await import('./enforce.ts')).enforce(concerned, call, payload, context);
}
