import { LIMITS } from '../rules/limits.ts';
import { actionsIn } from './actions.ts';
import { type Activity, activityOf } from './activity.ts';
import type { Call } from './call.ts';
import type { Action } from './facts/fact.ts';
import { testsOf, usesFact } from './guard.ts';
import { isRequested } from './request/requested.ts';
import type { Guard } from './schema.ts';
import type { Situation, SituationWithParser } from './situation.ts';
import { withinTime } from './time-limit.ts';
import { type Breach, verdictOn } from './verdict.ts';

export type Finding<Rule> = {
  rule: Rule;
  /** `excepted`: it would be broken, but the user asked for this. */
  outcome: 'broken' | 'excepted' | 'followed';
  /** Goes on from "It": "runs `npm`". Empty when followed. */
  what: string;
  /** What to do instead, in whole sentences. */
  advice: string;
  /** An `except` that would let such a call through, safe to show between single quotes. */
  narrowing?: string;
};

/** Hears of a rule whose guard could not judge all of a call. */
export type OnGiveUp<Rule> = (rule: Rule, why: string) => void;

type Guarded = { guard: Guard; scope?: string };

const NO_ALTERNATIVE = 'Take another way if the rule leaves one. Otherwise skip this step and tell the user.';

/** `judge` without the shell parser built in, for a hook that loads it only when the call needs it. */
export function findingsOn<Rule extends Guarded>(
  rules: Rule[],
  call: Call,
  situation: SituationWithParser,
  onGiveUp?: OnGiveUp<Rule>,
): Finding<Rule>[] {
  let activity: Activity | undefined;
  let actionsFor: ReturnType<typeof actionsIn> | undefined;
  return findingsOf(rules, situation, onGiveUp, ({ guard, scope }, own) => {
    activity ??= activityOf(call, situation);
    if (activity.unread) own.giveUp?.(activity.unread);
    actionsFor ??= actionsIn(call, activity, situation);
    return actionsFor(guard, scope === 'global');
  });
}

/** The same for the end of a turn, which began at the time `since` and closes with the agent's `reply`. */
export function findingsOnTurn<Rule extends Guarded>(
  rules: Rule[],
  turn: { since: string; reply?: string },
  situation: SituationWithParser,
  onGiveUp?: OnGiveUp<Rule>,
): Finding<Rule>[] {
  const activity = { steps: [], proven: [], touches: [] };
  const action: Action = { moment: 'finish', tool: '', cwd: situation.root, activity, ...turn };
  return findingsOf(rules, situation, onGiveUp, ({ guard }) => (guard.on.includes('finish') ? [action] : []));
}

/** The user's own guards go first and have their own time, so that nothing in a repository can crowd them out. */
function findingsOf<Rule extends Guarded>(
  rules: Rule[],
  situation: SituationWithParser,
  onGiveUp: OnGiveUp<Rule> | undefined,
  actionsFor: (rule: Rule, situation: SituationWithParser) => Action[],
): Finding<Rule>[] {
  const judged = new Map<Rule, Finding<Rule>[]>();
  const judgeGroup = (group: Rule[], milliseconds: number): void => {
    const judgeAll = (): void => {
      for (const rule of group.toSorted((a, b) => Number(hasRegex(a)) - Number(hasRegex(b)))) {
        const own = { ...situation, giveUp: (why: string) => onGiveUp?.(rule, why) };
        const verdicts = actionsFor(rule, own).flatMap((action) => verdictOn(rule.guard, action, own) ?? []);
        judged.set(rule, findingOf(rule, verdicts, situation));
      }
    };
    if (situation.unhurried || group.length === 0) judgeAll();
    else withinTime(milliseconds, judgeAll);
    for (const rule of group) if (!judged.has(rule)) onGiveUp?.(rule, `the guards took over ${milliseconds / 1000} s`);
  };
  const own = rules.filter(({ scope }) => scope !== 'team');
  const team = rules.filter(({ scope }) => scope === 'team');
  judgeGroup(own, LIMITS.judgeMs);
  judgeGroup(team, LIMITS.teamJudgeMs);
  return [...own, ...team].flatMap((rule) => judged.get(rule) ?? []);
}

/** A regex may be slow, so such guards go last. */
function hasRegex({ guard }: Guarded): boolean {
  return JSON.stringify(testsOf(guard)).includes('"regex":');
}

function findingOf<Rule extends { guard: Guard }>(
  rule: Rule,
  verdicts: (Breach | 'followed')[],
  situation: Situation,
): Finding<Rule>[] {
  const { guard } = rule;
  const breaches = verdicts.filter((verdict) => verdict !== 'followed');
  const unasked = breaches.find(
    ({ subject }) => !subject || !situation.prompts?.length || !isRequested(subject, situation),
  );
  if (unasked) {
    const instead =
      guard.instead && (/[.!]$/.test(guard.instead) ? guard.instead : `Use \`${guard.instead}\` instead.`);
    const fallback = usesFact(guard, 'added', 'code', 'file', 'message')
      ? 'Write it another way, or leave it out and tell the user.'
      : NO_ALTERNATIVE;
    return [
      {
        rule,
        outcome: 'broken',
        what: unasked.what,
        narrowing: quotable(unasked.narrowing),
        advice: instead ?? unasked.advice ?? fallback,
      },
    ];
  }
  const [asked] = breaches;
  if (asked && !guard.unless_asked)
    return [{ rule, outcome: 'excepted', what: asked.what, narrowing: quotable(asked.narrowing), advice: '' }];
  return verdicts.length > 0 ? [{ rule, outcome: 'followed', what: '', advice: '' }] : [];
}

function quotable(text: string | undefined): string | undefined {
  return text && /^[\w .:/*@-]{1,200}$/.test(text) ? text : undefined;
}
