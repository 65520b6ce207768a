// `add`: the user stating a rule, or the agent reporting one that the user stated.

import { checkQuote, holdsQuote } from '../detect/quote.ts';
import { compileGuards } from '../guards/compile.ts';
import { acceptGuards, type Given } from '../guards/given.ts';
import { guardField, includesGuards } from '../guards/key.ts';
import { type Details, oneLine } from '../rules/body.ts';
import { isUsersWord, liveEvidence } from '../rules/confidence.ts';
import { hash } from '../rules/hash.ts';
import { meaningOf } from '../rules/meaning.ts';
import { Refusal } from '../rules/refusal.ts';
import { redact } from '../rules/secrets.ts';
import { compare } from '../rules/similarity.ts';
import { change } from '../store/change.ts';
import type { Context } from '../store/context.ts';
import { type Draft, openDraft } from '../store/draft.ts';
import { evidenceOf, isSameClause, type Learned, learn, type RuleReport } from '../store/learning/learn.ts';
import { holderOf, isPartOf, isRaw, mayReword, refine, reworded } from '../store/learning/refine.ts';
import { rivalsOf } from '../store/learning/rivals.ts';
import { unansweredStep } from '../store/learning/unanswered.ts';
import { HOOK_LOCK_TIMEOUT } from '../store/lock.ts';
import { recentPrompts } from '../store/recent-sessions.ts';
import { isInForce, type Rule } from '../store/rule.ts';
import { openSession } from '../store/session.ts';
import { doubtAboutChange, doubtAboutGuards, noteGiven, withGuards } from './add-guards.ts';
import { refuseIfPaused } from './pause.ts';
import { type Trial, tryOnHistory } from './replay/trial.ts';

export type Addition = {
  text: string;
  /** A few of the user's words. Needed from the agent. */
  quote?: string;
  global?: boolean;
  details?: Details;
  fields?: RuleReport['fields'];
  /** What the given guards would have stopped; see `withTrial`. */
  trial?: Trial;
};

export type Added = Learned & {
  /** Why some or all of the addition needs the user's yes. */
  doubt?: string;
  /** Why the rule does not apply until then. */
  waiting?: string;
  /** Why the agent's quote does not count. */
  unquoted?: string;
  /** Why the given guard was left out. */
  guardRefused?: string;
  /** The given guard joined those that the rule had. */
  keptGuards?: boolean;
  /** The rule whose wording the addition replaces if the user agrees. */
  replaces?: Rule;
  trial?: Trial;
};

export async function addRule(context: Context, given: Addition): Promise<Added> {
  const addition = await withTrial(context, given);
  const added = await change(context, { label: 'add' }, (draft) => {
    const outcome = addTo(draft, addition);
    if (outcome.waiting && outcome.result !== 'known') draft.steps.push(unansweredStep(draft.context, outcome.rule.id));
    return outcome;
  });
  if (context.actor === 'agent' && added.result !== 'known' && !added.doubt) {
    const isNew = (guard: Given['guards'][number]): boolean => !includesGuards(added.before?.guards ?? [], [guard]);
    noteGiven(context, added.rule, guardsOf(addition)?.guards.filter(isNew) ?? []);
  }
  return { ...added, trial: addition.trial };
}

/** Keeps an addition as no more than a proposal, however much of it the quote bears out. */
export function saveCandidate(context: Context, addition: Addition, doubt: string): Promise<void> {
  return change(context, { lockTimeout: HOOK_LOCK_TIMEOUT }, (draft) => {
    const { text, global, details } = addition;
    const report = {
      text,
      global,
      details,
      fields: fieldsOf(addition, guardsOf(addition)),
      source: 'agent',
      byAgent: true,
    };
    const { result, rule } = recordUnquoted(draft, report, doubt);
    if (result === 'created') draft.steps.push(unansweredStep(draft.context, rule.id));
  });
}

