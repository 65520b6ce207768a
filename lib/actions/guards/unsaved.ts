import { existsSync } from 'node:fs';
import { change } from '../../store/change.ts';
import { recordFault } from '../../store/faults.ts';
import { isBusy } from '../../store/lock.ts';
import { transactionFile } from '../../store/transaction.ts';
import { drainInbox, libraryWithInbox } from '../rules/inbox.ts';
import { spareMemory } from '../views/memory.ts';
import { viewsOf } from '../views/rebuild.ts';
import type { HookPlace, Views } from '../views/views.ts';

const NO_WAIT = { holderMs: 0, totalMs: 0 };

/** The guards while rules wait to be saved. They are saved if the lock is free, and hold either way. */
export async function guardsWithUnsaved(place: HookPlace): Promise<Views['guards']> {
  spareMemory(place);
  try {
    await drainInbox(place, NO_WAIT);
    // Any change first finishes the one that a killed writer began.
    if (existsSync(transactionFile(place.home))) await change(place, { seen: false, patience: NO_WAIT }, () => {});
  } catch (error) {
    if (!isBusy(error)) recordFault(place.home, 'learning', error);
  }
  return viewsOf(place, libraryWithInbox(place), () => false).guards;
}
