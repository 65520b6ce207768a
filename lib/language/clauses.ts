import { isAside } from './asides.ts';
import { FUTURE_WORK, ONWARD, RECORD_CLOSER, SOMETIMES } from './markers.ts';
import {
  closingMarker,
  isFiller,
  type Marker,
  type Opening,
  opensWithCondition,
  opensWithMarker,
  readOpening,
} from './openings.ts';
import { type Order, orderOf } from './orders.ts';
import { phrases } from './patterns.ts';
import { join, type Sentence, type Span, slice, spanOf, without, withoutStop } from './sentences.ts';
import { HAZARD, isVerb, STATEMENT, TASK_VERBS, topicOf } from './topics.ts';

/** One instruction or remark in a sentence, with its condition, its alternative and its reason. */
export type Clause = {
  sentence: Sentence;
  /** Where it starts in the sentence. */
  start: number;
  /** Where its order starts, past fillers, markers and the condition. */
  orderStart: number;
  typed: Span;
  marker?: Marker;
  condition?: Span;
  order: Order;
  reason?: string;
  /** It has words of which it is not known whether they belong to the order. */
  unread?: boolean;
};

/** What the words after a joint are to the clause before it. */
type Role = 'part' | 'unread' | 'reason' | 'aside' | 'next clause';

/** Where some words stand in their clause. */
type Place = {
  joint: string;
  /** The first words of the order, and all of it so far. */
  head: Order;
  kept: Span;
  /** What is left of the sentence. */
  rest: Span;
  inReason: boolean;
  isConditional: boolean;
};