/** Whether the call that is running was put to the user with this rule. It only words the output: the yes comes later. */
export function wasAsked(context: Context, text: string): boolean {
  const log = openSession(context);
  const [asked] = log.latest('question', 1);
  const isOpen = asked && !log.read('once').some(({ key }) => key === `answered ${asked.call}`);
  return Boolean(isOpen && asked.shown.includes(oneLine(redact(text))));
}

/** Tries the agent's guards on past sessions. That takes a moment, so it is done before the store is locked. */
export async function withTrial(context: Context, addition: Addition): Promise<Addition> {
  const given = context.actor === 'agent' && !addition.trial ? guardsOf(addition) : undefined;
  return given ? { ...addition, trial: await tryOnHistory(context, given.guards) } : addition;
}

export function addTo(draft: Draft, addition: Addition): Added {
  const given = guardsOf(addition);
  if (draft.context.actor === 'agent') return addForAgent(draft, addition, given);
  const { text, global, details } = addition;
  const evidence = { ...evidenceOf(draft.context, 'stated', text), key: hash(draft.context.now.toISOString() + text) };
  const learned = learn(draft, { text, global, details, fields: fieldsOf(addition, given), source: 'user', evidence });
  return guarded(draft, learned, given);
}

/** The user has said yes to the agent's addition, which makes all of it theirs. */
export function acceptAddition(draft: Draft, addition: Addition): Added {
  const { context, library } = draft;
  const given = guardsOf(addition);
  const planned = addForAgent(openDraft({ ...context, actor: 'agent' }, library), addition, given);
  const { replaces, before } = planned;
  // Where the words were not in doubt, the yes is for the rule that they led to.
  const isSettled = before && !replaces && !planned.waiting && !isRefused(planned);
  const text = isSettled ? planned.rule.text : oneLine(redact(addition.text));
  if (isSettled && before.text !== text) draft.update(before, reworded(before.instinct, text));
  if (replaces) {
    const guard = guardField<unknown>(given?.written ?? compileGuards(text)) ?? replaces.instinct.guard;
    draft.update(replaces, { ...reworded(replaces.instinct, text), guard });
  }
  const evidence = evidenceOf(context, 'confirmed', 'Said yes when asked');
  const { global, details } = addition;
  const learned = learn(draft, { text, global, details, fields: fieldsOf(addition, given), source: 'agent', evidence });
  return guarded(draft, { ...learned, replaces }, given);
}

function guardsOf({ fields }: Addition): Given | undefined {
  if (fields?.guard === undefined) return undefined;
  const given = acceptGuards(fields.guard);
  if ('reason' in given) throw new Refusal(`Nothing was recorded, because the guard is wrong: ${given.reason}.`);
  return given;
}

function fieldsOf({ fields }: Addition, given: Given | undefined): RuleReport['fields'] {
  return { ...fields, guard: given && guardField(given.written) };
}

function isRefused({ result }: Learned): boolean {
  return result === 'retired' || result === 'conflict';
}

function guarded(draft: Draft, added: Added, given: Given | undefined): Added {
  if (!given || isRefused(added)) return added;
  const changed = withGuards(draft, added.rule, given);
  const result = added.result === 'known' && changed.rule !== added.rule ? 'refined' : added.result;
  return { ...added, ...changed, result };
}

