import { renderRuleFile } from '../formats/rule-file.ts';
import { commandLine } from '../rules/command-line.ts';
import type { Context } from '../store/context.ts';
import { openDraft } from '../store/draft.ts';
import { readLibrary } from '../store/library.ts';
import { addRule, addTo } from './add.ts';
import { validateContent } from './gate/gate.ts';
import { type Proposed, type Recorded, recordProposed } from './learn/record.ts';
import { summaryOf } from './summary.ts';

export type Report = Pick<Proposed, 'text' | 'failureMode' | 'details' | 'answers'> & { quote?: string };

export type Outcome = Omit<Recorded, 'result'> & { result: Recorded['result'] | 'waiting' };

/**
 * Records a rule that an agent reports. With the user's words behind it, it applies once the gate approves.
 * Without, as in a tool whose prompts we never see, it waits for `confirm` unless the gate rejects it.
 */
export async function recordRule(context: Context, { quote, ...report }: Report): Promise<Outcome> {
  const { text, details, failureMode, answers } = report;
  const addition = { text, quote, details, fields: { failure_mode: failureMode } };
  const trial = addTo(openDraft(context, readLibrary(context)), addition);
  if (!trial.waiting) return recordProposed(context, { ...report, quotes: quote ? [quote] : [], kind: 'stated' });

  const gate = validateContent(context, renderRuleFile(trial.rule.instinct), { answers });
  if (gate.verdict === 'REJECTED')
    return { result: 'skipped', reason: `${trial.waiting} The gate rejects it too.`, gate };
  const { rule } = await addRule(context, addition);
  if (rule.status === 'archived') return { result: 'skipped', reason: `The user took back ${rule.id}.` };
  const reason = `${trial.waiting} It does not apply until the user runs "${commandLine('confirm', rule.id)}".`;
  return { result: 'waiting', reason, rule: summaryOf(rule, context.now) };
}
