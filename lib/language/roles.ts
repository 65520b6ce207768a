/** Decides what the words after a joint are to the clause before it. */

import { isAside } from './asides.ts';
import { ONWARD, SOMETIMES } from './markers.ts';
import { isFiller, opensWithCondition, opensWithMarker } from './openings.ts';
import { type Order, orderOf } from './orders.ts';
import { examples, phrases } from './patterns.ts';
import type { Span } from './sentences.ts';
import { HAZARD, STATEMENT, topicOf } from './topics.ts';
import { isVerb, TASK_VERBS } from './verbs.ts';

/** What the words after a joint are to the clause before it. */
type Role = 'part' | 'unread' | 'reason' | 'aside' | 'next clause';

/** Where some words stand in their clause. */
type Position = {
  joint: string;
  /** The first words of the order, and all of it so far. */
  head: Order;
  kept: Span;
  /** What is left of the sentence. */
  rest: Span;
  inReason: boolean;
  isConditional: boolean;
};

const QUALIFIER = phrases({
  name: 'qualifier',
  pattern: `
    (not|never|except|only|or|nor|even|{subordinator}|without|instead|rather|especially)
    (including|like|such as|e.g|i.e|no matter|with|for|in|on|at|{recurrence})
    (as long as|as soon as|provided|apart from|other than|outside|inside|under|during|where|always)`,
  opens: true,
  matches: examples(`
    not in ci | never in ci | except docs | only on main | or yarn | nor yarn | even in tests | unless asked
    without asking | instead of npm | rather than npm | especially main | including docs | like jest | such as jest
    e.g. jest | i.e. jest | no matter what | with care | for tests | in ci | on main | at night | every time
    as long as it builds | as soon as it builds | provided it builds | apart from docs | other than docs
    outside src | inside src | under src | during ci | where possible | always`),
  rejects: ['it is slow'],
});
/** The other half of a choice: "never npm", "it's bun for everything". */
const OTHER_CHOICE = phrases({
  name: 'other half of a choice',
  pattern: "(not|never) !(mind) * $; it's * ($|for|here|only)",
  opens: true,
  matches: examples(`
    not npm | never npm | it's bun | it's bun for everything | it's bun here | it's bun only`),
  rejects: ['never mind', "it's too slow"],
});
const EMPHASIS = phrases({
  name: 'closing emphasis',
  pattern: '(ever|not ever|always|no exceptions) $',
  opens: true,
  matches: ['ever', 'not ever', 'always', 'no exceptions'],
  rejects: ['always ask'],
});
const REASON = phrases({
  name: 'opening of a reason',
  pattern: '({reason}|as|i|im|ive|it|its|that|thats|this|they|theyre|there)',
  opens: true,
  matches: examples(`
    because it's slow | as we agreed | i hate it | im tired of it | ive seen it fail | it breaks | its slow
    that breaks ci | thats slow | this breaks ci | they break | theyre slow | there is a cache`),
  rejects: ['use pnpm'],
});
const NEW_REQUEST = phrases({
  name: 'opening of a new request',
  pattern: "(then|also|now|next|btw|can|could|let's|what|why|how|where); please !(use)",
  opens: true,
  matches: examples(`
    then push | also lint | now fix it | next the docs | btw it fails | can you fix it | could you fix it | let's go
    what failed | why is it red | how so | where is it | please fix it`),
  rejects: ['please use pnpm'],
});
const ALTERNATIVES = phrases({
  name: 'or',
  pattern: '(or|nor)',
  matches: ['push or merge', 'push nor merge'],
  rejects: ['push and merge'],
});
const CHAT = phrases({
  name: 'chat',
  pattern: "^ (you|you're|you've|u) !(can|may); (i|i'm|i've) !(ask*|say|tell|approv*)",
  matches: examples(`
    you broke it | you're slow | you've done it | u broke it | and i hate it | i'm tired | i've had enough`),
  rejects: examples(`
    you can ask | you may ask | unless i ask | when i say | until i tell you | once i approve`),
});
/** What to do instead, with a verb that is in no list: "propagate the error". */
const UNKNOWN_ORDER = phrases({
  name: 'order with an unknown verb',
  pattern: '!(such|quite|all|not|for|by) * (the|a|an|with)',
  opens: true,
  matches: ['propagate the error', 'file a bug', 'emit an event', 'lead with why'],
  rejects: ['such a mess', 'quite a mess', 'all the time', 'not a bit', 'for a while', 'by the book'],
});
/** A statement whose verb is in no list, or a reason in two words. */
const EXPLANATION = phrases({
  name: 'explanation',
  pattern: `
    * *s !(in|for|on|only) *; (my|our|the) ~ *s *; *s (go|come|happen|live|run) *; * * *s (it|them|that|the|a)
    [*] [*] (reasons|policy) $`,
  opens: true,
  matches: examples(`
    ci handles deploys | our old build script needs node | my disk fills up | the cache breaks things
    releases go through ci | types come from codegen | deploys happen nightly | docs live elsewhere
    tests run nightly | github actions does it | the bot formats them | a bot handles that | a bot bumps the version
    a bot opens a pr | security reasons | company policy`),
  rejects: ['unit tests in ci', 'unit tests for docs', 'unit tests on main', 'unit tests only there'],
});
const ALLOWED = phrases({
  name: 'is allowed',
  pattern: '(is|are) (fine|ok|okay|allowed)',
  matches: ['yarn is fine', 'fakes are ok', 'yarn is okay', 'fakes are allowed'],
  rejects: ['yarn is slow'],
});
const REJECTED = phrases({
  name: 'is banned',
  pattern: '(is|are) (banned|forbidden|not allowed)',
  matches: ['npm is banned', 'mocks are forbidden', 'npm is not allowed'],
  rejects: ['npm is slow'],
});
const GOVERNS_BOTH = phrases({
  name: 'condition on both verbs',
  pattern: '(without|unless|before|after)',
  matches: ['push without asking', 'push unless asked', 'push before review', 'push after review'],
  rejects: ['push it'],
});

