import { bansByClause } from '../../language/bans.ts';
import { regex } from '../../language/patterns.ts';
import { ITEM_SEPARATOR } from '../../rules/body.ts';
import { NEGATIVE_START, NEGATIVE_WORD } from '../../rules/outline.ts';
import type { Guard } from '../released-schema.ts';
import { attributionGuard } from './attribution.ts';
import { commandGuard, packageManagerGuard } from './commands.ts';
import { splitException, withExceptions } from './exceptions.ts';
import { pathGuard } from './files.ts';
import { featureBranchGuard, gitGuard, looseGitGuard } from './git.ts';
import { merge } from './merge.ts';
import { orderGuard } from './order.ts';
import { type ParsedRule, parseRule } from './sentence.ts';
import { contentGuard } from './tokens.ts';

/** A longer rule is a paragraph, and says more than one guard can. */
export const MAX_RULE_CHARS = 400;
/** Of a rule that is a list. */
export const MAX_ITEMS = 30;
/** Each clause is read beside all the others, so this also bounds the time. */
const MAX_CLAUSES = 12;

/** "Unless I ask, never push" limits only itself. */
const EXCEPTION = regex({
  name: 'an item that is an exception to the others',
  pattern: /^(?:exceptions?\b|(?:except|unless|allowed)\b(?!.*\b(?:never|not|don't)\b))/i,
  matches: ['Exceptions: scripts', 'Except in tests', 'Unless it is a hotfix', 'Allowed: npx'],
  rejects: ['Unless I ask, never push', 'Unless I ask, do not push', "Unless I ask, don't push"],
});

/** The first of these that understands all of a ban's words makes its guard. */
const BAN_READERS: ((ban: string, sentence: ParsedRule) => Guard | undefined)[] = [
  gitGuard,
  pathGuard,
  commandGuard,
  contentGuard,
];

/** The guard that a rule's words call for, not yet tried on its examples. Needs no package, so a hook can afford it. */
export function draftGuard(rule: string): Guard | undefined {
  const items = rule.split(ITEM_SEPARATOR);
  // An exception in one item may take back any other.
  if (items.some((item) => EXCEPTION.test(item))) return undefined;
  const guards = items.slice(0, MAX_ITEMS).flatMap((item) => draftItem(item) ?? []);
  return guards.length > 0 ? guards.reduce(merge) : undefined;
}

export function readBan(ban: string, sentence: ParsedRule): Guard | undefined {
  return BAN_READERS.reduce<Guard | undefined>((found, read) => found ?? read(ban, sentence), undefined);
}

function draftItem(rule: string): Guard | undefined {
  if (rule.length > MAX_RULE_CHARS || isTableRow(rule) || hasNegativeLabel(rule)) return undefined;
  const { rest, exception } = splitException(rule);
  const sentence = parseRule(rest);
  if (sentence.clauses.length > MAX_CLAUSES) return undefined;
  const plain = sentenceGuard(sentence);
  const guard = plain && withExceptions(plain, sentence, exception);
  return guard?.kind === 'command' && sentence.unlessAsked ? { ...guard, unless_asked: true } : guard;
}

function sentenceGuard(sentence: ParsedRule): Guard | undefined {
  const banned = bansByClause(sentence.clauses)
    .flat()
    .flatMap((ban) => readBan(ban, sentence) ?? []);
  return (
    orderGuard(sentence) ??
    attributionGuard(sentence) ??
    (banned.length > 0
      ? banned.reduce(merge)
      : (packageManagerGuard(sentence) ?? looseGitGuard(sentence) ?? featureBranchGuard(sentence)))
  );
}

function isTableRow(rule: string): boolean {
  return rule.trimStart().startsWith('|');
}

/** "Avoid in tests: Use yarn" is a ban, which its second half alone would turn into an order. */
function hasNegativeLabel(rule: string): boolean {
  const [, label = '', rest = ''] = /^([^`]+?): ([A-Z].*)$/.exec(rule) ?? [];
  return NEGATIVE_WORD.test(label) && !NEGATIVE_START.test(rest) && !sentenceGuard(parseRule(label));
}
