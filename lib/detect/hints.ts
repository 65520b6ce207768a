import { INSTRUCTION_FILE, LASTING, TASK_LIMIT, THIS_PROJECT } from '../language/markers.ts';
import { type Phrases, phrases } from '../language/patterns.ts';
import type { Sentence } from '../language/sentences.ts';
import { ATTRIBUTION, HAZARD, topicOf } from '../language/topics.ts';
import { REBUKE } from './corrections.ts';
import { hasForeignCue, spacedWords } from './languages.ts';

/** A sentence with this much weight is worth a nudge. */
export const NUDGE_WEIGHT = 3;
const STRONG = 4;

/** "Always" or "never" as a demand, and not as a report: "is never called", "I never saw". */
const DEMAND = phrases(`
  <(^|,|and|but|so|also|please|just|to|we|you|i|should|must|shall|that|*ly) (always|never) !(mind|*ed|been|see|seen|saw|got|had|was|knew|thought|heard)
  (is|are) never !(*ed|*n|*t); <(*n't|dont|not|from|only) ever; (always|ever|permanently) $
  never (allowed|permitted|supposed) to`);

const RECORD_REQUEST = phrases(`
  (add|create|make|write|update|record|as) … (rule|rules); rule (say*|that)
  <!(i|*n't|not|cant|dont|you|to|can) remember !(me); (memorize|memorise|keep in mind|bear in mind|don't forget|future reference)`);

/** A complaint says, backwards, what the rule is. */
const COMPLAINT = phrases(`
  why ~ (did|do|are|would|have|didn't|don't|aren't|haven't) (you|u) !(think|say|recommend|suggest)
  why are we [still] using; how many times
  you (keep|forgot|still|always|never|shouldn't|should not); (you're|you are|you were) [not] supposed
  you (missed|didn't|did not|ignored|skipped) … again
  (i|i've|i have) [already|just] (told|asked) you; (i|we) [already] (said|agreed)
  (didn't|doesn't) (i|we|your|that) … (say|tell|agree|suggest)`);

/** After "don't", these describe rather than forbid. */
const STATES = 'know|think|see|have|need|worry|understand|get|care|seem';
const BAN = phrases(`
  <(^|,|and|but|so|also|please|pls|just|no|you|yes|ok) (don't|do not|avoid|no more) !(${STATES}|we|you|i)
  <!(so|if|that|when|why|sure|ensure) we (don't|do not) !(${STATES})
  <(^|,|and|but|so|also|please|just|no|you) (stop|quit) *ing
  (shouldn't|should not|mustn't|must not|not allowed|banned|forbidden); to avoid *ing; not to (use|add|commit|push); off limits
  under no circumstances; (ask|check with) me (before|first); (don't|do not) have permission to`);

const TASTE = phrases(`
  (i|we|i'd|we'd|i would) [*] (rather|hate|dislike); (prefer|my preference)
  (i|we) [*] (don't|do not|never) (like|want); (like|want) to avoid; i like (to|my)`);

const CHOICE = phrases(`
  (use|using|run|stick) * … (instead|rather than|not); instead of … use; ^ * not * $
  (don't|do not|not to) use; (only use|use only|stick to|stick with)`);

const PRACTICE = phrases(`
  <!(can|could|should|do|did|if|would|shall|that|what|how) (we|we're) (only|use|using|don't use|don't do)
  (project|repo|codebase) uses; convention*; our (standard|style|policy|workflow|pattern); as (per|specified)`);

const EVERY_CASE = phrases(`
  (everywhere|whenever|wherever|everytime|anytime|in all cases|at all times|in general); (every|each|any) time
  (where|when|as much as) possible; (before|after) !(i|we|the|this|that) ~ (commit*|push*|merg*|pr|each|every)
  ^ [also|and|but] [,] (next time|in the future|in future) !(,|we|i|it|the)
  ^ (each|every|all) ~ (should|must|need*); ^ our … always; ^ when (you|*ing|i say)`);

