import { clip } from '../rules/body.ts';
import { unguardedParts } from './compile/coverage.ts';
import { describeGuard } from './describe.ts';
import type { Guard } from './schema.ts';

const SHOWN = 3;
const PART_CHARS = 80;

/** What a rule's guard does, and the parts of the rule that it leaves to the agent, if there are any. */
export type Enforcement = { enforces: string; unenforced?: string[] };

export function enforcementOf(rule: string, guards: Guard[]): Enforcement {
  const unenforced = unguardedParts(rule, guards);
  return {
    enforces: guards.map((guard) => describeGuard(guard)).join('; '),
    ...(unenforced.length > 0 && { unenforced }),
  };
}

/** "enforced: stops `npm`", or "partly enforced: stops `npm`; not checked: …". */
export function enforcementLine({ enforces, unenforced }: Partial<Enforcement>): string {
  return unenforced ? `partly enforced: ${enforces}; ${notChecked(unenforced)}` : `enforced: ${enforces}`;
}

/** For a line that a label such as "Guard:" opens. */
export function guardLine(enforcement: Partial<Enforcement>): string | undefined {
  return enforcement.unenforced ? enforcementLine(enforcement) : enforcement.enforces;
}

function notChecked(parts: string[]): string {
  const shown = parts.slice(0, SHOWN).map((part) => `"${clip(part, PART_CHARS)}"`);
  return `not checked: ${shown.join(', ')}${parts.length > SHOWN ? ` and ${parts.length - SHOWN} more` : ''}`;
}