export function roleOf(part: Span, position: Position): Role {
  const { plain } = part;
  const { joint, head, inReason } = position;
  if (isAside(part) || (isFiller(part) && !SOMETIMES.test(plain) && !joint.includes('and'))) return 'aside';
  if (EMPHASIS.opening(plain) || OTHER_CHOICE.opening(plain)) return 'part';
  if (NEW_REQUEST.opening(plain) || opensWithMarker(plain)) return 'next clause';
  const next = orderOf(part);
  if (next.form !== 'remark' && !inReason && isGoverned(next, position)) return 'part';
  const explains =
    REASON.opening(plain) > 0 && !QUALIFIER.opening(plain) && (next.form === 'remark' || next.form === 'norm');
  if (explains && head.form !== 'remark') return 'reason';
  if (next.form !== 'remark') return continues(head, next, joint) ? 'part' : 'next clause';
  if (QUALIFIER.opening(plain)) return joint.includes('and') && opensWithCondition(plain) ? 'next clause' : 'part';
  if (head.form === 'remark') return joint.startsWith(' ') ? 'part' : 'next clause';
  if (inReason || joint === ' so ') return 'reason';
  if (bearsOnOrder(part, position)) return 'part';
  return STATEMENT.test(plain) || EXPLANATION.opening(plain) || CHAT.test(plain) ? 'reason' : 'unread';
}

/** Whether a second instruction stands under the condition of the first, or is the next verb in its list. */
function isGoverned(next: Order, { joint, head, kept, rest, isConditional }: Position): boolean {
  if (ONWARD.test(next.plain)) return false;
  if (isConditional) return next.negative || joint === ' and ' || !TASK_VERBS.has(next.verb);
  if (next.form !== 'plain' || next.negative) return false;
  const verbs = kept.plain.replace(/^(?:always|never|don'?t|do not) (?:ever )?/, '');
  const isBareList = verbs !== kept.plain && verbs.split(/,? (?:and |or )?/).every(isVerb);
  const takesList = head.negative || isVerb(verbs.slice(verbs.lastIndexOf(' ') + 1));
  return isBareList || (takesList && joint === ', ' && ALTERNATIVES.test(next.plain + rest.plain));
}

/** Whether a remark after an order is an item of its list or speaks of the work, and so is more than chat. */
function bearsOnOrder({ plain, text }: Span, { joint, head, kept, rest }: Position): boolean {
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