/** Does as much as code can check, and names its doubt about the rest. */
function addForAgent(draft: Draft, addition: Addition, given: Given | undefined): Added {
  refuseIfPaused(draft);
  const { text, global, details, quote } = addition;
  const report = { text, global, details, source: 'agent', byAgent: true };
  const checked = evidenceFor(draft, text, quote);
  const unsure = given && doubtAboutGuards(given, text, addition.trial);
  const added: Added =
    typeof checked === 'string'
      ? recordUnquoted(draft, { ...report, fields: fieldsOf(addition, given) }, checked, quote)
      : recordQuoted(draft, { ...report, ...checked, fields: fieldsOf(addition, unsure ? undefined : given) }, !!given);
  const { rule, result, unquoted } = added;
  if (result === 'retired') return added;
  if (result === 'conflict') return { ...added, doubt: `It reverses "${rule.text}" (${rule.id}).` };
  const isNew = given !== undefined && !includesGuards(rule.guards, given.guards);
  const guardRefused = isNew
    ? (unquoted ?? added.doubt ?? unsure ?? doubtAboutChange(draft.context, rule, given))
    : undefined;
  const waiting = isInForce(rule) ? undefined : (unquoted ?? "The user's words do not show that it is meant to last.");
  const wider = global && rule.scope !== 'global' ? 'Only the user can make a rule hold in every project.' : undefined;
  const doubt = waiting ?? added.doubt ?? guardRefused ?? wider;
  return guarded(draft, { ...added, waiting, guardRefused, doubt }, guardRefused || unquoted ? undefined : given);
}

function recordQuoted(draft: Draft, report: RuleReport, hasGuards: boolean): Added {
  const holder = holderOf(draft.rules, report.text, (item) => isSameClause(item, report.evidence));
  if (!holder) return learn(draft, report);
  if (mayReword(holder, report.text)) return refine(draft, holder, report);
  // A guard for one part of a rule completes it, and takes nothing from its wording.
  if (hasGuards && isPartOf(holder, report.text)) return refine(draft, holder, { ...report, text: holder.text });
  const kept = refine(draft, holder, { ...report, text: holder.text, fields: { ...report.fields, guard: undefined } });
  return { ...kept, replaces: kept.rule, doubt: 'This wording changes where or when the rule holds.' };
}

function recordUnquoted(draft: Draft, report: Omit<RuleReport, 'evidence'>, unquoted: string, quote = ''): Added {
  const holder = holderOf(
    draft.rules,
    report.text,
    ({ kind, summary }) => isUsersWord(kind) && holdsQuote(summary, quote),
  );
  const relation = holder && compare(meaningOf(report.text), holder.meaning).relation;
  const isOtherRule = relation === 'opposite' || (relation === 'unrelated' && holder?.guards.length);
  if (holder && isRaw(holder) && isInForce(holder) && !isOtherRule && holder.text !== oneLine(report.text)) {
    return { result: 'known', rule: holder, superseded: [], shadowed: [], unquoted, doubt: unquoted, replaces: holder };
  }
  return { ...learn(draft, { ...report, evidence: evidenceOf(draft.context, 'unverified', unquoted) }), unquoted };
}

/** The user's clause behind a rule that the agent reports, or why there is none. */
function evidenceFor(
  draft: Draft,
  text: string,
  quote: string | undefined,
): Pick<RuleReport, 'evidence' | 'sometimes'> | string {
  if (!quote) return "No --quote of the user's words was given.";
  // A rule's own evidence can be quoted long after its session's record is gone.
  const kept = draft.rules
    // Anyone can write evidence into a file of the repository.
    .filter(({ scope, agentMark }) => scope !== 'team' && !agentMark)
    .flatMap(({ instinct }) => liveEvidence(instinct))
    .filter(
      ({ kind, key, project }) => key && project === draft.context.slug && ['stated', 'correction'].includes(kind),
    )
    .map(({ summary, key = '', session, ts }) => ({ text: summary, key, session, ts }));
  const check = checkQuote(redact(quote), text, [...recentPrompts(draft.context), ...kept]);
  if (!check.ok) return check.reason;
  const rival = rivalsOf(draft.rules, meaningOf(text)).find(isInForce);
  if (rival) return `It reverses "${rival.text}" (${rival.id}), which only the user can do.`;
  const { session, key, ts } = check.prompt;
  return { evidence: { session, key, ts, kind: check.kind, summary: check.clause }, sometimes: check.sometimes };
}
