import { existsSync } from 'node:fs';
import { change } from '../../store/change.ts';
import { recordFault } from '../../store/faults.ts';
import { drainInbox, libraryWithInbox } from '../../store/learning/drain-inbox.ts';
import { isBusy } from '../../store/lock.ts';
import { transactionFile } from '../../store/transaction.ts';
import { spareMemory } from '../views/memory.ts';
import { viewsOf } from '../views/rebuild.ts';
import type { SessionContext, Views } from '../views/views.ts';

const NO_WAIT = { holderMs: 0, totalMs: 0 };

/** The guards while rules wait to be saved. They are saved if the lock is free, and hold either way. */
export async function guardsWithUnsaved(context: SessionContext): Promise<Views['guards']> {
  await spareMemory(context);
  try {
    await drainInbox(context, NO_WAIT);
    // Any change first finishes the one that a killed writer began.
    if (existsSync(transactionFile(context.home)))
      await change(context, { seen: false, lockTimeout: NO_WAIT }, () => {});
  } catch (error) {
    if (!isBusy(error)) recordFault(context.home, 'learning', error);
  }
  return viewsOf(context, libraryWithInbox(context), () => false).guards;
}
