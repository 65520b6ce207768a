// A pattern that its citations do not bear out is kept as a candidate, which only the user can activate.

import { namedWithReach } from '../../guards/mention.ts';
import { commandLine, commandToType } from '../../rules/command-line.ts';
import type { Evidence } from '../../rules/schema.ts';
import type { Context } from '../context.ts';
import type { Draft } from '../draft.ts';
import { queueNotice } from '../notices.ts';
import { isInForce } from '../rule.ts';
import { type Learned, learn, type RuleReport } from './learn.ts';

export const NOT_BORNE_OUT = 'Code cannot verify it from the cited lines.';

/** `waiting` says why the rule does not apply, and how to approve it. */
export type Held = Learned & { waiting?: string };

export function holdForUser(
  draft: Draft,
  report: Pick<RuleReport, 'text' | 'source' | 'fields'>,
  origin: Partial<Evidence>,
): Held {
  const { session, now } = draft.context;
  const evidence = { ...origin, session, ts: now.toISOString(), kind: 'unverified', summary: NOT_BORNE_OUT };
  const learned = learn(draft, { ...report, evidence, byAgent: true });
  if (learned.result === 'retired' || isInForce(learned.rule)) return learned;
  const waiting = `${NOT_BORNE_OUT} It waits until the user agrees to "${commandLine('confirm', learned.rule.id)}".`;
  return { ...learned, waiting };
}

/** The user does not see the output of the agent's commands. */
export function tellOfHeld(context: Context, { result, rule, waiting }: Held): void {
  if (context.actor !== 'agent' || !waiting || result === 'known') return;
  const approve = `To apply it: ${commandToType('confirm', rule.id)}`;
  queueNotice(context, `Instincts: the agent proposes ${namedWithReach(rule)}. ${NOT_BORNE_OUT} ${approve}`);
}