const PLACE = phrases(
  '(should|must) (go|live|be placed|be put|be stored|be kept|be created|be written) (in|under); belong* (in|under); live (in|under)',
);

const MANNER = phrases(`
  (respond|reply|answer|speak|talk|write|be) ~ in (english|*ese|*ian|spanish|french|german|korean|polish|dutch)
  conventional commit*; (keep|write|make) [the|your] commit messages; be [more] (concise|brief)`);

const LATER = phrases(
  '(next time|moving forward|anymore|any more); (in|for) [the] future; (ever|never|happen|do this|do that|do it) again',
);
const PRAISE = phrases('<!(i) (keep|continue) !(going|working) *ing; good (call|choice)');
/** A kind of thing that the agent makes, and what goes for it: "commits should be small", "tests go in spec/". */
const NORM = phrases(`
  <(^|,|and|all|new|our) (commits|prs|tests|comments|docs|functions|files|imports|scripts|plans) (should|must|go|live|need to)
  (commit messages|branch names|pr titles) (should|must); supposed to; are required`);
const EXCLUSION = phrases(
  '<(^|,) no !(need|idea|problem|worries|i|it|that|the) *; without (ask*|my|permission); unless',
);
const TOLD_TO = phrases(`
  you (should|must|need to|have to|gotta|can just|missed|didn't|did not); i (want|like) (my|all|every)
  (make sure|be sure|ensure) (you|to)`);
const NAMES_MEANS = phrases('<(^|,|please|just|should|must|to|should be|always|and) (use|using)');
const DUTY = phrases(
  '(must|make sure|be sure|ensure|follow); should !(we|i|it|this|that); (has|have|need|needs) to be',
);
const KEYWORD = phrases('(always|never|ever|only|rule|rules|.mdc|again) !(mind); , not');

/** Signs of a rule, by weight. At 3 one is enough unless it is about the product; below, it needs support. */
const HINTS: [weight: number, signs: Phrases[]][] = [
  [STRONG, [LASTING, DEMAND, RECORD_REQUEST, INSTRUCTION_FILE, COMPLAINT, ATTRIBUTION]],
  [3, [BAN, TASTE, CHOICE, PRACTICE, EVERY_CASE, PLACE, MANNER]],
  [2, [LATER, PRAISE, NORM, EXCLUSION, TOLD_TO, NAMES_MEANS]],
  [1, [DUTY, KEYWORD, THIS_PROJECT, HAZARD, REBUKE]],
];
const TOPIC_WEIGHTS = { work: 1, unknown: 0, product: -1 };
const LIMIT_WEIGHT = -2;
const QUESTION_WEIGHT = -1;

const ASKS_OPINION = phrases('should (we|i); is it (better|ok|worth|a good); what (if|do you); do you think');
/** The second kind states before it asks: "I don't want mocks, why are they here?" */
const ASKS_FOR = phrases("(can|could|would|will) (you|we); (please|make sure); ^ (i don't|i never|never|don't)");

/** How much a sentence looks like a lasting rule. */
export function weightOf(sentence: Sentence): number {
  const { text, plain, question } = sentence;
  let weight = hasForeignCue(spacedWords(plain)) ? STRONG : 0;
  for (const [each, signs] of HINTS) weight += each * signs.filter((sign) => sign.test(plain)).length;
  if (weight === 0) return 0;
  if (question && weight < STRONG && !impliesRule(sentence)) weight += QUESTION_WEIGHT;
  return weight + TOPIC_WEIGHTS[topicOf(plain, text)] + (TASK_LIMIT.test(plain) ? LIMIT_WEIGHT : 0);
}

/** Whether a question is a polite order, a complaint or a request to record, rather than a wish to know. */
export function impliesRule({ plain }: Sentence): boolean {
  const signs = [ASKS_FOR, LASTING, RECORD_REQUEST, INSTRUCTION_FILE, COMPLAINT];
  return !ASKS_OPINION.test(plain) && signs.some((sign) => sign.test(plain));
}
