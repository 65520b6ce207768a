import { checkQuote, isDoubt } from '../../detect/quote.ts';
import { clip, type Details, oneLine } from '../../rules/body.ts';
import { countOf, liveEvidence } from '../../rules/confidence.ts';
import { meaningOf } from '../../rules/meaning.ts';
import { Refusal } from '../../rules/refusal.ts';
import { nearest } from '../../rules/related.ts';
import { redact } from '../../rules/secrets.ts';
import { sessionSignals } from '../../session/signals/session.ts';
import type { Draft } from '../../store/draft.ts';
import {
  enriched,
  evidenceOf,
  isSameClause,
  type Learned,
  learn,
  type RuleReport,
} from '../../store/learning/learn.ts';
import { recentPrompts } from '../../store/recent-sessions.ts';
import type { Rule } from '../../store/rule.ts';
import { addTo } from '../add.ts';
import { weaknessOfConfirmation, weaknessOfCorrection, weaknessOfSignal } from './thresholds.ts';

/** A rule in the agent's words, with where its evidence is to be found. */
export type Claim = {
  text: string;
  /** A few of the user's words from each prompt that bears it out. */
  quotes?: string[];
  kind?: 'stated' | 'correction' | 'confirmation';
  /** The id of one of this session's signals, instead of quotes. */
  signal?: string;
  plausibleDefault?: boolean;
  failureMode?: string;
  details?: Details;
  global?: boolean;
  /** A guard or a list of guards, as data. */
  guard?: unknown;
  /** The user will be asked which rules to keep, so one that code cannot check waits for them and is not skipped. */
  willAsk?: boolean;
};

export type Counted = { rule: Rule; before?: Rule };

type Wording = Pick<RuleReport, 'text' | 'global' | 'details' | 'fields'>;

const REFUSED: Partial<Record<Learned['result'], string>> = {
  retired: 'the user took back',
  conflict: 'it conflicts with',
};

/** Counts a claim's evidence on the draft, or says why there is not enough of it. */
export function count(draft: Draft, claim: Claim): Counted | string {
  const { text, global, details, failureMode, signal } = claim;
  const wording = { text, global, details, fields: { failure_mode: failureMode && oneLine(failureMode) } };
  const steps = signal ? countSignal(draft, wording, signal) : countQuotes(draft, wording, claim);
  if (typeof steps === 'string') return steps;
  const refused = steps.find(({ result }) => REFUSED[result]);
  if (refused) return `${REFUSED[refused.result]} ${refused.rule.id} ("${refused.rule.text}")`;
  const [first, last] = [steps[0], steps.at(-1)];
  if (!first || !last) return "there is no evidence: give --quote with the user's words, or --signal";
  const isDone = steps.every(({ result }) => result === 'known') && last.rule.instinct.curator_approved;
  if (isDone && claim.guard === undefined) return `already covered by ${last.rule.id}`;
  if (last.result !== 'known') return { rule: last.rule, before: first.before };
  // Evidence that was counted before can still bring the failure mode and examples that the gate asks for.
  const report = {
    ...wording,
    source: 'agent',
    byAgent: true,
    evidence: { session: '', kind: 'note', summary: '', ts: '' },
  };
  return {
    rule: draft.update(last.rule, enriched(last.rule.instinct, report, draft.context.now)),
    before: first.before,
  };
}

function countQuotes(
  draft: Draft,
  wording: Wording,
  { quotes = [], kind = 'correction', plausibleDefault, willAsk }: Claim,
): Learned[] | string {
  const prompts = recentPrompts(draft.context);
  const checks = quotes.map((quote) => checkQuote(redact(quote), wording.text, prompts));
  const [doubt] = checks.flatMap((check) => (!check.ok && isDoubt(check.reason) ? check.reason : []));
  if (willAsk && doubt) {
    const evidence = evidenceOf(draft.context, 'unverified', doubt);
    return [learn(draft, { ...wording, evidence, source: 'agent', byAgent: true })];
  }
  if (kind === 'stated') {
    const added = quotes.map((quote) => addTo(draft, { ...wording, quote }));
    return added.find(({ waiting }) => waiting)?.waiting ?? added;
  }
  const steps: Learned[] = [];
  const said: string[] = [];
  for (const check of checks) {
    if (!check.ok) return check.reason;
    const { session, key, ts, text } = check.prompt;
    const evidence = { session, key, ts, kind, summary: check.clause };
    const report = { ...wording, evidence, source: 'agent', byAgent: true, sometimes: check.sometimes };
    steps.push(learn(draft, { ...report, text: (steps[0]?.rule ?? recordedAs(draft.rules, report) ?? wording).text }));
    said.push(text);
  }
  const rule = steps.at(-1)?.rule;
  if (!rule || rule.active) return steps;
  if (kind === 'confirmation') return weaknessOfConfirmation(said) ?? steps;
  return weaknessOfCorrection(said, countOf(rule.instinct, 'correction'), plausibleDefault) ?? steps;
}

/** The rule that the hook made of this very clause, which the agent's wording must not duplicate. */
function recordedAs(rules: Rule[], { text, evidence }: RuleReport): Rule | undefined {
  const holders = rules.filter(({ instinct }) => liveEvidence(instinct).some((item) => isSameClause(item, evidence)));
  const isAlike = ({ rule, relation }: { rule: Rule; relation: string }): boolean =>
    relation !== 'opposite' && (relation !== 'unrelated' || rule.instinct.source === 'prompt');
  return nearest(holders, meaningOf(text)).find(isAlike)?.rule;
}

function countSignal(draft: Draft, wording: Wording, id: string): Learned[] | string {
  const { context } = draft;
  const signal = sessionSignals(context).find((one) => one.id === id);
  if (!signal)
    throw new Refusal(`This session has no signal "${clip(oneLine(id), 60)}". "instincts learn" lists them.`);
  const weakness = weaknessOfSignal(signal);
  if (weakness) return weakness;
  const seen = [signal.summary, ...signal.examples].join(' ').toLowerCase();
  const named = meaningOf(wording.text).terms.map((term) => term.replace(/^\w+:(?=.)/, '').toLowerCase());
  const bearsOn = named.some((term) => term.length > 1 && seen.includes(term));
  if (!bearsOn) return `it names nothing that the signal shows (${signal.summary})`;
  const said = {
    session: context.session,
    ts: context.now.toISOString(),
    kind: signal.evidence,
    summary: signal.summary,
  };
  return signal.keys.map((key) =>
    learn(draft, { ...wording, source: 'agent', byAgent: true, evidence: { ...said, key } }),
  );
}
