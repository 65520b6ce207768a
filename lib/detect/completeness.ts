/**
 * Decides whether the clauses that would be recorded say all that their sentence says. Every other word must be known to
 * leave them as they are. What is not known counts against them, and the sentence goes to the agent.
 */
import type { Clause } from '../language/clauses.ts';
import { TASK_LIMIT } from '../language/markers.ts';
import { opensWithCondition } from '../language/openings.ts';
import { examples, phrases, regex } from '../language/patterns.ts';
import { type Span, slice } from '../language/sentences.ts';
import { ATTRIBUTION, STATEMENT, topicOf } from '../language/topics.ts';
import { TASK_VERBS } from '../language/verbs.ts';

export const CONDITIONAL = phrases({
  name: 'condition',
  pattern: `
    (if|when|whenever|unless|until|till|once|while|whilst|where|wherever|except|provided|providing|assuming|given)
    (suppose|as long as|so long as|as soon as|in case|should you|{recurrence})`,
  matches: examples(`
    if ci is red | when you push | whenever it fails | unless i ask | until friday | till it passes
    once it is green | while ci runs | whilst testing | where it helps | wherever you can | except in tests
    provided it builds | providing it builds | assuming it passes | given a choice | suppose it fails
    as long as it builds | so long as it builds | as soon as it lands | in case it fails | should you need it
    every time you push`),
  rejects: ['before you push'],
});
/** Like a condition, opens words that say where or when the rest holds. */
const SCOPE = phrases({
  name: 'scope',
  pattern: `
    (only|before|after|during|outside|inside|within|under|with|without|at|from|around|across|regarding)
    (about|re|as for|apart from|other than|besides|per|according to|say)`,
  opens: true,
  matches: examples(`
    only on main | before a release | after a merge | during a freeze | outside src | inside tests | within the api
    under load | with docker | without a ticket | at night | from a fork | around releases | across services
    regarding tests | about the docs | re the api | as for python | apart from docs | other than tests | besides that
    per the wiki | according to sam | say it fails`),
  rejects: ['the build is red'],
});
const EXCEPTION = phrases({
  name: 'exception',
  pattern: `
    (unless|except|exception|until|till|apart from|other than|as long as|so long as|provided|however|though|but)
    (is|are|it's|that's|they're) [*] (fine|ok|okay|allowed|alright); (you|we) (can|may) !(not|never); only (if|when|for|in|on|appl*)
    (applies|goes) (to|for) !(every|all|any); i mean (in|on|for|when)`,
  matches: examples(`
    unless i ask | except on forks | with one exception | until friday | till it passes | apart from docs
    other than tests | as long as it builds | so long as it builds | provided it builds | however small
    not docs though | but ask | yarn is fine | forks are ok | it's okay in ci | that's allowed | they're alright
    you can in tests | we may later | only if it is red | only when asked | only for python | only in ci
    only on main | it only applies here | it applies to python | that goes for docs | i mean in ci | i mean on main
    i mean for docs | i mean when testing`),
  rejects: examples(`
    it breaks ci | you can not undo it | we can never undo it | it applies to every file | that goes for all code
    it applies to any branch`),
});
const VERDICT = phrases({
  name: 'verdict on the work',
  pattern: '(good|great|nice|well) (job|work|done|catch); (lgtm|sorry|thanks|thank you|not again|come on)',
  matches: examples(`
    good job | great work | well done | nice catch | lgtm | sorry | thanks | thank you | not again | come on`),
  rejects: ['python files'],
});
const STEP_ORDER = phrases({
  name: 'order of steps',
  pattern: '(without|before|after)',
  matches: ['push without asking', 'lint before you push', 'test after each edit'],
  rejects: ['push to main'],
});
const LATE_PLACE = phrases({
  name: 'place or time',
  pattern: '(in|on|to|under|inside|outside|against|from|for|during|at)',
  matches: examples(`
    push in ci | push on fridays | push to main | write under src | write inside lib | write outside lib
    run against prod | push from a fork | push for me | push during a freeze | push at night`),
  rejects: ['push tags'],
});
const NEW_TOPIC = phrases({
  name: 'new topic',
  pattern: "[and|but|so] [also] (now|btw|anyway|can you|could you|let's|what|why|how|where)",
  opens: true,
  matches: examples(`
    and now fix ci | but also can you lint | so what is left | btw ci is red | anyway, go on | could you retry
    let's go on | why is it red | how is it built | where is the log`),
  rejects: ['and lint it'],
});
/** Nobody bans these or makes them a step of a routine, unlike "delete" or "rename". */
const NEXT_JOB = phrases({
  name: 'next job',
  pattern: `
    (fix|continue|proceed|retry|redo|finish|resume|implement|investigate|debug|carry on|go on|go ahead|try again)
    (revert|undo|remove|delete) (it|that|this) $`,
  opens: true,
  matches: examples(`
    fix the build | continue | proceed with the plan | retry | redo the page | finish the form | resume
    implement the api | investigate the crash | debug the test | carry on | go on | go ahead | try again | revert it
    undo that | remove this | delete it`),
  rejects: ['delete old branches', 'rename files'],
});
const NEW_WORK = phrases({
  name: 'new work',
  pattern: '(add|update|create|write) (the|a|an)',
  opens: true,
  matches: ['add a login page', 'update the header', 'create an endpoint', 'write the parser'],
  rejects: ['add tests'],
});
/** Works on whatever the step before turns up, so it comes round each time that one does. */
const ROUTINE_STEP = phrases({
  name: 'step of a routine',
  pattern: '(any|anything|all|every*|each|what*|if|instead|them|failures|errors|warnings|issues|cause); fix it',
  matches: examples(`
    fix any lint | fix anything red | fix all of it | fix everything | fix each one | fix what fails
    continue if it passes | create a copy instead | fix them | fix the failures | fix the errors | fix the warnings
    fix the issues | fix the root cause | fix it`),
  rejects: ['fix the build'],
});
/** Not after a lone verb, which shares its object with the next: "edit, move, and delete the files". */
const NEXT_STEP = regex({
  name: 'joint before a next step',
  pattern: /(?<!, \w+)(?:[,;] (?:and|then)|;|(?<!,) and) (?:then |also |please )?/g,
  matches: ['lint, and fix it', 'lint, then fix it', 'lint; fix it', 'lint and fix it'],
  rejects: ['edit, move, and delete'],
});
const NEGATION = phrases({
  name: 'negation anywhere',
  pattern: '({negation}|no|not|stop|avoid)',
  matches: ['never push', "so don't push", 'no mocks', 'not on main', 'stop pushing', 'avoid mocks'],
  rejects: ['push tags'],
});
const POINTS_BACK = phrases({
  name: 'pronoun for an earlier clause',
  pattern: '(it|its|them|they|their|there) !(is|are|yourself)',
  matches: examples(`
    never write to it | never drop its tables | never push to them | never ask what they hold
    never edit their files | never deploy there`),
  rejects: ['never guess if it is red', 'never ask if there are tests', 'never merge it yourself'],
});

