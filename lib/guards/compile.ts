import { armGuard } from './arm.ts';
import { draftGuard } from './compile/draft.ts';
import type { Guard } from './released-schema.ts';

/** The guard that a rule's own words call for. When unsure there is none, and the rule stays advice. */
export function compileGuard(rule: string): Guard | undefined {
  const draft = draftGuard(rule);
  const armed = draft && armGuard(draft);
  return armed && 'guard' in armed ? armed.guard : undefined;
}

export function compileGuards(rule: string): Guard[] {
  const guard = compileGuard(rule);
  return guard ? [guard] : [];
}
