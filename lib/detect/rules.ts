import { draftGuards } from '../guards/compile/draft.ts';
import { type Clause, clausesOf } from '../language/clauses.ts';
import { EVERY_PROJECT, SOMETIMES } from '../language/markers.ts';
import { announcedBy } from '../language/openings.ts';
import { examples, phrases } from '../language/patterns.ts';
import type { Sentence } from '../language/sentences.ts';
import { topicOf } from '../language/topics.ts';
import { accountsForAll } from './completeness.ts';
import { isCorrection, praisedChoice, REBUKE } from './corrections.ts';
import { enforceableRule, needsWholeSentence } from './enforceable.ts';
import { isLasting } from './lasting.ts';
import { isOwnInstruction } from './own-instruction.ts';
import { isSelfContained } from './surroundings.ts';
import { wordingOf } from './wording.ts';

export type DetectedRule = {
  /** Cleaned to stand alone, with its condition kept. */
  text: string;
  /** As typed. */
  clause: string;
  kind: 'stated' | 'correction' | 'confirmation';
  /** The reason that the user gave, if any. */
  why?: string;
  sometimes?: boolean;
  /** The user said that it holds in all their projects. */
  global?: boolean;
};

/** Where a sentence stands in its prompt. */
type Setting = {
  previous?: Sentence;
  next?: Sentence;
  isShort: boolean;
  standsAlone: boolean;
  isRebuke: boolean;
  /** It is one of the details of a request. Only a marker of its own makes it last. */
  isDetail: boolean;
};

/** No rule weighs less, so a lighter sentence is spared being read clause by clause. */
const READING_WEIGHT = 2;
/** The middle of a prompt this long is as likely pasted as typed, so only a nudge can come of it. */
const LONG_PROMPT_CHARS = 2_000;
const END_SENTENCES = 4;
/** Past this, a prompt is the brief for a feature, and its imperatives are mostly requirements. */
const SHORT_PROMPT_CHARS = 500;
/** Under such a heading, the items are the details of one request. */
const SPECIFICATION = phrases({
  name: 'heading of a specification',
  pattern: `
    (requirement*|constraint*|criteria|spec*|behavio*|feature*|steps|task*|plan|goal*|scope)
    (should|must|need to|needs to|implement|build|create|like this)`,
  matches: examples(`
    requirements: | constraints: | acceptance criteria: | the spec: | behaviour: | features: | steps: | tasks:
    the plan: | goals: | scope: | it should: | it must: | we need to: | it needs to: | implement: | build these:
    create: | like this:`),
  rejects: ['a few notes:'],
});
/** After a task has been given, "Rules:" heads the rules of that task. */
const RULES_HEADING = phrases({
  name: 'heading of rules',
  pattern: '^ [important|critical|hard|strict|ground] (rules|convention*) :',
  matches: examples(`
    rules: | important rules: | critical rules: | hard rules: | strict rules: | ground rules: | conventions:`),
  rejects: ['new rules:'],
});
/** What follows says how the new program is to behave. */
const COMMISSION = phrases({
  name: 'request for a program',
  pattern:
    '(write|build|create|need|want|make|add|implement) [me] (a|an) ~ (script|cli|action|workflow|bot|hook|prompt|tool|job|task)',
  matches: examples(`
    write me a script | build a small cli | create an action | i need a workflow | i want a bot | make a hook
    write a prompt | add a tool | implement a job | add a cron task`),
  rejects: ['run the script'],
});

/** The rules, corrections and praised choices in each of a prompt's sentences. */
export function rulesIn(sentences: Sentence[], weights: number[]): DetectedRule[][] {
  const chars = sentences.reduce((sum, { text }) => sum + text.length, 0);
  const isShort = chars <= SHORT_PROMPT_CHARS;
  const commission = sentences.slice(0, END_SENTENCES).findIndex(({ plain }) => COMMISSION.test(plain));
  return sentences.map((sentence, index) => {
    const isBuried = chars > LONG_PROMPT_CHARS && index >= END_SENTENCES && index < sentences.length - END_SENTENCES;
    if (isBuried || !isHinted(sentences, weights, index)) return [];
    const opensFreely = index === 0 || (isShort && !sentences.slice(0, index).some(describesFeature));
    return rulesOf(sentence, {
      isDetail: isUnderRequest(sentence, sentences) || (commission >= 0 && commission <= index),
      previous: sentences[index - 1],
      next: sentences[index + 1],
      isShort,
      standsAlone: opensFreely && !sentence.heading,
      isRebuke: REBUKE.test(sentences[0]?.plain ?? ''),
    });
  });
}