/** Punctuation, a conjunction, or a word or bracket with which a new thought begins. */
const JOINT =
  /(?:(?:,|(?<! )[;:]|(?<![/.])\.{2,3}| -{1,2}) | ?[–—] ?)(?:(?:and|but|so) )?| (?:and|but|so) | (?=because|since|then|btw|can you |from now on \w|going forward \w)| \((?=don|do not|no |never|always|remember|(?:save|put|add|note) th(?:at|is) )/g;

const QUALIFIER = phrases(`
  (not|never|unless|except|only|or|nor|even|if|when|whenever|before|after|until|without|instead|rather|especially)
  (including|like|such as|e.g|i.e|no matter|with|for|in|on|at|every time|everytime)
  (as long as|as soon as|provided|apart from|other than|outside|inside|under|during|while|once|where|always)`);
/** The other half of a choice: "never npm", "it's bun for everything". */
const OTHER_CHOICE = phrases("(not|never) !(mind) * $; it's * ($|for|here|only)");
const EMPHASIS = phrases('(ever|not ever|always|no exceptions) $');
const REASON = phrases('(because|since|cause|bc|as|otherwise|i|im|ive|it|its|that|thats|this|they|theyre|there)');
const NEW_REQUEST = phrases("(then|also|now|next|btw|can|could|let's|what|why|how|where); please !(use)");
const ALTERNATIVES = phrases('(or|nor)');
const CHAT = phrases("^ (you|you're|you've|u) !(can|may); (i|i'm|i've) !(ask*|say|tell|approv*)");
/** What to do instead, with a verb that is in no list: "propagate the error". */
const UNKNOWN_ORDER = phrases('!(such|quite|all|not|for|by) * (the|a|an|with)');
/** A statement whose verb is in no list, or a reason in two words. */
const EXPLANATION = phrases(`
  * *s !(in|for|on|only) *; (my|our|the) ~ *s *; *s (go|come|happen|live|run) *; * * *s (it|them|that|the|a)
  [*] [*] (reasons|policy) $`);
const ALLOWED = phrases('(is|are) (fine|ok|okay|allowed)');
const REJECTED = phrases('(is|are) (banned|forbidden|not allowed)');
const GOVERNS_BOTH = phrases('(without|unless|before|after)');
const MAKING = phrases('(add|create|make|set|fix|update|implement|plan|think|suggest|propose|ensure|remove|change|go)');

/** Splits a sentence so that a rule inside a task stands by itself. */
export function clausesOf(sentence: Sentence): Clause[] {
  const words = withoutStop(sentence);
  const clauses: Clause[] = [];
  for (let start = 0; start < words.plain.length; ) {
    const opening = readOpening(words, start);
    const { end, ...rest } = readOrder(words, opening);
    const typed = slice(words, start, end);
    clauses.push({ sentence, start, orderStart: opening.end, typed, condition: opening.condition, ...rest });
    start = Math.max(end, start + 1);
  }
  return clauses;
}

function readOrder(
  words: Span,
  opening: Opening,
): Pick<Clause, 'order' | 'reason' | 'marker' | 'unread'> & { end: number } {
  let { marker, unread } = opening;
  let end = jointAfter(words, opening.end).start;
  let kept = slice(words, opening.end, end);
  let reason: string | undefined;
  const head = orderOf(kept);
  const isConditional = opening.condition !== undefined || opensWithCondition(kept.plain);
  while (end < words.plain.length) {
    const partStart = jointAfter(words, end).end;
    const partEnd = jointAfter(words, partStart).start;
    const part = slice(words, partStart, partEnd);
    const joint = words.plain.slice(end, partStart);
    const rest = slice(words, partEnd);
    const closing = isFiller(rest) || RECORD_CLOSER.opening(part.plain) ? closingMarker(part.plain) : undefined;
    const role = closing
      ? 'aside'
      : roleOf(part, { joint, head, kept, rest, inReason: reason !== undefined, isConditional });
    // In "always name a new variable and add it to CLAUDE.md", the last words may be a step of the rule.
    if (role === 'unread' || (closing && joint === ' and ' && !head.negative && / it /.test(part.plain))) unread = true;
    if (role === 'next clause') break;
    if (closing && marker !== 'lasting') marker = closing;
    if (role === 'part' || role === 'unread') kept = join(kept, slice(words, end, partEnd));
    if (role === 'reason') reason = reason ? reason + words.text.slice(end, partEnd) : part.text;
    end = partEnd;
  }
  return { end, reason, unread, ...withoutOnward(kept, marker) };
}

function jointAfter({ plain }: Span, from: number): { start: number; end: number } {
  JOINT.lastIndex = from;
  const match = JOINT.exec(plain);
  return match ? { start: match.index, end: JOINT.lastIndex } : { start: plain.length, end: plain.length };
}

function roleOf(part: Span, place: Place): Role {
  const { plain } = part;
  const { joint, head, inReason } = place;
  if (isAside(part) || (isFiller(part) && !SOMETIMES.test(plain) && !joint.includes('and'))) return 'aside';
  if (EMPHASIS.opening(plain) || OTHER_CHOICE.opening(plain)) return 'part';
  if (NEW_REQUEST.opening(plain) || opensWithMarker(plain)) return 'next clause';
  const next = orderOf(part);
  if (next.form !== 'remark' && !inReason && isGoverned(next, place)) return 'part';
  const explains =
    REASON.opening(plain) > 0 && !QUALIFIER.opening(plain) && (next.form === 'remark' || next.form === 'norm');
  if (explains && head.form !== 'remark') return 'reason';
  if (next.form !== 'remark') return continues(head, next, joint) ? 'part' : 'next clause';
  if (QUALIFIER.opening(plain)) return joint.includes('and') && opensWithCondition(plain) ? 'next clause' : 'part';
  if (head.form === 'remark') return joint.startsWith(' ') ? 'part' : 'next clause';
  if (inReason || joint === ' so ') return 'reason';
  if (bearsOnOrder(part, place)) return 'part';
  return STATEMENT.test(plain) || EXPLANATION.opening(plain) || CHAT.test(plain) ? 'reason' : 'unread';
}

/** Whether a second instruction stands under the condition of the first, or is the next verb in its list. */
function isGoverned(next: Order, { joint, head, kept, rest, isConditional }: Place): boolean {
  if (ONWARD.test(next.plain)) return false;
  if (isConditional) return next.negative || joint === ' and ' || !TASK_VERBS.has(next.verb);
  if (next.form !== 'plain' || next.negative) return false;
  const verbs = kept.plain.replace(/^(?:always|never|don'?t|do not) (?:ever )?/, '');
  const isBareList = verbs !== kept.plain && verbs.split(/,? (?:and |or )?/).every(isVerb);
  const takesList = head.negative || isVerb(verbs.slice(verbs.lastIndexOf(' ') + 1));
  return isBareList || (takesList && joint === ', ' && ALTERNATIVES.test(next.plain + rest.plain));
}

/** Whether a remark after an order is an item of its list or speaks of the work, and so is more than chat. */
function bearsOnOrder({ plain, text }: Span, { joint, head, kept, rest }: Place): boolean {
  if (CHAT.test(plain)) return false;
  if (ALLOWED.test(plain)) return true;
  if (head.negative && (UNKNOWN_ORDER.opening(plain) || plain.endsWith(' instead'))) return true;
  const isListed =
    joint.includes('and') ||
    (kept.plain.includes(', ') && !plain.includes(' ')) ||
    /^,| and /.test(rest.plain) ||
    ALTERNATIVES.test(plain);
  return (
    isListed ||
    joint.includes('but') ||
    topicOf(plain, text) === 'work' ||
    HAZARD.test(plain) ||
    /\w[./_]\w/.test(plain)
  );
}

/** Whether a second instruction belongs to the first: its alternative, or the next step of one routine. */
function continues(head: Order, next: Order, joint: string): boolean {
  if (ONWARD.test(next.plain)) return false;
  if (head.form === 'remark') return next.form === 'none of' && ONWARD.test(head.plain);
  // In "never commit and push without asking", the last words govern both verbs.
  const governsBoth = head.plain.endsWith(head.verb) || GOVERNS_BOTH.test(next.plain);
  if (joint === ' and ' && next.form === 'plain' && !next.negative && governsBoth && head.form === 'absolute')
    return true;
  if (TASK_VERBS.has(next.verb)) return false;
  if (next.form === 'norm' && REJECTED.test(next.plain)) return true;
  if (head.negative && next.negative) return head.form === 'none of' && next.form === 'none of';
  if (head.negative) return !joint.includes('and') || next.verb === head.verb || next.verb === 'use' || governsBoth;
  if (next.negative) return next.verb === 'use' && head.verb === 'use';
  return next.form === 'plain' && !TASK_VERBS.has(head.verb);
}

/** Takes a late "from now on" out of the order, and makes it the marker. */
function withoutOnward(words: Span, marker: Marker | undefined): { order: Order; marker?: Marker } {
  // After a marker, a quotation is the rule itself: 'Add to CLAUDE.md: "never use var"'.
  if (marker && /^["“']_+["”']$/.test(words.plain))
    return { order: orderOf(withoutStop(spanOf(words.text.slice(1, -1)))), marker };
  const onward = ONWARD.find(words.plain);
  if (!onward) return { order: orderOf(words), marker };
  const order = orderOf(FUTURE_WORK.test(words.plain) ? words : without(words, onward));
  // "Add a job that tracks these going forward" says how long the job runs.
  const mayBeTask = order.form === 'plain' && !order.negative && MAKING.test(order.verb);
  const isTask = order.form === 'remark' || (mayBeTask && !words.plain.includes('from now'));
  return { order, marker: isTask ? marker : 'lasting' };
}
