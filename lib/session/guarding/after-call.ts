import { isRecord, type Payload } from '../../hosts/claude-code/payload.ts';
import type { Reply } from '../../hosts/claude-code/reply.ts';
import type { SessionContext } from '../views/views.ts';
import { guardsOf, mayHaveGuards } from './armed.ts';

/** Order guards read the session's calls in batches of this many. */
const CALLS_PER_BATCH = 10;

/** After a tool call, notes what the user decided during it. A call that we asked about has run only if approved. */
export async function hearDecision(payload: Payload, context: SessionContext): Promise<Reply | undefined> {
  if (!mayHaveGuards(context)) return undefined;
  if (context.log.count('call') % CALLS_PER_BATCH === 0) await keepOrderGuardsUp(context);
  const { tool_name: tool, tool_response: response, tool_use_id: id } = payload;
  if (tool === 'AskUserQuestion' && isRecord(response) && isRecord(response.answers)) {
    return (await import('./decisions.ts')).recordAnswers(context, response.answers);
  }
  const asked = context.log.read('guard').filter(({ act, call }) => act === 'asked' && id !== undefined && call === id);
  return asked.length > 0 ? (await import('./decisions.ts')).recordApprovals(context, asked) : undefined;
}

async function keepOrderGuardsUp(context: SessionContext): Promise<void> {
  const guards = (await guardsOf(context)).flatMap(({ guard }) => (guard.kind === 'order' ? guard : []));
  if (guards.length > 0) await (await import('./keep-up.ts')).keepUp(guards, context);
}
