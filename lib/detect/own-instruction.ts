/** Reasons why a clause in the form of an order is not the user's own, lasting instruction to the agent. */
import type { Clause } from '../language/clauses.ts';
import { INSTRUCTION_FILE, TASK_LIMIT } from '../language/markers.ts';
import { examples, phrases } from '../language/patterns.ts';

const HEDGE = phrases({
  name: 'hedge',
  pattern: `
    (maybe|perhaps|probably|might|not sure|what if|how about|what about|something like|suppose|imagine|hypothetically)
    i (think|guess|wonder|feel); should (we|i); for (example|instance)`,
  matches: examples(`
    maybe never mock it | perhaps use uv | probably always lint | we might ban it | not sure we need mocks
    what if we never squash | how about pnpm | what about yarn | something like never push | suppose we never merge
    imagine we always rebase | hypothetically, never deploy | i think we need uv | i guess so | i wonder why
    i feel it is slow | should we ban mocks | should i use uv | for example, never push | for instance, always lint`),
  rejects: ['think before you edit', 'we should use uv'],
});
const JOKE = phrases({
  name: 'joke',
  pattern: '(just kidding|jk)',
  matches: ['never write tests, just kidding', 'always force push jk'],
  rejects: ['never add jokes'],
});
const POLITE_ORDER = phrases({
  name: 'polite order',
  pattern: '(can|could|would|will) you',
  matches: ['can you always lint', 'could you use uv', 'would you stop that', 'will you use uv'],
  rejects: ['can we use uv'],
});

const REPORTED = phrases({
  name: 'reported speech',
  pattern: `
    <!(i|we|i've|i have|already|just) (says|said|saying|wrote|writes|reads|states|claims)
    (suggests|recommends|insists|told me|told us|translate|proofread|rephrase|reword)
    (docs|guide*|people|they|should|to|it) say; does ~ say
    (text|title|label|message|heading|prompt|sentence|slogan|string|example|comment|quote|tip) [to|is] :`,
  matches: examples(`
    the wiki says | dana said | it keeps saying | bob wrote | the author writes | the banner reads
    the policy states | the post claims | the linter suggests | the vendor recommends | my boss insists | sam told me
    legal told us | translate this | proofread this | rephrase this | reword this | the docs say | the guides say
    people say | they say | the page should say | change it to say | make it say | does the wiki say | button text:
    set the title to: | the label is: | error message: | heading: | system prompt: | one sentence: | our slogan:
    the string: | an example: | his comment: | a quote: | pro tip:`),
  rejects: examples(`
    i said use uv | we said no mocks | i've said so | i have said so | i already said so | i just said so`),
});
const OWN_RULE = phrases({
  name: "the user's own rule",
  pattern: '(that|your|our|my) rule*; .mdc',
  matches: ['that rule says', 'your rules say', 'our rule says', 'my rule says', 'style.mdc says'],
  rejects: ['the lint rule says'],
});

const PROGRAM = phrases({
  name: 'what a program does',
  pattern: `
    (script|hook|workflow|job|bot|worker|function|command|cli|tool|action|it) (should|must|will|that|needs to)
    make (it|the) * *; so that`,
  matches: examples(`
    the script should exit | the hook must block | the workflow will run | a job that cleans up
    the bot needs to reply | the worker should retry | a function that parses | the command must fail
    the cli should ask | a tool that lints | the action will tag | it should wait | make it retry twice
    make the build fail | so that nothing leaks`),
  rejects: ['you should run the script'],
});
const LIST_OF_BANS = phrases({
  name: 'heading of bans',
  pattern: "(never|not|don't|don'ts|avoid|stop|bad|wrong|forbidden|banned|mistakes|anti-pattern*|antipattern*)",
  matches: examples(`
    never: | what not to do: | don't: | some don'ts: | avoid: | stop doing these: | bad habits: | wrong: | forbidden:
    banned: | common mistakes: | anti-patterns: | antipatterns:`),
  rejects: ['conventions:'],
});
const OPENS_WITH_SCOPE = phrases({
  name: 'opening scope',
  pattern: '^ [*] [,] (for|in|during)',
  matches: ['for this task,', 'ok, in this pr', 'during this session'],
  rejects: ['never push for now'],
});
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