/** The items under "New rules:" need no hint of their own. */
function isHinted(sentences: Sentence[], weights: number[], index: number): boolean {
  const heading = sentences[index]?.heading;
  const announcer = heading ? sentences.lastIndexOf(heading, index) : index - 1;
  return Math.max(weights[index] ?? 0, weights[announcer] ?? 0) >= READING_WEIGHT;
}

function isUnderRequest({ heading }: Sentence, [first]: Sentence[]): boolean {
  if (!heading) return false;
  return announcedBy(heading)
    ? heading !== first && RULES_HEADING.test(heading.plain)
    : SPECIFICATION.test(heading.plain);
}

function describesFeature({ plain, text }: Sentence): boolean {
  return plain.includes(' should ') || topicOf(plain, text) === 'product';
}

function rulesOf(sentence: Sentence, setting: Setting): DetectedRule[] {
  const { previous, next, isShort, standsAlone, isRebuke, isDetail } = setting;
  if (!isSelfContained(sentence, previous, next)) return [];
  const praised = praisedChoice(sentence);
  if (praised) return [{ text: praised, clause: sentence.text, kind: 'confirmation' }];
  const all = isDetail ? clausesOf(sentence) : markedClauses(sentence, previous);
  const clauses = all.filter((clause) => (!isDetail || clause.marker) && !isRestated(clause, next));
  const worded = (holds: (clause: Clause) => boolean, kind: DetectedRule['kind']): DetectedRule[] => {
    const found = clauses.flatMap((clause) => {
      const earlier = `${previous?.text ?? ''} ${sentence.text.slice(0, clause.start)}`;
      const text = holds(clause) && isOwnInstruction(clause) && wordingOf(clause, earlier);
      return text ? [{ clause, text }] : [];
    });
    const kept = found.map(({ clause }) => clause);
    return accountsForAll(kept, all) ? found.map(({ clause, text }) => ruleOf(clause, text, kind)) : [];
  };

  const stated = worded((clause) => isLasting(clause, standsAlone && clause.start === 0), 'stated');
  const isIncomplete =
    stated.length === 1 && needsWholeSentence(clauses) && draftGuards(stated[0]?.text ?? '').length === 0;
  if (stated.length > 0 && !isIncomplete) return stated;
  const enforceable = isShort && enforceableRule(clauses, all, previous);
  if (enforceable) return [ruleOf(enforceable.clause, enforceable.text, 'stated')];
  return stated.length > 0 ? stated : worded((clause) => isCorrection(clause, isRebuke), 'correction');
}

/** Each clause has the marker that it inherits from a heading or the clause before. */
function markedClauses(sentence: Sentence, previous: Sentence | undefined): Clause[] {
  const announcement = sentence.heading ?? previous;
  let marker = announcement && announcedBy(announcement);
  return clausesOf(sentence).map((clause, index, clauses) => {
    // "Never use npm and don't use yarn" says "never" of both.
    const before = clauses[index - 1]?.order;
    const isPaired = clause.typed.plain.startsWith(' and ') || before?.verb === clause.order.verb;
    if (before?.form === 'absolute' && before.negative && isPaired) marker ??= 'reminder';
    // "From now on do this, and don't do that": a marker carries over to a ban, but not to the next task.
    marker = clause.marker ?? (clause.start === 0 || clause.order.negative ? marker : undefined);
    return { ...clause, marker };
  });
}

/** "Pushing to main is never ok. Never push to main." is one rule, and the order is the better wording. */
function isRestated({ order }: Clause, next: Sentence | undefined): boolean {
  if (order.form !== 'norm' || !next?.plain.startsWith('never ')) return false;
  const [subject = ''] = order.plain.split(/ (?:is|are|should|must) /);
  return next.plain.split(/,? /).includes(subject.slice(subject.lastIndexOf(' ') + 1));
}

function ruleOf({ typed, reason }: Clause, text: string, kind: DetectedRule['kind']): DetectedRule {
  const sometimes = SOMETIMES.test(typed.plain);
  return {
    text,
    clause: typed.text.replace(/^[\s,;:(–—-]+/, ''),
    kind: sometimes ? 'correction' : kind,
    ...(reason && { why: reason }),
    ...(sometimes && { sometimes }),
    ...(EVERY_PROJECT.test(typed.plain) && { global: true }),
  };
}
