import { armGuard } from '../guards/arm.ts';
import { compileGuard } from '../guards/compile.ts';
import type { Guard } from '../guards/released-schema.ts';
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
    const guard = wanted.remove ? false : withExceptions(baseOf(rule, wanted), wanted.except ?? []);
    return draft.update(rule, { ...rule.instinct, guard, updated_at: context.now.toISOString() });
  });
}

function baseOf({ id, text, guard, unarmed }: Rule, { set, from }: GuardChange): Guard {
  if (set !== undefined) return armed(set, 'That guard was not set');
  if (from === undefined) {
    if (guard) return guard;
    throw new Refusal(unarmed ? `The guard of ${id} is not armed: ${unarmed}.` : `${id} has no guard to narrow.`);
  }
  const compiled = compileGuard(from || text);
  if (compiled) return compiled;
  throw new Refusal(
    `No guard follows for certain from "${from || text}". Name the command, path or token plainly, or use --set.`,
  );
}

function withExceptions(guard: Guard, added: string[]): Guard {
  if (added.length === 0) return guard;
  const narrowed = { ...guard, except: [...new Set([...(guard.except ?? []), ...added])] };
  return armed(
    withWrongStillWrong(narrowed),
    'That exception would leave the guard with nothing to stop, so use --remove',
  );
}

/** An exception may happen to cover the wrong example while the guard has other commands to stop. */
function withWrongStillWrong(guard: Guard): Guard {
  const others = guard.kind === 'command' && typeof guard.wrong === 'string' ? (guard.commands ?? []) : [];
  return (
    [guard, ...others.map((wrong) => ({ ...guard, wrong }))].find((candidate) => 'guard' in armGuard(candidate)) ??
    guard
  );
}

function armed(raw: unknown, failure: string): Guard {
  const result = armGuard(raw);
  if ('reason' in result) throw new Refusal(`${failure}: ${result.reason}.`);
  return result.guard;
}
