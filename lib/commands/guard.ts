import { compileGuards } from '../guards/compile.ts';
import { withExceptionIn } from '../guards/exception.ts';
import { acceptGuards, type Given } from '../guards/given.ts';
import { guardField } from '../guards/key.ts';
import { momentsOf } from '../guards/traits.ts';
import { Refusal } from '../rules/refusal.ts';
import { change } from '../store/change.ts';
import type { Context } from '../store/context.ts';
import { findRule } from '../store/find-rule.ts';
import { readLibrary } from '../store/library.ts';
import type { Rule } from '../store/rule.ts';

export type GuardChange = {
  /** A guard or a list of guards, as data. */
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
    const guard = !wanted.remove && guardField((wanted.except ?? []).reduce(narrowed, baseOf(rule, wanted)).written);
    return draft.update(rule, { ...rule.instinct, guard, updated_at: context.now.toISOString() });
  });
}

function baseOf({ id, text, guards, written, unarmed }: Rule, { set, from }: GuardChange): Given {
  if (set !== undefined) return accepted(set, 'That guard was not set');
  if (from === undefined) {
    if (guards.length > 0) return { guards, written };
    throw new Refusal(unarmed ? `The guard of ${id} is not armed: ${unarmed}.` : `${id} has no guard to narrow.`);
  }
  const compiled = compileGuards(from || text);
  if (compiled.length > 0) return { guards: compiled, written: compiled };
  throw new Refusal(
    `No guard follows for certain from "${from || text}". Name the command, path or token plainly, or use --set.`,
  );
}

function narrowed({ guards, written }: Given, item: string): Given {
  const rest = withExceptionIn(written, item);
  if (rest.length === 0)
    throw new Refusal('That exception would leave the guard with nothing to stop, so use --remove.');
  if (guards.every((guard) => momentsOf(guard).join() === 'finish'))
    throw new Refusal('A guard on the end of a turn takes no exceptions. Change it with --set.');
  return accepted(rest, 'That exception was not added');
}

function accepted(raw: unknown, failure: string): Given {
  const given = acceptGuards(raw);
  if ('reason' in given) throw new Refusal(`${failure}: ${given.reason}.`);
  return given;
}
