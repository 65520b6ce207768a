import { codeOf } from '../rules/refusal.ts';
import type { Context } from '../store/context.ts';
import { hasInbox } from '../store/queue.ts';

export type { Context, Env } from '../store/context.ts';
export { userHome } from '../store/context.ts';

/** Records what a busy moment left waiting, so that a command sees every rule that has been stated. */
export async function settleWaitingWork(context: Context): Promise<void> {
  if (!hasInbox(context.home)) return;
  try {
    await (await import('../store/learning/drain-inbox.ts')).drainInbox(context);
  } catch (error) {
    // Reading a store that cannot be written must still work.
    if (!codeOf(error)) throw error;
  }
}
