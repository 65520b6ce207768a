import { armGuards } from './arm.ts';
import { draftGuard } from './compile/draft.ts';
import type { Guard } from './schema.ts';

/** The guards that a rule's own words call for. When unsure there are none, and the rule stays advice. */
export function compileGuards(rule: string): Guard[] {
  const draft = draftGuard(rule);
  const armed = draft && armGuards(draft);
  return armed && 'guards' in armed ? armed.guards : [];
}
