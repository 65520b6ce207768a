import { armGuards } from '../guards/arm.ts';
import { compileGuards } from '../guards/compile.ts';
import { withException } from '../guards/exception.ts';
import { guardField } from '../guards/key.ts';
import type { Guard } from '../guards/schema.ts';
import { Refusal } from '../rules/refusal.ts';
import { change } from '../store/change.ts';
import type { Context } from '../store/context.ts';
import { findRule } from '../store/find-rule.ts';
import { readLibrary } from '../store/library.ts';
import type { Rule } from '../store/rule.ts';

export type GuardChange = {
  /** A guard as data. */
  set?: unknown;
  /** A sentence to compile. Empty for the rule's own. */
  from?: string;
  except?: string[];
  remove?: boolean;
};

export function showGuard(context: Context, reference: string): Rule {
  return findRule(readLibrary(context).rules, reference);
}

/** Sets, narrows or removes a rule's guard. The rule and its confidence stay as they are. */
export function changeGuard(context: Context, reference: string, wanted: GuardChange): Promise<Rule> {
  return change(context, { label: 'guard' }, (draft) => {
    const rule = findRule(draft.rules, reference);
    if (rule.status === 'archived') throw new Refusal(`${rule.id} is archived, so its guard does not apply.`);
    // `false` keeps a restatement of the rule from bringing the guard back.
    const guard = wanted.remove ? false : guardField(withExceptions(baseOf(rule, wanted), wanted.except ?? []));
    return draft.update(rule, { ...rule.instinct, guard, updated_at: context.now.toISOString() });
  });
}

function baseOf({ id, text, guards, unarmed }: Rule, { set, from }: GuardChange): Guard[] {
  if (set !== undefined) return armed(set, 'That guard was not set');
  if (from === undefined) {
    if (guards.length > 0) return guards;
    throw new Refusal(unarmed ? `The guard of ${id} is not armed: ${unarmed}.` : `${id} has no guard to narrow.`);
  }
  const compiled = compileGuards(from || text);
  if (compiled.length > 0) return compiled;
  throw new Refusal(
    `No guard follows for certain from "${from || text}". Name the command, path or token plainly, or use --set.`,
  );
}

function withExceptions(guards: Guard[], added: string[]): Guard[] {
  const narrowed = guards.map((guard) => added.reduce(withException, guard));
  return armed(narrowed, 'That exception would leave the guard with nothing to stop, so use --remove');
}

function armed(raw: unknown, failure: string): Guard[] {
  const result = armGuards(raw);
  if ('reason' in result) throw new Refusal(`${failure}: ${result.reason}.`);
  return result.guards;
}
