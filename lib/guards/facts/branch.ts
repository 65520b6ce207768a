import { wildcardCovers } from '../globs.ts';
import { splitItems } from '../guard.ts';
import { matchesOf } from '../regex.ts';
import type { Test } from '../schema.ts';
import { branchesChangedBy, branchMadeBy, EVERY_BRANCH } from '../shell/git.ts';
import type { Situation } from '../situation.ts';
import type { Action, Fact } from './fact.ts';
import { describeItems, flawInItems } from './items.ts';

type Item = NonNullable<Test['branch']>[number];

/** The branch that is made, that a commit or push lands on, or else that is checked out. */
export const branch: Fact<'branch'> = {
  moments: ['run', 'read', 'edit', 'create', 'delete', 'branch', 'commit', 'push', 'pr', 'tool', 'finish'],

  read(items, action, situation, { part }) {
    const names = branchesOf(action, situation).filter((name) => !/[$`]/.test(name));
    if (names.length === 0) return undefined;
    const { wanted, excluded } = splitItems(items);
    const fits = (name: string): boolean =>
      !excluded.some((item) => isBranch(item, name, situation)) &&
      (wanted.length === 0 || wanted.some((item) => isBranch(item, name, situation)));
    const isMade = action.moment === 'branch';
    const advice = isMade ? 'Give it a name that the rule allows.' : 'Work on another branch: `git switch -c <name>`.';
    if (part === 'require') {
      const stray = names.find((name) => !fits(name));
      if (stray === undefined) return { holds: true };
      const subject = isMade ? { kind: 'text' as const, text: stray } : undefined;
      return { holds: false, detail: `the branch ${stray} does not match ${describeItems(items)}`, advice, subject };
    }
    const [first] = wanted;
    const name = names.includes(EVERY_BRANCH) ? (typeof first === 'string' ? first : 'every branch') : names.find(fits);
    if (name === undefined) return { holds: false };
    if (isMade)
      return { holds: true, detail: `it makes the branch ${name}`, advice, subject: { kind: 'text', text: name } };
    const isForced = action.step?.forms.flat().some((word) => word.startsWith('--force'));
    return {
      holds: true,
      detail: `on ${name}`,
      advice: isForced ? undefined : advice,
      subject: { kind: 'command', pattern: 'git commit', branch: name },
    };
  },

  describe: (items) =>
    items.every((item) => typeof item === 'string' && !item.startsWith('!'))
      ? items.join(' or ')
      : describeItems(items),
  flaw: (items) => flawInItems(items),
};

function branchesOf({ moment, step, activity, cwd }: Action, situation: Situation): string[] {
  if (moment === 'branch') return [(step && branchMadeBy(step)) ?? []].flat();
  if (activity.branch) return [activity.branch];
  return step ? branchesChangedBy(step, activity.steps, situation) : [situation.branch?.(cwd) ?? []].flat();
}

/** In a branch's name `*` also covers a slash, and `feat/` means `feat/*`. */
function isBranch(item: Item, name: string, situation: Situation): boolean {
  if (typeof item !== 'string') return Boolean(matchesOf(item.regex, [name], situation)?.[0]?.length);
  const flat = (text: string): string => text.replaceAll('/', ':');
  return item === name || wildcardCovers(flat(item.replace(/\/$/, '/*').replace(/\*+/g, '*')), flat(name));
}