/** Whether recording only `kept`, of the clauses of one sentence, loses nothing that bears on them. */
export function accountsForAll(kept: Clause[], clauses: Clause[]): boolean {
  const isKept = (clause: Clause): boolean => kept.some(({ start }) => start === clause.start);
  return kept.every((clause) => {
    if (!isFullyRead(clause)) return false;
    return clauses.every((other) => {
      if (other.start === clause.start || (!other.order.plain && !other.condition)) return true;
      if (other.start < clause.start)
        return (isKept(other) || other.order.form !== 'absolute') && isFreeOfEarlier(clause, other);
      return isKept(other) ? !sharesEnding(clause, other) : isAnotherMatter(other, clause);
    });
  });
}

/** A reason is stored apart from the rule, so it must not hold an exception. */
export function isFullyRead({ unread, reason = '' }: Clause): boolean {
  return !unread && !EXCEPTION.test(reason.toLowerCase());
}

/**
 * Whether a job for now runs on from the rule: "always run the tests before you commit, and fix the build". It may also
 * be the next step of a routine, and only the agent can tell.
 */
export function runsOnIntoJob(rule: Span): boolean {
  if (opensWithCondition(rule.plain)) return false;
  return [...rule.plain.matchAll(NEXT_STEP)].some(({ 0: joint, index }) => {
    const { plain, text } = slice(rule, index + joint.length);
    if (ROUTINE_STEP.test(plain)) return false;
    const isSetOff = !joint.startsWith(' ');
    if (NEW_WORK.opening(plain)) {
      const topic = topicOf(plain, text);
      return topic === 'product' || (isSetOff && topic !== 'work');
    }
    const [verb = '', article] = plain.split(' ');
    return isSetOff && (NEXT_JOB.opening(plain) > 0 || (TASK_VERBS.has(verb) && article === 'the'));
  });
}

