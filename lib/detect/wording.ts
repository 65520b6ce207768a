import { hasStrayWords, withoutAsides } from '../language/asides.ts';
import type { Clause } from '../language/clauses.ts';
import { EVERY_PROJECT } from '../language/markers.ts';
import { opensWithCondition } from '../language/openings.ts';
import { phrases } from '../language/patterns.ts';
import { join, type Span, slice, without, withoutStop } from '../language/sentences.ts';

export const MAX_CHARS = 400;

const DEMONSTRATIVE = phrases(
  '(this|these|those) !(repo|repository|project|codebase|code base|monorepo|team|machine|box|workspace|crate|package)',
);
/** An object that only the conversation explains: "never do that", "don't use it". */
const POINTER = phrases(`
  (it|them|its|their) !(yourself); there !(is|are); ^ [do not|*] * that !(a|an|the|all|every|you|*s); do so $; (either|both|such *) $
  (like|for|of|to|with|use|do|doing|in|on|into|from|against|under|at|near) that; that (way|one|file|flag|command|format); ^ (we|i) * * that
  the (same|above|following|other one|former|latter) $`);
/** A condition can bring in what the pronoun stands for: "when you add a flag, document it". */
const INDEFINITE = phrases('(a|an|any|new)');
const PRONOUN = phrases(`
  <(commit|push|push to|commit to|stage|edit|touch|modify|change|delete|read|open|run|use) (it|them)
  <(commit|push|stage|edit|touch|modify|change|delete|read|open|run|use) (that|this|those|these) (file|files|folder|directory|dir|flag|command)`);
/** As far into an order as its first object can begin. */
const OBJECT_CHARS = 22;
/** Code, a flag, a path, a file name, or the trunk. */
const NAMED_THING =
  /`[^`]+`|(?<!\S)(?:--[a-z][\w-]*|[@\w.*-]*\/[\w./*-]*[\w/*]|[\w.-]+\/|[\w-]*(?:\.[a-z][\w-]+)+|(?:main|master)(?= is))/gi;
/** "Never change anything" sets the mode of one task, whatever words it comes in. */
const NO_OBJECT = phrases(`
  ^ [do not|*] * [any|the] (anything|file|files|code|changes|edits) [else] $; ^ [always] (ask|tell|check with) me [first] $
  ^ (always|never|don't|do not|stop) !(commit*|push*|merg*|force*|squash*|rebas*|amend*|guess*|apologi*|assum*) * $`);
/** The sentence stops before its last words, as when a list or a block of code follows. */
const LEFT_OPEN = phrases('(the|a|an|or|and|unless|without|if|when|except|like|such as|following|instead of) $');
const CONDITION_POINTER = phrases('(it|them|there|that) $; ^ * that (happens|case)');
const THIS_TASK = phrases('for this $; do this');
const DESCRIBED = / (?:is|are) /;
const LAST_PRONOUN = phrases('(it|them|there) [up|out|first] $');
const TRAILING = phrases(`
  (please|pls|plz|thanks|thx|got it|understood|again|anymore|any more|btw|though|tho|lol|i said|i told you) $; , ever $
  <!(is|are|be|not|never|it's|that's|my|our|an|the|explicit|say) (ok|okay) $`);
/** A smiley or an emoji. */
const DECORATION = / [:;]-?[()dp]$| ?[\u2600-\u27bf\ud83c-\ud83e]\W{0,8}$/;

/** The clause as a rule that can be read without the conversation, or nothing if it cannot be. */
export function wordingOf({ order, condition }: Clause, earlier: string): string | undefined {
  if (order.plain.length + (condition?.plain.length ?? 0) > MAX_CHARS) return undefined;
  const resolved = resolvePronoun(trimTail(order), `${earlier} ${condition?.text ?? ''}`);
  // Further on, a pronoun can point at something in the rule itself.
  const [main = ''] = resolved.plain.split(/,| (?:and|if|when|so|unless|before|after|without) /);
  const isIntroduced = INDEFINITE.test(condition?.plain ?? (opensWithCondition(main) ? main : ''));
  // "The db is shared. Never migrate before backing it up."
  if (!isIntroduced && DESCRIBED.test(earlier) && LAST_PRONOUN.test(resolved.plain)) return undefined;
  if ((POINTER.test(main) && !isIntroduced) || DEMONSTRATIVE.test(`${condition?.plain ?? ''} ${main}`))
    return undefined;
  if (THIS_TASK.test(resolved.plain)) return undefined;
  if (!condition && NO_OBJECT.test(resolved.plain)) return undefined;
  if (LEFT_OPEN.test(resolved.plain) || (condition && CONDITION_POINTER.test(condition.plain))) return undefined;
  const whole = condition ? join(withoutAsides(condition), ', ', lowerOpening(resolved)) : resolved;
  const text = withoutScope(whole);
  return text.includes(' ') && !hasStrayWords(whole) ? asSentence(text) : undefined;
}

export function asSentence(text: string): string {
  const calm = text
    .replace(/^you (?=always |never )/i, '')
    .replace(/^(?:ALWAYS|NEVER|DO NOT|DON'T|STOP)\b/, (word) => word.toLowerCase());
  // A file or an identifier keeps its case.
  const opened = /^[a-z']+[ ,]/.test(calm) ? calm.charAt(0).toUpperCase() + calm.slice(1) : calm;
  return opened.endsWith('.') ? opened : `${opened}.`;
}

function trimTail(span: Span): Span {
  if (span.plain.endsWith(')') && !span.plain.includes('(') && !span.plain.endsWith(':)'))
    return trimTail(slice(span, 0, -1));
  const end = TRAILING.find(span.plain)?.start ?? span.plain.search(DECORATION);
  return end > 0 ? trimTail(withoutStop(slice(span, 0, end))) : span;
}

/** "NOTES.md is mine, never commit it" can only mean the one thing that was named. */
function resolvePronoun(order: Span, earlier: string): Span {
  const pronoun = PRONOUN.find(order.plain);
  if (!pronoun || pronoun.start > OBJECT_CHARS) return order;
  const [thing, ...others] = new Set(earlier.slice(-200).match(NAMED_THING));
  if (!thing || others.length > 0) return order;
  return join(slice(order, 0, pronoun.start), thing, slice(order, pronoun.end));
}

function lowerOpening(span: Span): Span {
  return { ...span, text: span.text.replace(/^(?:[A-Z][a-z']+|ALWAYS|NEVER)(?= )/, (word) => word.toLowerCase()) };
}

function withoutScope(span: Span): string {
  const scope = EVERY_PROJECT.find(span.plain);
  return (scope ? without(span, scope) : span).text;
}
