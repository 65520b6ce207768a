/**
 * Decides whether the clauses that would be recorded say all that their sentence says. Every other word must be known to
 * leave them as they are. What is not known counts against them, and the sentence goes to the agent.
 */
import type { Clause } from '../language/clauses.ts';
import { NARROWING, TASK_LIMIT, THIS_PROJECT } from '../language/markers.ts';
import { announcedBy, isFiller, opensWithCondition } from '../language/openings.ts';
import { phrases } from '../language/patterns.ts';
import type { Sentence } from '../language/sentences.ts';
import { ATTRIBUTION, STATEMENT } from '../language/topics.ts';

const SUBORDINATORS =
  'if|when|whenever|unless|until|till|once|while|whilst|where|wherever|except|provided|providing|assuming|given|suppose|' +
  'as long as|so long as|as soon as|in case|should you|any time|every time|each time';
const CONDITIONAL = phrases(`(${SUBORDINATORS})`);
/** Opens words that say where or when the rest holds. */
const SCOPE = phrases(`
  (${SUBORDINATORS}|only|before|after|during|outside|inside|within|under|with|without|at|from|around|across|regarding)
  (about|re|as for|apart from|other than|besides|per|according to|say)`);
const EXCEPTION = phrases(`
  (unless|except|exception|until|till|apart from|other than|as long as|so long as|provided|however|though|but)
  (is|are|it's|that's|they're) [*] (fine|ok|okay|allowed|alright); (you|we) (can|may) !(not|never); only (if|when|for|in|on|appl*)
  (applies|goes) (to|for) !(every|all|any); i mean (in|on|for|when)`);
const TAKES_BACK = phrases(`
  (but|however|although|though|except|apart from|other than|as long as) !(first|now|let's|can|please|why|what)
  [the] [only|one] exception*; not !(sure|bad); (this|that|it) [only] (applies|is only); (just|only) (in|on|for|if|when)`);
const VERDICT = phrases(
  '(good|great|nice|well) (job|work|done|catch); (lgtm|sorry|thanks|thank you|not again|come on)',
);
/** A heading that only says that a list follows. */
const ANY_LIST = phrases(
  '(thing*|note*|point*|suggestion*|feedback|reminder*|rule*|preference*|comments) … :; (thing*|note*) :',
);

/** A condition at the end of a sentence can govern every order in it. */
const LATE_CONDITION = phrases(`(${SUBORDINATORS}|without|before|after)`);
const LATE_PLACE = phrases('(in|on|to|under|inside|outside|against|from|for|during|at)');
const NEW_TOPIC = phrases("[and|but|so] [also] (now|btw|anyway|can you|could you|let's|what|why|how|where)");
/** Nobody bans these or makes them a step of a routine, unlike "delete" or "rename". */
const NEXT_JOB = phrases(`
  (fix|continue|proceed|retry|redo|finish|resume|implement|investigate|debug|carry on|go on|go ahead|try again)
  (revert|undo|remove|delete) (it|that|this) $`);
const NEW_WORK = phrases('(add|update|create|write) (the|a|an)');
const NEGATION = phrases("(never|don't|do not|no|not|stop|avoid)");
const POINTS_BACK = phrases('(it|its|them|they|their|there) !(is|are|yourself)');

/** Whether the text around a sentence leaves it as it is. */
export function isSelfContained({ heading, attributed }: Sentence, previous?: Sentence, next?: Sentence): boolean {
  if (attributed || (next && TAKES_BACK.opening(next.plain))) return false;
  if (previous && previous !== heading && isBareCondition(previous)) return false;
  if (!heading || THIS_PROJECT.opening(heading.plain) === heading.plain.length - 1) return true;
  if (CONDITIONAL.test(heading.plain) || NARROWING.test(heading.plain)) return false;
  return Boolean(announcedBy(heading)) || isFiller(heading) || ANY_LIST.test(heading.plain);
}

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

/** "When you work on the API." with the order on the next line. */
function isBareCondition({ plain, question }: Sentence): boolean {
  const opens = opensWithCondition(plain) || CONDITIONAL.opening(plain) > 0;
  return opens && !question && !/, \w/.test(plain) && !/^(?:in|for) (?:the )?(?:future|general)/.test(plain);
}

/** Whether a clause takes no negation, condition or noun from one before it. */
function isFreeOfEarlier({ order, marker, typed, condition }: Clause, earlier: Clause): boolean {
  const before = earlier.order;
  if (earlier.condition || SCOPE.opening(before.plain)) return false;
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
  return before.form === 'remark' || !CONDITIONAL.test(before.plain) || LATE_CONDITION.test(order.plain);
}

/** "Never commit and never push unless I ask": the last words may be meant for both. */
function sharesEnding({ order }: Clause, later: Clause): boolean {
  if (order.negative !== later.order.negative) return false;
  if (LATE_CONDITION.test(later.order.plain) && !LATE_CONDITION.test(order.plain)) return true;
  return order.plain.endsWith(` ${order.verb}`) && LATE_PLACE.test(later.order.plain);
}

/** Whether a later clause, which is not recorded, is surely not the rest of the rule. */
function isAnotherMatter(later: Clause, { order }: Clause): boolean {
  const { typed } = later;
  const words = typed.plain.replace(/^[\s,;:.(–—-]+/, '');
  if (EXCEPTION.test(words.replace(/^but /, '')) || later.condition) return false;
  if (NEW_TOPIC.opening(words) || TASK_LIMIT.test(words)) return true;
  if (later.order.negative || LATE_CONDITION.test(words)) return false;
  // "Commit without the co-author line and push": the ban is not on a verb.
  if (ATTRIBUTION.test(order.text.toLowerCase())) return true;
  // After "always run the tests", even "fix the failures" is the next step of the routine.
  if (!order.negative && order.verb !== 'use') return false;
  return (
    NEXT_JOB.opening(later.order.plain) > 0 ||
    (typed.plain.startsWith(', and ') && NEW_WORK.opening(later.order.plain) > 0)
  );
}
