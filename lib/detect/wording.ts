import { hasStrayWords, withoutAsides } from '../language/asides.ts';
import type { Clause } from '../language/clauses.ts';
import { EVERY_PROJECT } from '../language/markers.ts';
import { opensWithCondition } from '../language/openings.ts';
import { examples, phrases, regex } from '../language/patterns.ts';
import { join, type Span, slice, without, withoutStop } from '../language/sentences.ts';
import { runsOnIntoJob } from './completeness.ts';

export const MAX_CHARS = 400;

const DEMONSTRATIVE = phrases({
  name: 'demonstrative',
  pattern: '(this|these|those) !({project}|team|machine|box|crate|package)',
  matches: ['never edit this file', 'never run these', 'never use those'],
  rejects: ['in this repo', 'on this team', 'on this machine', 'on this box', 'in this crate', 'in this package'],
});
/** An object that only the conversation explains: "never do that", "don't use it". */
const POINTER = phrases({
  name: 'object from the conversation',
  pattern: `
    (it|them|its|their) !(yourself); there !(is|are); ^ [do not|*] * that !(a|an|the|all|every|you|*s); do so $; (either|both|such *) $
    (like|for|of|to|with|use|do|doing|in|on|into|from|against|under|at|near) that; that (way|one|file|flag|command|format); ^ (we|i) * * that
    the (same|above|following|other one|former|latter) $`,
  matches: examples(`
    don't use it | never edit them | never drop its tables | never edit their files | never push there
    never do that | do not try that | always do so | never use either | always run both | never add such comments
    never write code like that | never ask me for that | never make copies of that | never push to that
    never start with that | you must never use that | you must never do that | please stop doing that
    never write in that | never rely on that | never merge into that | never copy from that | never run against that
    never write under that | never look at that | never go near that | always write it that way
    never pick up that one | do not ever edit that file | do not ever pass that flag | do not ever run that command
    do not ever log that format | we never try that | i never want that | always do the same | always do the above
    always do the following | always use the other one | always use the former | always use the latter`),
  rejects: examples(`
    never merge it yourself | check there is a test | check there are tests | check that a test exists
    check that an issue exists | check that the build passes | check that all pass | check that every test passes
    check that you linted`),
});
/** A condition can bring in what the pronoun stands for: "when you add a flag, document it". */
const INDEFINITE = phrases({
  name: 'indefinite noun',
  pattern: '(a|an|any|new)',
  matches: ['when you add a flag', 'when you add an option', 'for any change', 'for new flags'],
  rejects: ['when you add the flag'],
});
const PRONOUN = phrases({
  name: 'pronoun as first object',
  pattern: `
    <(commit|push|push to|commit to|stage|edit|touch|modify|change|delete|read|open|run|use) (it|them)
    <(commit|push|stage|edit|touch|modify|change|delete|read|open|run|use) (that|this|those|these) (file|files|folder|directory|dir|flag|command)`,
  matches: examples(`
    never commit it | never push them | never push to it | never commit to it | never stage it | never edit it
    never touch it | never modify it | never change it | never delete it | never read it | never open it
    never run it | never use it | never commit that file | never push these files | never stage this folder
    never edit that directory | never touch that dir | never modify those files | never change that file
    never delete that file | never read that file | never open that file | never run that command
    never use that flag`),
  rejects: ['never rely on it'],
});
/** As far into an order as its first object can begin. */
const OBJECT_CHARS = 22;
/** Code, a flag, a path, a file name, or the trunk. */
const NAMED_THING = regex({
  name: 'named thing',
  pattern:
    /`[^`]+`|(?<!\S)(?:--[a-z][\w-]*|[@\w.*-]*\/[\w./*-]*[\w/*]|[\w.-]+\/|[\w-]*(?:\.[a-z][\w-]+)+|(?:main|master)(?= is))/gi,
  matches: ['`make`', '--force', 'src/api', 'NOTES.md', 'main is protected', 'master is locked'],
  rejects: ['the main menu'],
});
/** "Never change anything" sets the mode of one task, whatever words it comes in. */
const NO_OBJECT = phrases({
  name: 'no object',
  pattern: `
    ^ [do not|*] * [any|the] (anything|file|files|code|changes|edits) [else] $
    ^ [always] (ask|tell|check with) me [first] $
    ^ (always|{negation}|stop) !(commit*|push*|merg*|force*|squash*|rebas*|amend*|guess*|apologi*|assum*) * $`,
  matches: examples(`
    never change anything else | do not edit any file | never touch the files | never write code | never make changes
    never make edits | always ask me first | tell me | check with me | always check | don't stop | stop asking`),
  rejects: examples(`
    never commit | never push | never merge | never force-push | always squash | always rebase | never amend
    never guess | never apologize | never assume`),
});
/** The sentence stops before its last words, as when a list or a block of code follows. */
const LEFT_OPEN = phrases({
  name: 'left open',
  pattern: '(the|a|an|or|and|unless|without|if|when|except|like|such as|following|instead of) $',
  matches: examples(`
    always run the | always add a | always add an | never push or | always lint and | never push unless
    never push without | never push if | never push when | never push except | never use names like
    never use tools such as | always run the following | use uv instead of`),
  rejects: ['never push to main'],
});
const CONDITION_POINTER = phrases({
  name: 'condition from the conversation',
  pattern: '(it|them|there|that) $; ^ * that (happens|case)',
  matches: examples(`
    when you edit it | when you run them | when you are there | if you do that | when that happens | in that case`),
  rejects: ['when you edit docs'],
});
const THIS_TASK = phrases({
  name: 'this task',
  pattern: 'for this $; do this',
  matches: ['always use uv for this', 'always do this first'],
  rejects: ['always use uv for this repo'],
});
const DESCRIBED = / (?:is|are) /;
const LAST_PRONOUN = phrases({
  name: 'closing pronoun',
  pattern: '(it|them|there) [up|out|first] $',
  matches: ['before backing it up', 'before checking them out', 'without testing it first', 'before going there'],
  rejects: ['before you push'],
});
const TRAILING = phrases({
  name: 'words after the rule',
  pattern: `
    ({politeness}|got it|understood|again|anymore|any more|btw|though|tho|lol|i said|i told you) $; , ever $
    <!(is|are|be|not|never|it's|that's|my|our|an|the|explicit|say) (ok|okay) $`,
  matches: examples(`
    use uv please | use uv, got it | use uv, understood | never push again | don't push anymore | don't push any more
    use uv btw | use uv though | use uv tho | use uv lol | use uv i said | use uv i told you | no mocks, ever
    use uv ok | use uv okay`),
  rejects: examples(`
    until it is ok | unless they are ok | it must be ok | npm is not ok | npm is never ok | unless it's ok
    unless that's ok | without my ok | without our ok | without an ok | without the ok | without explicit ok
    until i say ok`),
});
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
  if (!condition && (NO_OBJECT.test(resolved.plain) || runsOnIntoJob(resolved))) return undefined;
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
