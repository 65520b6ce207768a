import type { Call } from './call.ts';
import { type Finding, findingsOn, type OnGiveUp } from './findings.ts';
import type { Guard } from './schema.ts';
import { parseShell } from './shell/steps.ts';
import type { Situation } from './situation.ts';

export type { Finding };

/** One finding for each rule that had a chance to apply to the call. Gives up rather than hang. */
export function judge<Rule extends { guard: Guard; scope?: string }>(
  rules: Rule[],
  call: Call,
  situation: Situation,
  onGiveUp?: OnGiveUp<Rule>,
): Finding<Rule>[] {
  return findingsOn(rules, call, { ...situation, parseShell }, onGiveUp);
}
