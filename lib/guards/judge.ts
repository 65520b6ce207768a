import type { Call } from './call.ts';
import type { Facts } from './facts.ts';
import { type Finding, findingsOn, type OnGiveUp } from './findings.ts';
import type { Guard } from './schema.ts';
import { parseShell } from './shell/steps.ts';

export type { Finding };

/** One finding for each rule that had a chance to apply to the call. Gives up rather than hang. */
export function judge<Rule extends { guard: Guard; scope?: string }>(
  rules: Rule[],
  call: Call,
  facts: Facts,
  onGiveUp?: OnGiveUp<Rule>,
): Finding<Rule>[] {
  return findingsOn(rules, call, { ...facts, parseShell }, onGiveUp);
}
