// The guards that come with `add`. The agent may add to what a rule stops, and needs the user to take from it.
import { type Given, readGuards } from '../guards/given.ts';
import { guardField, guardKey, includesGuards } from '../guards/key.ts';
import { bearsOnRule } from '../guards/relevance.ts';
import type { Guard } from '../guards/schema.ts';
import type { Context } from '../store/context.ts';
import type { Draft } from '../store/draft.ts';
import { recentPrompts } from '../store/recent-sessions.ts';
import type { Rule } from '../store/rule.ts';
import { openSession } from '../store/session.ts';
import type { Trial } from './replay/trial.ts';

/** Why the user must see these guards first, if they must. */
export function doubtAboutGuards({ guards }: Given, text: string, trial: Trial | undefined): string | undefined {
  if (!guards.every((guard) => bearsOnRule(guard, text))) return 'The guard names nothing that the rule does.';
  return trial?.stopsMuch ? 'The guard would have stopped much ordinary work.' : undefined;
}

/** Why only the user can give this rule these guards, if that is so. */
export function doubtAboutChange(context: Context, rule: Rule, given: Given): string | undefined {
  if (rule.instinct.guard === false) return "The user removed this rule's guard.";
  if (rule.scope === 'global') return 'Only the user can change a rule that holds in every project.';
  const own = justGiven(context, rule);
  const stopsLess = rule.guards.some((guard) => !includesGuards(own, [guard]) && isNarrowedBy(guard, given));
  return stopsLess ? 'The guard would stop less than the one that the rule has.' : undefined;
}

/** The given guards name as right a call that this one stops. */
function isNarrowedBy(guard: Guard, { guards }: Given): boolean {
  if (includesGuards(guards, [guard])) return false;
  const right = guards.flatMap(({ on, right = [] }) => (String(on) === String(guard.on) ? right : []));
  return right.length > 0 && 'reason' in readGuards({ ...guard, right });
}

/** The rule with the given guards beside its own, less those that they narrow or that the agent has just given. */
export function withGuards(draft: Draft, rule: Rule, given: Given): { rule: Rule; keptGuards: boolean } {
  const own = draft.context.actor === 'agent' ? justGiven(draft.context, rule) : [];
  const guardsIn = (written: unknown): Guard[] => {
    const read = readGuards(written);
    return 'guards' in read ? read.guards : [];
  };
  const kept = rule.written.filter((written) => {
    const guards = guardsIn(written);
    return !includesGuards([...own, ...given.guards], guards) && !guards.some((guard) => isNarrowedBy(guard, given));
  });
  const isSame =
    kept.length + given.written.length === rule.written.length && includesGuards(rule.guards, given.guards);
  if (isSame) return { rule, keptGuards: false };
  const guard = guardField([...kept, ...given.written]);
  const updated = draft.update(rule, { ...rule.instinct, guard, updated_at: draft.context.now.toISOString() });
  return { rule: updated, keptGuards: kept.length > 0 };
}

export function noteGiven(context: Context, rule: Rule, guards: Guard[]): void {
  const log = openSession(context);
  for (const guard of guards) log.append('once', { key: givenKey(rule, guard) });
}

/** The guards that the agent gave this rule since the user last spoke, if it has stopped nothing yet. */
function justGiven(context: Context, rule: Rule): Guard[] {
  const log = openSession(context);
  const noted = log.read('once').filter(({ key }) => key.startsWith(`gave ${rule.id} `));
  if (noted.length === 0 || log.read('guard').some(({ id }) => id === rule.id)) return [];
  const spoke =
    recentPrompts(context)
      .map(({ ts }) => ts)
      .sort()
      .at(-1) ?? '';
  return rule.guards.filter((guard) => noted.some(({ key, ts }) => key === givenKey(rule, guard) && ts >= spoke));
}

function givenKey({ id }: Rule, guard: Guard): string {
  return `gave ${id} ${guardKey(guard)}`;
}
