import { withSpansBlanked } from '../../language/code-spans.ts';
import { withoutClosing, withoutFiller, withoutReason } from '../../language/filler.ts';
import { itemsOf, partsOf } from '../../language/lists.ts';
import type { Guard } from '../schema.ts';
import { commandOf } from './commands.ts';
import { globsOf } from './places.ts';
import type { ParsedRule } from './sentence.ts';

const EXCEPT = /,? \(?(?:except(?: for)?|other than|apart from|outside(?: of)?) (?!:)([^;()]+?)\)?(?=\.?$|[.;,] )/i;
const ALLOWED = /^(?:but |only )?(.+?) (?:is|are) (?:fine|ok|okay|allowed|acceptable)\b(.*)/i;

/** The rule is advice rather than a ban. */
const HEDGE =
  /\b(?:(?:where|when|whenever|if) (?:possible|practical|you can)|as much as|try (?:not )?to avoid|try not to|usually|generally|typically|normally|mostly|ideally|sometimes|sparingly|preferably|consider|maybe|probably|in general|by default|today)\b/i;
const FOR_NOW = /\b(?:for now|right now|this time)\b/i;

/** A clause that opens like this limits the rule to some cases. */
const LIMITING =
  /^(?:if|when|whenever|while|during|until|unless|except|once|after|for|in|on|inside|within|outside|with|without|only (?:if|when|in|for|on)|at least|otherwise than)\b/i;

/** A bracket that picks out some uses of what is banned: "git push (to main)", "pytest (the full suite)". */
const NARROWING_ASIDE =
  /\((?:to (?!avoid|prevent|keep|save|make|ensure|be\b)|(?:from|against|into|onto|(?:the )?(?:full|whole|entire))\b)/i;
/** A word that could be a flag or subcommand, unlike "reading" or "that". */
const MODE = /^(?:--)?(?!(?:it|that|this|these|those|both|either)$)([a-z-]+(?<!ing))$/;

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
  if ((/\bunless\b/i.test(prose) || NARROWING_ASIDE.test(prose)) && guard.kind !== 'order') return undefined;
  // People say "avoid" of code that they accept when there is a reason.
  if (guard.kind === 'content' && /\bavoid\b/i.test(text) && !/\b(?:always|never|ever)\b/i.test(text)) return undefined;
  if (clauses.some((clause) => isLimiting(clause, guard))) return undefined;

  const stated = exception === undefined ? [] : exceptionsOf(exception, guard);
  const allowed = clauses.map((clause) => {
    const [, what, where = ''] = ALLOWED.exec(clause) ?? [];
    if (what === undefined) return [];
    return withoutClosing(where) ? undefined : (exceptionsOf(what, guard) ?? modesOf(what, guard));
  });
  if (!stated || allowed.includes(undefined)) return undefined;
  const except = [...new Set([...(guard.except ?? []), ...stated, ...allowed.flatMap((items) => items ?? [])])];
  const { wrong, right, ...rest } = guard;
  return except.length > 0 ? { ...rest, except, wrong, right } : guard;
}

function isLimiting(clause: string, guard: Guard): boolean {
  const words = withoutFiller(clause);
  const isItsMoment =
    guard.kind === 'order' &&
    /^(?:after (?:every|each|any|making)|when.*\b(?:pr|pull request|commit|push))/i.test(words);
  const isItsCommand =
    guard.kind !== 'content' &&
    /^(?:when|whenever|in|for) (?:\w+ ){0,3}(?:commit(?:s|ting| messages?)?|prs?)$/i.test(words);
  return LIMITING.test(words) && !isItsMoment && !isItsCommand && !/^if (?:it|they|\w+ \w+) fails?\b/i.test(words);
}

function exceptionsOf(phrase: string, { kind }: Guard): string[] | undefined {
  if (kind === 'path' || kind === 'content') return globsOf(phrase);
  const commands = itemsOf(phrase).map((item) => commandOf(item, false));
  return commands.every((command) => command !== undefined) ? commands : undefined;
}

/** "Never run git reset, soft is fine". */
function modesOf(word: string, guard: Guard): string[] {
  const mode = MODE.exec(word)?.[1];
  if (!mode || guard.kind !== 'command') return [];
  return (guard.commands ?? []).flatMap((command) => [`${command} ${mode}`, `${command} --${mode}`]);
}
