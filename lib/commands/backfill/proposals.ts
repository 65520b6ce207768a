// Works out what past rules would add to a project's rules, by learning them in a draft that is never saved.
import { countOf, ladderOf } from '../../rules/confidence.ts';
import type { Evidence } from '../../rules/schema.ts';
import { ruleReportOf } from '../../session/save-rules.ts';
import type { Context } from '../../store/context.ts';
import { type Draft, openDraft } from '../../store/draft.ts';
import { learn, type RuleReport } from '../../store/learning/learn.ts';
import { readLibrary } from '../../store/library.ts';
import type { Rule } from '../../store/rule.ts';
import { isSamePrompt, isSameWords, type PastRule } from './past-rules.ts';

/** A rule file drops evidence from the middle of a long list, so past this much a prompt cannot be known as counted. */
const AMPLE_EVIDENCE = 20;

export type Proposal = {
  project: Context;
  /** As it would be. */
  rule: Rule;
  /** As it is, if the project has it already. */
  before?: Rule;
  /** Stored rules that it would supersede. */
  replaces: Rule[];
  reports: RuleReport[];
};

/** Past rules that add nothing: already `known`, `retired` by the user, or `overruled` by a later rule. */
export type PassedOver = { known: number; retired: number; overruled: number };

/** `pastRules` are the project's, oldest first. */
export function proposalsFor(
  project: Context,
  pastRules: PastRule[],
  transcribed: Set<string>,
  passed: PassedOver,
): Proposal[] {
  const library = readLibrary(project);
  const evidence = library.rules.flatMap(({ instinct }) => instinct.evidence);
  const stored = (id: string): Rule | undefined => library.rules.find((rule) => rule.id === id);
  const draft = openDraft(project, library);
  const proposals = new Map<string, Proposal>();
  const all = pastRules.map((pastRule) => ruleReportFor(pastRule, evidence, transcribed));
  const standing = notOverruled(openDraft(project, library), all);
  passed.overruled += all.length - standing.length;
  for (const report of standing) {
    const { result, rule, superseded } = learn(draft, report);
    const before = stored(rule.id);
    if (result === 'retired') passed.retired++;
    else if (result === 'conflict') passed.overruled++;
    else if (result === 'known' || (before && isAmple(before, report))) passed.known++;
    else {
      const { reports = [], replaces = [] } = proposals.get(rule.id) ?? {};
      reports.push(report);
      replaces.push(...superseded.flatMap(({ id }) => stored(id) ?? []));
      proposals.set(rule.id, { project, rule, before, replaces, reports });
    }
    for (const { id } of superseded) {
      passed.overruled += proposals.get(id)?.reports.length ?? 0;
      proposals.delete(id);
    }
  }
  return [...proposals.values()];
}

/** Newest first, so that of several changes of mind the last one stands. */
function notOverruled(draft: Draft, reports: RuleReport[]): RuleReport[] {
  return reports
    .toReversed()
    .filter((report) => learn(draft, report).result !== 'conflict')
    .reverse();
}

/** A prompt that the store has under another key, as after a fork or from the history, takes that key. */
function ruleReportFor(pastRule: PastRule, evidence: Evidence[], transcribed: Set<string>): RuleReport {
  const { rule, sessions, keys, ts } = pastRule;
  const [session = ''] = sessions;
  const isThisPrompt = (item: Evidence): boolean => {
    if (sessions.includes(item.session)) return isSameWords(rule.clause, item.summary);
    const areBothTranscribed = transcribed.has(session) && transcribed.has(item.session);
    return !areBothTranscribed && isSamePrompt(pastRule, item.summary, Date.parse(item.ts));
  };
  const counted = evidence.find(({ key = '' }) => keys.includes(key)) ?? evidence.find(isThisPrompt);
  const prompt = { session, key: counted?.key ?? keys[0] ?? '', ts: new Date(ts).toISOString() };
  return { ...ruleReportOf(rule, prompt), source: 'backfill' };
}

function isAmple({ instinct }: Rule, { evidence }: RuleReport): boolean {
  return countOf(instinct, ladderOf(evidence.kind)) >= AMPLE_EVIDENCE;
}
