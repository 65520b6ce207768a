import { recordFault } from '../../store/faults.ts';
import type { Prompt } from '../event.ts';
import type { Reply } from '../reply.ts';
import type { SessionContext } from '../views/views.ts';

const GUARDS_OFF =
  'Instincts: guards are off while its MCP server is not connected, as in the last turn. ' +
  'Reconnect it with /mcp, or run "instincts doctor" to see why.';
const CAUSES = 'The server was disabled or slow to start, or the session ran with --strict-mcp-config';

/** Tells the user, once a session, that tool calls went past the server that should have checked them. */
export async function warnIfUnguarded({ transcript }: Prompt, context: SessionContext): Promise<Reply | undefined> {
  const { host, log, head, home } = context;
  if (!transcript || head.paused) return undefined;
  try {
    // Every start tells the agent the rules, so this leaves out what went wrong before a session was resumed.
    const since = (): number => Date.parse(log.latest('told', 1)[0]?.ts ?? context.now.toISOString());
    const cause = await host.findMissedHook?.(transcript, since);
    if (!cause || !log.once('guards off')) return undefined;
    recordFault(home, 'Guards were off', `${cause}. ${CAUSES}`);
    return { notice: GUARDS_OFF };
  } catch (error) {
    recordFault(home, 'signals', error);
    return undefined;
  }
}
