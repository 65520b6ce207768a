import { FUTURE_WORK, ONWARD, RECORD_CLOSER } from './markers.ts';
import { closingMarker, isFiller, type Marker, type Opening, opensWithCondition, readOpening } from './openings.ts';
import { type Order, orderOf } from './orders.ts';
import { examples, phrases } from './patterns.ts';
import { roleOf } from './roles.ts';
import { join, jointAfter, type Sentence, type Span, slice, spanOf, without, withoutStop } from './sentences.ts';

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

const MAKING = phrases({
  name: 'verb of a task',
  pattern: '(add|create|make|set|fix|update|implement|plan|think|suggest|propose|ensure|remove|change|go)',
  matches: examples(`
    add | create | make | set | fix | update | implement | plan | think | suggest | propose | ensure | remove
    change | go`),
  rejects: ['use'],
});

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
