import { armGuard } from '../../guards/arm.ts';
import { compileGuard } from '../../guards/compile.ts';
import type { Guard } from '../../guards/released-schema.ts';
import { passagesOf } from '../instructions.ts';
import { ordersOf } from './orders.ts';

/** A line of an instruction file, worded to stand alone, and the guard that would enforce it. */
export type Proposal = { line: number; rule: string; guard: Guard };

/** One proposal for each different guard that the file's lines compile to. */
export function proposalsOf(text: string): Proposal[] {
  const proposals = new Map<string, Proposal>();
  for (const passage of passagesOf(text)) {
    for (const rule of ordersOf(passage)) {
      const compiled = compileGuard(rule);
      const armed = compiled && armGuard(compiled);
      if (!armed || !('guard' in armed)) continue;
      const key = guardKey(armed.guard);
      if (!proposals.has(key)) proposals.set(key, { line: passage.line, rule, guard: armed.guard });
    }
  }
  return [...proposals.values()];
}

/** The same for two guards that stop the same calls, whatever their examples and advice. */
export function guardKey({ wrong: _wrong, right: _right, instead: _instead, ...checks }: Guard): string {
  return JSON.stringify(Object.entries(checks).sort());
}
