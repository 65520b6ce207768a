// Rules that the agent wrote into a file. Each has a mark in the store until the user confirms it.
import { basename, join } from 'node:path';
import { LADDERS } from '../rules/confidence.ts';
import { hash } from '../rules/hash.ts';
import { type Context, type InProject, projectStatePath, statePath } from './context.ts';
import { listNames, writeAtomic } from './files.ts';
import { wordingOf } from './personal.ts';
import { type Rule, ruleAt } from './rule.ts';
import type { Step } from './transaction.ts';

/** With `onlyGuard` the words were there before, so the rule applies again once its guard is put back. */
export function markAgentWritten(context: InProject, rule: Rule, onlyGuard: boolean): void {
  writeAtomic(join(marksDir(context, rule.scope), markOf(rule, onlyGuard ? wordingOf(rule) : rule.text)), '');
}

/** Gives the marked rules of one scope the standing of any other unverified word of the agent's. */
export function withAgentsWaiting(context: Context, scope: Rule['scope'], rules: Rule[]): Rule[] {
  const dir = marksDir(context, scope);
  const marks = new Set(listNames(dir));
  if (marks.size === 0) return rules;
  return rules.map((rule) => {
    const mark = [markOf(rule, rule.text), markOf(rule, wordingOf(rule))].find((name) => marks.has(name));
    if (!mark || rule.status === 'archived') return rule;
    const instinct = { ...rule.instinct, status: 'candidate' as const, confidence: LADDERS.unverified?.[0] ?? 0 };
    return { ...ruleAt({ ...rule, instinct }, rule, context.now), agentMark: join(dir, mark) };
  });
}

/** For a change in which the user makes the rule their own. */
export function unmarkSteps({ agentMark }: Rule): Step[] {
  return agentMark ? [{ remove: agentMark }] : [];
}

/** By the file's name alone, so that the mark holds in every clone and working tree. */
function markOf({ scope, file }: Rule, wording: string): string {
  return hash(`${scope}\n${basename(file)}\n${wording}`);
}

function marksDir(context: InProject, scope: Rule['scope']): string {
  return scope === 'global' ? statePath(context.home, 'agent-written') : projectStatePath(context, 'agent-written');
}
