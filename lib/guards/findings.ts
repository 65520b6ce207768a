import { LIMITS } from '../rules/limits.ts';
import { type Activity, activityOf } from './activity.ts';
import type { Call } from './call.ts';
import { judgeCommand } from './kinds/command.ts';
import { judgeContent } from './kinds/content.ts';
import { judgeFinish, judgeOrder } from './kinds/order.ts';
import { judgePath } from './kinds/path.ts';
import type { Verdict } from './kinds/verdict.ts';
import { inRepository } from './paths.ts';
import type { Guard } from './released-schema.ts';
import { isRequested } from './request/requested.ts';
import { gitOf } from './shell/git.ts';
import type { Situation, SituationWithParser } from './situation.ts';
import { withinTime } from './time-limit.ts';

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
  let local: Activity | undefined;
  return findingsOf(rules, situation, onGiveUp, ({ guard, scope }, own) => {
    activity ??= activityOf(call, situation);
    if (activity.unread) own.giveUp?.(activity.unread);
    if (scope === 'global') return verdictOf(guard, activity, own);
    local ??= inThisProject(activity, situation);
    return verdictOf(guard, local, own);
  });
}

/** The same for the end of a turn, which began at the time `since`. */
export function findingsOnTurn<Rule extends Guarded>(
  rules: Rule[],
  since: string,
  situation: SituationWithParser,
  onGiveUp?: OnGiveUp<Rule>,
): Finding<Rule>[] {
  return findingsOf(rules, situation, onGiveUp, ({ guard }, own) =>
    guard.kind === 'order' ? judgeFinish(guard, since, own) : { breaches: [], followed: false },
  );
}

/** The user's own guards go first and have their own time, so that nothing in a repository can crowd them out. */
function findingsOf<Rule extends Guarded>(
  rules: Rule[],
  situation: SituationWithParser,
  onGiveUp: OnGiveUp<Rule> | undefined,
  decide: (rule: Rule, situation: SituationWithParser) => Verdict,
): Finding<Rule>[] {
  const judged = new Map<Rule, Finding<Rule>[]>();
  const judgeGroup = (group: Rule[], milliseconds: number): void => {
    const judgeAll = (): void => {
      for (const rule of group.toSorted((a, b) => Number(hasRegex(a)) - Number(hasRegex(b)))) {
        const verdict = decide(rule, { ...situation, giveUp: (why) => onGiveUp?.(rule, why) });
        judged.set(rule, findingOf(rule, verdict, situation));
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
  return 'regex' in guard && guard.regex !== undefined;
}

/** "Use pnpm here" says nothing about `cd ../other && npm install`. */
function inThisProject(activity: Activity, situation: Situation): Activity {
  const isHere = (folder: string): boolean =>
    inRepository(folder, situation) !== undefined || !situation.isOtherProject?.(folder);
  return { ...activity, steps: activity.steps.filter((step) => isHere(gitOf(step)?.folder ?? step.cwd)) };
}

function verdictOf(guard: Guard, activity: Activity, situation: SituationWithParser): Verdict {
  switch (guard.kind) {
    case 'command':
      return judgeCommand(guard, activity, situation);
    case 'path':
      return judgePath(guard, activity, situation);
    case 'content':
      return judgeContent(guard, activity, situation);
    case 'order':
      return judgeOrder(guard, activity, situation);
  }
}

function findingOf<Rule extends { guard: Guard }>(
  rule: Rule,
  { breaches, followed }: Verdict,
  situation: Situation,
): Finding<Rule>[] {
  const { guard } = rule;
  const unasked = breaches.find(({ subject }) => !situation.prompts?.length || !isRequested(subject, situation));
  if (unasked) {
    const instead =
      guard.instead && (/[.!]$/.test(guard.instead) ? guard.instead : `Use \`${guard.instead}\` instead.`);
    const fallback =
      guard.kind === 'content' ? 'Write it another way, or leave it out and tell the user.' : NO_ALTERNATIVE;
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
  if (asked && !(guard.kind === 'command' && guard.unless_asked))
    return [{ rule, outcome: 'excepted', what: asked.what, narrowing: quotable(asked.narrowing), advice: '' }];
  return asked || followed ? [{ rule, outcome: 'followed', what: '', advice: '' }] : [];
}

function quotable(text: string | undefined): string | undefined {
  return text && /^[\w .:/*@-]{1,200}$/.test(text) ? text : undefined;
}