/** A condition at the end of a sentence can govern every order in it. */
function hasCondition(plain: string): boolean {
  return CONDITIONAL.test(plain) || STEP_ORDER.test(plain);
}

/** Whether a clause takes no negation, condition or noun from one before it. */
function isFreeOfEarlier({ order, marker, typed, condition }: Clause, earlier: Clause): boolean {
  const before = earlier.order;
  if (earlier.condition || CONDITIONAL.opening(before.plain) || SCOPE.opening(before.plain)) return false;
  if (!condition && POINTS_BACK.test(order.plain) && !/^(?:\S+ ){1,3}(?:it|them)\b/.test(order.plain)) return false;
  if (before.form === 'remark') {
    // Words with no verb of their own are a label: "python files: never use print".
    const isStatement = STATEMENT.test(before.plain) || VERDICT.test(before.plain);
    const isReason = /^,? so /.test(typed.plain);
    if (!isReason && (!isStatement || CONDITIONAL.test(before.plain))) return false;
    // In "main is protected, never push", the remark holds the object.
    if (!marker && order.plain.endsWith(` ${order.verb}`) && order.plain.split(' ').length <= 2) return false;
  }
  const hasOwnForce = order.negative || order.form !== 'plain' || /from now|forward|\balways\b/.test(typed.plain);
  if (NEGATION.test(before.plain) && !hasOwnForce && (before.form !== 'remark' || NEGATION.opening(before.plain)))
    return false;
  // "Run the tests if you change code, and never skip any".
  return before.form === 'remark' || !CONDITIONAL.test(before.plain) || hasCondition(order.plain);
}

/** "Never commit and never push unless I ask": the last words may be meant for both. */
function sharesEnding({ order }: Clause, later: Clause): boolean {
  if (order.negative !== later.order.negative) return false;
  if (hasCondition(later.order.plain) && !hasCondition(order.plain)) return true;
  return order.plain.endsWith(` ${order.verb}`) && LATE_PLACE.test(later.order.plain);
}

/** Whether a later clause, which is not recorded, is surely not the rest of the rule. */
function isAnotherMatter(later: Clause, { order }: Clause): boolean {
  const { typed } = later;
  const words = typed.plain.replace(/^[\s,;:.(–—-]+/, '');
  if (EXCEPTION.test(words.replace(/^but /, '')) || later.condition) return false;
  if (NEW_TOPIC.opening(words) || TASK_LIMIT.test(words)) return true;
  if (later.order.negative || hasCondition(words)) return false;
  // "Commit without the co-author line and push": the ban is not on a verb.
  if (ATTRIBUTION.test(order.text.toLowerCase())) return true;
  // After "always run the tests", even "fix the failures" is the next step of the routine.
  if (!order.negative && order.verb !== 'use') return false;
  return (
    NEXT_JOB.opening(later.order.plain) > 0 ||
    (typed.plain.startsWith(', and ') && NEW_WORK.opening(later.order.plain) > 0)
  );
}
