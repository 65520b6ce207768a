import { withSpansBlanked } from '../../language/code-spans.ts';
import { withoutClosing, withoutFiller, withoutReason } from '../../language/filler.ts';
import { anyOf } from '../../language/lexicon.ts';
import { itemsOf, partsOf } from '../../language/lists.ts';
import { regex } from '../../language/patterns.ts';
import { exceptionKind, narrowed, usesFact } from '../guard.ts';
import type { Guard } from '../schema.ts';
import { commandOf } from './command-names.ts';
import { globsOf } from './places.ts';
import type { ParsedRule } from './sentence.ts';

const EXCEPT = regex({
  name: 'an exception to a ban',
  pattern: /,? \(?(?:except(?: for)?|other than|apart from|outside(?: of)?) (?!:)([^;()]+?)\)?(?=\.?$|[.;,] )/i,
  matches: [...['npm, except for npm publish', 'docs other than a.md', 'docs apart from a.md', 'any outside of tests']],
  rejects: ['no bare except: clauses'],
});
const ALLOWED = regex({
  name: 'a thing that is allowed after all',
  pattern: /^(?:but |only )?(.+?) (?:is|are) (?:fine|ok|okay|allowed|acceptable)\b(.*)/i,
  matches: ['but npx is fine', 'only tests are ok', 'soft is okay', 'reading is allowed', 'warn is acceptable'],
  rejects: ['npm is slow'],
});

/** The rule is advice rather than a ban. */
const HEDGE = regex({
  name: 'a hedge',
  pattern:
    /\b(?:(?:where|when|whenever|if) (?:possible|practical|you can)|as much as|try (?:not )?to avoid|try not to|usually|generally|typically|normally|mostly|ideally|sometimes|sparingly|preferably|consider|maybe|probably|in general|by default|today)\b/i,
  matches: [
    ...['where possible', 'when practical', 'whenever you can', 'if possible', 'as much as you can'],
    ...['try to avoid it', 'try not to push', 'usually', 'generally', 'typically', 'normally', 'mostly', 'ideally'],
    ...['sometimes', 'sparingly', 'preferably', 'consider uv', 'maybe', 'probably', 'in general', 'by default'],
    'today',
  ],
  rejects: ['always'],
});
const FOR_NOW = regex({
  name: 'a wish for the moment',
  pattern: /\b(?:for now|right now|this time)\b/i,
  matches: ['for now', 'right now', 'this time'],
  rejects: ['from now on'],
});

/** A clause that opens like this limits the rule to some cases. */
const LIMITING = regex({
  name: 'the opening of a clause that limits a rule',
  pattern: new RegExp(
    `^(?!before)(?:${anyOf('subordinator')}|during|except|for|in|on|inside|within|outside|with|without|only (?:if|when|in|for|on)|at least)\\b`,
    'i',
  ),
  matches: [
    ...['if it is big', 'during a release', 'except in CI', 'for docs', 'in CI', 'on Fridays', 'inside Docker'],
    ...['within tests', 'outside src', 'with Node 18', 'without a ticket', 'only if big', 'only when big'],
    ...['only in CI', 'only for docs', 'only on main', 'at least in CI'],
  ],
  rejects: ['information', 'only pnpm'],
});

/** "In Git Bash it has blanked my files" gives a reason, though it opens like a limit. */
const TELLS_OF_HARM = regex({
  name: 'harm that a thing did somewhere',
  pattern: /^(?:in|on) (?:\S+ ){1,3}it (?:has |once )?(?:broke|breaks|\w+ed (?:my|our|the))\b/i,
  matches: [
    'in Git Bash it has wiped my files',
    'on Windows it once broke',
    'in CI it breaks',
    'in CI it deleted our cache',
    'on macOS it corrupted the index',
  ],
  rejects: ['in CI it is allowed', 'on Linux it worked fine'],
});

