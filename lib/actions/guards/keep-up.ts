import { progressOf } from '../../guard/kinds/progress.ts';
import type { OrderGuard } from '../../guard/schema.ts';
import { parseShell } from '../../guard/shell/steps.ts';
import { withinTime } from '../../guard/time-limit.ts';
import type { HookPlace } from '../views/views.ts';
import { earlierFor } from './earlier.ts';
import { factsOf } from './facts.ts';

/** A guard that is new to a long session catches up over several calls. */
const CATCH_UP_MS = 500;

/** Reads the latest calls for the order guards, so that few are left to read when one must decide. */
export async function keepUp(guards: OrderGuard[], place: HookPlace): Promise<void> {
  const { save, ...past } = earlierFor(guards, place.log, place.root);
  const facts = { ...(await factsOf(place, [])), ...past, parseShell };
  withinTime(CATCH_UP_MS, () => guards.map((guard) => progressOf(guard, facts)));
  save();
}
