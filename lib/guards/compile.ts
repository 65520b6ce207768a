import { armGuards } from './arm.ts';
import { draftGuards } from './compile/draft.ts';
import type { Guard } from './schema.ts';

/** The guards that a rule's own words call for. When unsure there are none, and the rule stays advice. */
export function compileGuards(rule: string): Guard[] {
  return draftGuards(rule).flatMap((draft) => {
    const armed = armGuards(draft);
    return 'guards' in armed ? armed.guards : [];
  });
}
