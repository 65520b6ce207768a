/** Reasons why a clause in the form of an order is not the user's own, lasting instruction to the agent. */
import type { Clause } from '../language/clauses.ts';
import { INSTRUCTION_FILE, TASK_LIMIT } from '../language/markers.ts';
import { phrases } from '../language/patterns.ts';

const HEDGE = phrases(`
  (maybe|perhaps|probably|might|not sure|what if|how about|what about|something like|suppose|imagine|hypothetically)
  i (think|guess|wonder|feel); should (we|i); for (example|instance)`);
const JOKE = phrases('(just kidding|jk)');
const POLITE_ORDER = phrases('(can|could|would|will) you');

const REPORTED = phrases(`
  <!(i|we|i've|i have|already|just) (says|said|saying|wrote|writes|reads|states|claims)
  (suggests|recommends|insists|told me|told us|translate|proofread|rephrase|reword)
  (docs|guide*|people|they|should|to|it) say; does ~ say
  (text|title|label|message|heading|prompt|sentence|slogan|string|example|comment|quote|tip) [to|is] :`);
const OWN_RULE = phrases('(that|your|our|my) rule*; .mdc');

const PROGRAM = phrases(`
  (script|hook|workflow|job|bot|worker|function|command|cli|tool|action|it) (should|must|will|that|needs to)
  make (it|the) * *; so that`);
const LIST_OF_BANS = phrases(
  "(never|not|don't|don'ts|avoid|stop|bad|wrong|forbidden|banned|mistakes|anti-pattern*|antipattern*)",
);
const OPENS_WITH_SCOPE = phrases('^ [*] [,] (for|in|during)');
/** As much of a sentence as a few opening words take up: "ok, for this task, …". */
const OPENING_CHARS = 30;

export function isOwnInstruction(clause: Clause): boolean {
  return ![isHedged, isLimited, isReported, isUnderBan, describesProgram].some((vetoes) => vetoes(clause));
}

/** The user is asking, or thinking aloud. */
function isHedged({ sentence, start, typed, marker }: Clause): boolean {
  const isRequest = marker === 'lasting' || marker === 'record' || POLITE_ORDER.test(typed.plain);
  if ((sentence.question && !isRequest) || JOKE.test(sentence.plain)) return true;
  return HEDGE.test(sentence.plain.slice(0, start + Math.min(typed.plain.length, OPENING_CHARS)));
}

/** The user tied it to the task in hand. */
export function isLimited({ sentence, typed, marker, order, reason, start }: Clause): boolean {
  // "Never edit it, I lost work today": a reason may speak of the present.
  const reasonAt = reason ? typed.text.indexOf(reason.slice(0, OPENING_CHARS)) : -1;
  if (TASK_LIMIT.test(reasonAt < 0 ? typed.plain : `${typed.plain.slice(0, reasonAt)} ${order.plain}`)) return true;
  if (marker === 'lasting') return false;
  if (sentence.heading && TASK_LIMIT.test(sentence.heading.plain)) return true;
  // A limit that opens the sentence covers all of it. One elsewhere spares only "always" and "never".
  if (order.form !== 'absolute') return TASK_LIMIT.test(sentence.plain);
  const opening = sentence.plain.slice(0, Math.min(start, OPENING_CHARS));
  return OPENS_WITH_SCOPE.test(opening) && TASK_LIMIT.test(opening);
}

/** It is what somebody else says, or text to be written somewhere. What the user's own rule files say is their word. */
export function isReported({ sentence, start, typed, order, marker }: Clause): boolean {
  const end = order.form === 'remark' && !marker ? start + typed.plain.length : start + 1;
  const before = `${sentence.heading?.plain ?? ''} ${sentence.plain.slice(0, end)}`;
  return REPORTED.test(before) && !INSTRUCTION_FILE.test(before) && !OWN_RULE.test(before);
}

/** It is an item in a list of things not to do, and so means the opposite of what it says. */
export function isUnderBan({ sentence, order }: Clause): boolean {
  return !order.negative && sentence.heading !== undefined && LIST_OF_BANS.test(sentence.heading.plain);
}

/** It is, or runs on from, a description of what some program is to do. */
function describesProgram({ sentence, start, typed, order, marker }: Clause): boolean {
  const end = order.form === 'norm' ? start + typed.plain.length : start;
  return !marker && PROGRAM.test(sentence.plain.slice(0, end));
}
