import { archived } from '../rules/confidence.ts';
import { change } from '../store/change.ts';
import type { Context } from '../store/context.ts';
import type { Draft } from '../store/draft.ts';
import { findRule } from '../store/find-rule.ts';
import type { Changed } from '../store/learning/learn.ts';

export function forgetRule(context: Context, reference: string): Promise<Changed> {
  return change(context, { label: 'forget' }, (draft) => forgetIn(draft, reference));
}

export function forgetIn(draft: Draft, reference: string): Changed {
  const before = findRule(draft.rules, reference);
  // One that has only faded could come back with new evidence, so it can still be forgotten.
  const isDone = before.instinct.status === 'archived' && before.instinct.archived_because !== 'faded';
  return {
    before,
    rule: isDone ? before : draft.update(before, archived(before.instinct, 'forgotten', draft.context.now)),
  };
}
