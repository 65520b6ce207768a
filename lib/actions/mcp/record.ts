import { renderRuleFile } from '../../formats/rule-file.ts';
import { commandLine } from '../../instinct/command-line.ts';
import { openDraft } from '../../store/draft.ts';
import { readLibrary } from '../../store/library.ts';
import type { Place } from '../../store/place.ts';
import { validateContent } from '../curation/gate.ts';
import { type Proposed, type Recorded, recordLesson } from '../curation/record.ts';
import { addRule, addTo } from '../rules/add.ts';
import { summaryOf } from '../rules/summary.ts';

export type Report = Pick<Proposed, 'text' | 'failureMode' | 'details' | 'answers'> & { quote?: string };

export type Outcome = Omit<Recorded, 'result'> & { result: Recorded['result'] | 'waiting' };

/**
 * Records a rule that an agent reports. With the user's words behind it, it applies once the gate approves.
 * Without, as in a tool whose prompts we never see, it waits for `confirm` unless the gate rejects it.
 */
export async function recordRule(place: Place, { quote, ...report }: Report): Promise<Outcome> {
  const { text, details, failureMode, answers } = report;
  const addition = { text, quote, details, fields: { failure_mode: failureMode } };
  const trial = addTo(openDraft(place, readLibrary(place)), addition);
  if (!trial.waiting) return recordLesson(place, { ...report, quotes: quote ? [quote] : [], kind: 'stated' });

  const gate = validateContent(place, renderRuleFile(trial.rule.instinct), { answers });
  if (gate.verdict === 'REJECTED')
    return { result: 'skipped', reason: `${trial.waiting} The gate rejects it too.`, gate };
  const { rule } = await addRule(place, addition);
  if (rule.status === 'archived') return { result: 'skipped', reason: `The user took back ${rule.id}.` };
  const reason = `${trial.waiting} It does not apply until the user runs "${commandLine('confirm', rule.id)}".`;
  return { result: 'waiting', reason, rule: summaryOf(rule, place.now) };
}
