import { existsSync } from 'node:fs';
import { hasInbox } from '../../store/queue.ts';
import { transactionFile } from '../../store/transaction.ts';
import { type SessionContext, type Views, viewOf } from '../views/views.ts';

export type Armed = Views['guards'][number];

/** The guards that hold in this session. */
export async function guardsOf(context: SessionContext): Promise<Armed[]> {
  if (hasUnsavedRules(context))
    return holdingIn(context.session, await (await import('./unsaved.ts')).guardsWithUnsaved(context));
  return context.head.hasGuards ? holdingIn(context.session, await viewOf(context, 'guards')) : [];
}

export function mayHaveGuards(context: SessionContext): boolean {
  return context.head.hasGuards || hasUnsavedRules(context);
}

export function holdingIn(session: string, guards: Armed[]): Armed[] {
  return guards.filter(
    ({ sessions, suspendedIn }) => (sessions?.includes(session) ?? true) && !suspendedIn?.includes(session),
  );
}

/** The views know nothing of a rule that waits for the lock, or whose writer was killed. */
function hasUnsavedRules({ home }: SessionContext): boolean {
  return hasInbox(home) || existsSync(transactionFile(home));
}
