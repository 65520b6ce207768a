import { existsSync } from 'node:fs';
import { hasInbox } from '../../store/inbox.ts';
import { transactionFile } from '../../store/transaction.ts';
import { type HookPlace, type Views, viewOf } from '../views/views.ts';

export type Armed = Views['guards'][number];

/** The guards that hold in this session. */
export async function guardsOf(place: HookPlace): Promise<Armed[]> {
  if (hasUnsavedRules(place))
    return holdingIn(place.session, await (await import('./unsaved.ts')).guardsWithUnsaved(place));
  return place.head.hasGuards ? holdingIn(place.session, await viewOf(place, 'guards')) : [];
}

export function mayHaveGuards(place: HookPlace): boolean {
  return place.head.hasGuards || hasUnsavedRules(place);
}

export function holdingIn(session: string, guards: Armed[]): Armed[] {
  return guards.filter(({ sessions }) => !sessions || sessions.includes(session));
}

/** The views know nothing of a rule that waits for the lock, or whose writer was killed. */
function hasUnsavedRules({ home }: HookPlace): boolean {
  return hasInbox(home) || existsSync(transactionFile(home));
}
