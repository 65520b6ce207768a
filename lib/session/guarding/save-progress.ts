import { progressOf } from '../../guards/history/progress.ts';
import { trackedBy } from '../../guards/history/tracked.ts';
import type { Guard } from '../../guards/schema.ts';
import { parseShell } from '../../guards/shell/steps.ts';
import { withinTime } from '../../guards/time-limit.ts';
import type { SessionContext } from '../views/views.ts';
import { earlierFor } from './earlier.ts';
import { situationOf } from './situation.ts';

/** A guard that is new to a long session catches up over several calls. */
const CATCH_UP_MS = 500;

/** Reads the latest calls for the order guards, so that few are left to read when one must decide. */
export async function saveProgress(guards: Guard[], context: SessionContext): Promise<void> {
  const { save, ...past } = earlierFor(guards, context.log, context.root);
  const situation = { ...(await situationOf(context, [])), ...past, parseShell };
  withinTime(CATCH_UP_MS, () => guards.flatMap(trackedBy).map((test) => progressOf(test, situation)));
  save();
}