/** A bracket that picks out some uses of what is banned: "git push (to main)", "pytest (the full suite)". */
const NARROWING_ASIDE = regex({
  name: 'a bracket that narrows a ban',
  pattern:
    /\((?:to (?!avoid|prevent|keep|save|make|ensure|be\b)|(?:from|against|into|onto|(?:the )?(?:full|whole|entire))\b)/i,
  matches: [
    ...['(to main)', '(from CI)', '(against prod)', '(into main)', '(onto main)', '(the full suite)'],
    ...['(whole repo)', '(entire suite)'],
  ],
  rejects: [
    ...['(to avoid drift)', '(to prevent loss)', '(to keep history)', '(to save time)', '(to make it fast)'],
    ...['(to ensure order)', '(to be safe)'],
  ],
});
/** A word that could be a flag or subcommand, unlike "reading" or "that". */
const MODE = regex({
  name: 'a word that may be a flag or subcommand',
  pattern: /^(?:--)?(?!(?:it|that|this|these|those|both|either)$)([a-z-]+(?<!ing))$/,
  matches: ['soft', '--mixed'],
  rejects: ['it', 'that', 'this', 'these', 'those', 'both', 'either', 'reading'],
});
const ITS_MOMENT = regex({
  name: 'a condition that is the moment of a check',
  pattern: /^(?:after (?:every|each|any|making)|when you(?:'re| are) done|when.*\b(?:pr|pull request|commit|push))/i,
  matches: [
    'when you are done',
    "when you're done",
    ...['after every edit', 'after each change', 'after any change', 'after making changes', 'when you open a PR'],
    ...['when opening a pull request', 'when you commit', 'when you push'],
  ],
  rejects: ['after lunch'],
});
const ITS_COMMAND = regex({
  name: 'a condition that is the guarded command',
  pattern: /^(?:when|whenever|in|for) (?:\w+ ){0,3}(?:commit(?:s|ting| messages?)?|prs?)$/i,
  matches: ['when committing', 'whenever you write commit messages', 'in commits', 'for PRs'],
  rejects: ['in commits to main'],
});

/** Takes "except X" off the rule, so that the rest can be read alone. */
export function splitException(rule: string): { rest: string; exception?: string } {
  const match = EXCEPT.exec(rule);
  if (!match || /^(?:when|if)\b/i.test(match[1] ?? '') || /\bbare$/i.test(rule.slice(0, match.index)))
    return { rest: rule };
  return { rest: rule.replace(EXCEPT, ''), exception: match[1] };
}

/** The guard with the sentence's exceptions, or nothing if the sentence limits it in a way that a guard cannot. */
export function withExceptions(
  guard: Guard,
  { text, clauses }: ParsedRule,
  exception: string | undefined,
): Guard | undefined {
  const prose = withSpansBlanked(text);
  if (FOR_NOW.test(prose) || partsOf(prose).some((part) => HEDGE.test(withoutReason(part)))) return undefined;
  if ((/\bunless\b/i.test(prose) || NARROWING_ASIDE.test(prose)) && !isOrder(guard)) return undefined;
  // People say "avoid" of code that they accept when there is a reason.
  if (isAboutText(guard) && /\bavoid\b/i.test(text) && !/\b(?:always|never|ever)\b/i.test(text)) return undefined;
  if (clauses.some((clause) => isLimiting(clause, guard))) return undefined;

  const stated = exception === undefined ? [] : exceptionsOf(exception, guard);
  const allowed = clauses.map((clause) => {
    const [, what, where = ''] = ALLOWED.exec(clause) ?? [];
    if (what === undefined) return [];
    return withoutClosing(where) ? undefined : (exceptionsOf(what, guard) ?? modesOf(what, guard));
  });
  if (!stated || allowed.includes(undefined)) return undefined;
  return [...stated, ...allowed.flatMap((items) => items ?? [])].reduce(narrowed, guard);
}

export function isOrder(guard: Guard): boolean {
  return usesFact(guard, 'did', 'changed');
}

function isAboutText(guard: Guard): boolean {
  return usesFact(guard, 'added', 'code');
}

function isLimiting(clause: string, guard: Guard): boolean {
  if (TELLS_OF_HARM.test(clause)) return false;
  const words = withoutFiller(clause);
  const isItsMoment = isOrder(guard) && (ITS_MOMENT.test(words) || isItsCause(words, guard));
  const isItsCommand = !isAboutText(guard) && ITS_COMMAND.test(words);
  return LIMITING.test(words) && !isItsMoment && !isItsCommand && !/^if (?:it|they|\w+ \w+) fails?\b/i.test(words);
}

/** The "whenever you change a.ts" that the guard's own condition holds. */
function isItsCause(words: string, { when = [] }: Guard): boolean {
  return when.some(({ changed }) => changed) && /^(?:(?:when|whenever|if) you|after) /i.test(words);
}

function exceptionsOf(phrase: string, guard: Guard): string[] | undefined {
  // A reply or a tool has no part that an exception could name.
  if (guard.on.includes('tool') || (guard.on.includes('finish') && !isOrder(guard))) return undefined;
  if (exceptionKind(guard) === 'glob') return globsOf(phrase);
  const commands = itemsOf(phrase).map((item) => commandOf(item, false));
  return commands.every((command) => command !== undefined) ? commands : undefined;
}

/** "Never run git reset, soft is fine". */
function modesOf(word: string, guard: Guard): string[] {
  const mode = MODE.exec(word)?.[1];
  if (!mode) return [];
  return (guard.forbid?.[0]?.command ?? []).flatMap((command) => [`${command} ${mode}`, `${command} --${mode}`]);
}
