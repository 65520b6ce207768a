/** Whether the words around a mention ask for the thing, refuse it, or only speak of it. */

import { examples, phrases, regex } from '../../language/patterns.ts';
import { jointAfter, type Span, splitSentences, withoutStop } from '../../language/sentences.ts';
import { respelled } from './typos.ts';

const REFUSING = phrases({
  name: 'refusal before a mention',
  pattern: `
    ({negation}|{rejection}|not|no|without|stop|avoid|hold off|forbid*|ban|banned)
    (didn't|doesn't|won't|can't|shouldn't|mustn't|wouldn't|haven't|isn't|aren't|wasn't|couldn't)`,
  matches: examples(`
    never | instead of a | let's not | no need to | finish without a | stop the | avoid a | hold off on the
    i forbid you to | ban | we banned | i didn't say | it doesn't need a | we won't | you can't | you shouldn't
    you mustn't | i wouldn't | i haven't said | it isn't time to | we aren't ready to | it wasn't ok to | i couldn't`),
  rejects: ['please', 'note the'],
});
/** These hold a negation and refuse nothing. */
const URGING = regex({
  name: 'urging with a negation',
  pattern: /\b(?:don'?t|do not) forget\b|\bwhy (?:not|don'?t you)\b|^no\b(?= go)|--?no-/g,
  matches: examples(`
    don't forget to | do not forget to | why not | why don't you | no go and | use --no-edit and`),
  rejects: ["don't", 'why'],
});
/** What follows these is a condition or a habit, not something to do now. */
const DEFERRING = phrases({
  name: 'deferral before a mention',
  pattern: `
    (before|until|unless|whenever|{recurrence}|always|{onward}|in the future|in future|ask|wait)
    (when|if|after|once) (you|we|i) $`,
  matches: examples(`
    before you | until we | unless i | whenever you | each time you | always | from now on | in the future
    in future | ask me to | wait to | when you | if we | after i | once you`),
  rejects: ['when you are done'],
});
const TAKING_OVER = phrases({
  name: 'the user taking over, before a mention',
  pattern: `(i'll|i will|i am going to|i'm going to); let me !(know)`,
  matches: examples(`i'll | i will | i am going to | i'm going to | let me`),
  rejects: ['let me know and'],
});
const PUT_OFF = phrases({
  name: 'putting off, after a mention',
  pattern: '(myself|later)',
  matches: ['push it myself', 'push later'],
  rejects: ['push it'],
});
/** After "only", these words make a request for part of the work. Any others state a habit. */
const NARROWED = regex({
  name: 'request narrowed by "only"',
  pattern: /^\S+ (?:(?:the|this|that|these|those|my|your|what you)\b|\S*\w[./]\w*)(?!.*\b(?:when|if|after|once)\b)/,
  matches: examples(`
    commit the config | push this | push that | commit these | commit those | commit my files | commit your changes
    commit what you changed | commit app.toml`),
  rejects: examples(`
    commit working code | commit the code when asked | push the branch if green | push the tag after ci
    push the fix once green`),
});
const DEFERRED = phrases({
  name: 'deferral after a mention',
  pattern: `
    only (when|if|after|on); (when|if|until|once|after) i; unless; is (banned|forbidden|not)
    (need|needs|require|requires) my`,
  matches: examples(`
    push only when green | push only if green | push only after ci | push only on fridays | push when i say
    push if i say | push until i say | push once i say | push after i say | push unless red
    push is banned | push is forbidden | push is not ok | pushes need my ok | a push needs my ok
    pushes require my ok | a push requires my ok`),
  rejects: ['push when it is green'],
});
/** A question about what happened or how things work. "Can you commit?" is a request. */
const ENQUIRING = phrases({
  name: 'enquiry',
  pattern: `
    [{interjection}|wait|hm] [{connective}] why !(not|don't)
    [{interjection}|wait|hm] [{connective}] (what|when did|where|which|who|how|did|does|have you|has|is|are|was|were|should|explain|tell me)
    [{interjection}|wait|hm] [{connective}] (do you|do we|do i|you just|you already|you keep)`,
  opens: true,
  matches: examples(`
    wait why commit | hm what commit | when did you push | where to push | which to push | who can push | how to push
    did you push | does it push | have you run it | has it run | is npm ok | are we to push | was it run
    were they run | should we push | explain the push | tell me to push | do you push | do we push | do i push
    you just ran it | you already ran it | you keep running it`),
  rejects: ['can you commit', 'why not commit', "why don't you commit"],
});
const LAST_OF_A_LIST = /^(?:\S+ ){0,2}n?or /;
const NEARBY_CHARS = 200;

/**
 * The statements of a message that pass `isRelevant`, in lower case and without quotation marks. They are cut where the
 * clause parser cuts. Its reading of each order is left out, since that would cost more than the rest of the hook.
 */
export function statementsOf(message: string, isRelevant: (text: string) => boolean): string[] {
  if (!isRelevant(unquoted(message))) return [];
  return splitSentences(message).flatMap(statementsIn).map(unquoted).filter(isRelevant);
}

/** How a statement stands to the mention that starts at `index`. */
export function stanceAt(text: string, index: number): 'asks' | 'refuses' | 'puts off' | 'neither' {
  // A negation or a question ends at a bracket or at "just": "don't explain just commit".
  const scopes = text.slice(Math.max(0, index - NEARBY_CHARS), index).split(/[()]|(?<!you|i) just /);
  const before = (scopes.at(-1) ?? '').replace(URGING, '');
  if (REFUSING.test(before)) return 'refuses';
  if (scopes.length === 1 && ENQUIRING.opening(text)) return 'neither';
  // A condition after "and" belongs to the next step: "open a PR and once I merge it, deploy".
  const [after = ''] = text.slice(index, index + NEARBY_CHARS).split(/[()]| and (?:when|if|once|after) /);
  if (TAKING_OVER.test(before) || PUT_OFF.test(after)) return 'puts off';
  if (/\bonly\b/.test(before) && !NARROWED.test(after)) return 'neither';
  return DEFERRING.test(before) || DEFERRED.test(after) ? 'neither' : 'asks';
}

/** Cuts at each joint but those that a word reaches across: "I'll test and commit", "never commit, push or merge". */
function statementsIn(sentence: Span): string[] {
  const words = withoutStop(sentence);
  let stretches: { start: number; end: number }[] = [];
  for (let start = 0, joint = ''; start < words.plain.length; ) {
    const next = jointAfter(words, start);
    const part = words.plain.slice(start, next.start);
    if (LAST_OF_A_LIST.test(part)) stretches = [{ start: 0, end: next.start }];
    else {
      const joined = joint === ' and ' && !/^(?:then|also) /.test(part) ? stretches.pop() : undefined;
      stretches.push({ start: joined?.start ?? start, end: next.start });
    }
    joint = words.plain.slice(next.start, next.end);
    start = next.end;
  }
  return stretches.map(({ start, end }) => words.text.slice(start, end));
}

export function unquoted(text: string): string {
  return respelled(
    text
      .toLowerCase()
      .replace(/[`"“”]|\*\*/g, '')
      .replaceAll('’', "'"),
  );
}
