import { guardKey } from '../../guards/key.ts';
import type { Guard } from '../../guards/schema.ts';
import { passagesOf } from '../instructions.ts';
import { ordersOf } from './orders.ts';
import { guardsOfOrder } from './readings.ts';

/** A line of an instruction file, worded to stand alone, and the guards that would enforce it. */
export type Proposal = { line: number; rule: string; guards: Guard[] };

/** One proposal for each different guard that the file's lines compile to. */
export function proposalsOf(text: string): Proposal[] {
  const proposals = new Map<string, Proposal>();
  for (const passage of passagesOf(text)) {
    for (const rule of ordersOf(passage)) {
      const guards = guardsOfOrder(rule);
      const key = guards.map(guardKey).join();
      if (key && !proposals.has(key)) proposals.set(key, { line: passage.line, rule, guards });
    }
  }
  return [...proposals.values()];
}
