// Takes off the words around an order that do not change what it forbids. Any other word may be a condition.
import { splitAt } from './code-spans.ts';
import { anyOf } from './lexicon.ts';
import { readOpening } from './openings.ts';
import { orderOf } from './orders.ts';
import { regex } from './patterns.ts';
import { slice, spanOf } from './sentences.ts';

const EVERYWHERE = regex({
  name: 'a place that is all of the work',
  pattern: new RegExp(
    `(?:in|on|for|across|throughout|to|into|within|inside|from|of) (?:this|the|our|my|any|all|every)(?: of)?(?: my| our| whole| entire)? (?:${anyOf('project')}s?|repositories|crate|machine|laptop|computer|mac|box|system|team)` +
      '|(?:in|on|for) (?:this|our|my) (?:app|code|service|package|library|one)|(?:around |round |in |from )?here',
  ),
  matches: [
    ...['in this crate', 'on my machine', 'for our team', 'across all repositories', 'throughout the whole repo'],
    ...['to any of my projects', 'into the entire system', 'within any of our repos', 'inside every project'],
    ...['from my laptop', 'root of this computer', 'on my mac', 'on this box', 'in this app', 'in our code'],
    ...['for this service', 'in my package', 'in this library', 'on this one', 'around here'],
  ],
  rejects: ['in the docs', 'on the server'],
}).source;

const EVERY_TIME = regex({
  name: 'a time that is all of the time',
  pattern: new RegExp(
    `${anyOf('onward', 'future')}|always|ever|these days|nowadays|(?:for|in) (?:all |any )?future \\w+|(?:not )?now (?:or|and|not) (?:in (?:the )?future|ever)` +
      '|(?:every|each)(?: single)? ?time|at all times|as a rule|for good|permanently|without (?:fail|exception)',
  ),
  matches: [
    ...['always', 'ever', 'these days', 'nowadays', 'for all future work', 'in any future session', 'now or ever'],
    ...[
      'each single time',
      'at all times',
      'as a rule',
      'for good',
      'permanently',
      'without fail',
      'without exception',
    ],
  ],
  rejects: ['for now', 'this time'],
}).source;

/** These change nothing on either side of an order. */
const EITHER_SIDE = `${EVERYWHERE}|${EVERY_TIME}|${anyOf('politeness', 'interjection', 'address', 'swearing')}|got it`;

/** What the clause parser leaves in an order, because it tells the detector who is meant and how firmly. */
const ONLY_BEFORE = regex({
  name: 'words before an order that change nothing',
  pattern: new RegExp(
    `^(?:${[
      'note|heads up|for real|once and for all|in case it was(?:n.t| not) clear|(?:just )?so you know|(?:new |standing |house |hard )?rule',
      '(?:remember|make sure|ensure|be sure|verify|check)(?: that| to)|remember|make sure|ensure',
      'you|we|claude|(?:the )?(?:ai )?(?:agents?|assistants?)',
      '(?:must|should|shall|will|(?:have|need|are) to)(?! not)|are(?= (?:never|not) to)',
    ].join('|')})\\s`,
    'i',
  ),
  matches: [
    ...['note never push', 'heads up never push', 'for real never push', 'once and for all stop', 'house rule no npm'],
    ...["in case it wasn't clear no npm", 'just so you know no npm', 'hard rule no npm', 'standing rule no npm'],
    ...['new rule no npm', 'verify that tests pass', 'check that tests pass', 'be sure to lint', 'remember no npm'],
    ...['make sure tests pass', 'ensure tests pass', 'you never push', 'we never push', 'claude never pushes'],
    ...['the AI agent must lint', 'assistants must lint', 'must lint', 'should lint', 'shall lint', 'will lint'],
    ...['have to lint', 'need to lint', 'are to lint', 'are never to push', 'are not to push'],
  ],
  rejects: ['must not push', 'check the logs', 'in the docs never use npm'],
});

const ONLY_AFTER = regex({
  name: 'words after an order that change nothing',
  pattern: new RegExp(
    ` (?:${[
      'again|any ?more|anywhere|everywhere|at all|either|too|instead|first|period|exclusively|only|whatsoever',
      '(?:by )?yourself|for me|on me|(?:from|on) your (?:side|end)|directly|manually|by hand|(?:on |for |with )?(?:anything|everything|stuff)',
      'at any (?:time|point|cost)|under any circumstances?|for any reason|no matter what|no exceptions|in any way',
      'remember(?: that| this)?|(?:in|from|on) (?:the |your )?(?:terminal|shell|bash|cli|command line)',
      'for \\w+ or (?:for )?anything else',
      'like|as well|though|by you|locally|by accident|accidentally|of any kind|or (?:anything )?(?:similar|like (?:it|that))|etc',
      '(?:on|against) (?:my|the|our|this) (?:db|database|cluster|server|infra|stack)',
    ].join('|')})$`,
    'i',
  ),
  matches: [
    ...['npm again', 'npm anymore', 'npm anywhere', 'pnpm everywhere', 'npm at all', 'yarn either', 'lint too'],
    ...['pnpm instead', 'lint first', 'npm period', 'uv exclusively', 'uv only', 'no npm whatsoever', 'push yourself'],
    ...['push for me', 'commit on me', 'push from your side', 'push on your end', 'push directly', 'edit it manually'],
    ...['edit it by hand', 'sudo for anything', 'uv for everything', 'commit stuff', 'sudo at any time'],
    ...['sudo at any point', 'sudo at any cost', 'sudo under any circumstances', 'sudo for any reason'],
    ...[
      'sudo no matter what',
      'sudo no exceptions',
      'edit it in any way',
      'no npm remember that',
      'grep in the terminal',
    ],
    ...['no npm remember this', 'grep from your shell', 'cat in bash', 'psql from the cli', 'psql on the command line'],
    ...['npm for installs or anything else', 'npm like', 'yarn as well', 'npm though', 'edited by you', 'make locally'],
    ...[
      'push by accident',
      'push accidentally',
      'commits of any kind',
      'rm or anything similar',
      'rm or anything like it',
    ],
    ...['rm or anything like that', 'npm etc', 'psql on my db', 'psql against the database', 'helm on our cluster'],
    ...['ssh on this server', 'terraform on our infra', 'pulumi against the stack'],
  ],
  rejects: ['git pull --ff-only', 'npm in CI', 'push on Fridays'],
});

const OPENING = new RegExp(`^(?:${EITHER_SIDE}|${anyOf('emphasis')})\\s|${ONLY_BEFORE.source}`, 'i');
const CLOSING = new RegExp(` (?:${EITHER_SIDE})$|${ONLY_AFTER.source}`, 'i');

/** The clause parser finds a reason after a joint. Typists often leave the joint out. */
const RUN_ON_REASON = regex({
  name: 'a reason, or an "even if", with no comma before it',
  pattern: new RegExp(
    `(?<!\\b(?:say|claim|tell)(?:ing)?(?: me)?(?: that)?) (?:${[
      anyOf('reason'),
      "as (?:it|they|this|that|we|i)|so (?:that|we|i|it|ci|nothing|the)|or else|or (?:ci|it|you|we)(?:'ll| will)?",
      'even (?:if|when|for|in|on|to|as|once|temporarily)|not even|no matter|regardless',
      "it'?s|that'?s|they'?re|i'?m|i'll|we're|there'?s|it (?:is|will|can|just|broke|\\w{2,}(?:s|ed))",
      '(?:they|those|these) (?:are|get|were|come|will|have|break)|we (?:have|use|are|moved|switched)|i (?:do|will|hate|lost|want|already|need)',
    ].join('|')})\\b`,
    'i',
  ),
  matches: [
    ...[
      'npm as it',
      'dist as they',
      'npm as this',
      'npm as that',
      'npm as we',
      'npm as I',
      'lint so that',
      'lint so we',
    ],
    ...['lint so I', 'lint so it', 'lint so CI', 'lint so nothing', 'lint so the', 'lint or else', 'lint or CI'],
    ...['lint or it', 'lint or you', 'lint or we', 'push even if', 'push even when', 'any even for', 'any even in'],
    ...['push even on', 'sudo even to', 'any even as', 'sudo even once', 'any even temporarily', 'sudo not even'],
    ...[
      'sudo no matter',
      'sudo regardless',
      'npm its slow',
      "dist that's built",
      "dist they're built",
      "push I'm on it",
    ],
    ...[
      "push I'll do it",
      "npm we're on pnpm",
      "pip there's uv",
      'npm it is slow',
      'npm it was slow',
      'npm it has bugs',
    ],
    ...[
      'npm it will fail',
      'rm it can hurt',
      'npm it just hangs',
      'npm it broke CI',
      'npm it failed',
      'dist they are built',
    ],
    ...['dist those get built', 'docs these were built', 'stubs they come from buf', 'stubs they will change'],
    ...['certs they have keys', 'enums they break', 'pip we have uv', 'npm we use pnpm', 'npm we are on pnpm'],
    ...['npm we moved', 'npm we switched', 'push I do that', 'push I will', 'var I hate it', 'stash I lost work'],
    ...['push I want to look', 'dev I already run it', 'logs I need them'],
  ],
  rejects: [
    'run it as root',
    'npm or yarn',
    'edit it by hand',
    "tell me it's done",
    'saying that it is done',
    "claim it's done",
  ],
});

/** The words in the imperative, past fillers and markers. A condition stays. */
export function withoutOpening(words: string): string {
  const span = spanOf(`${words} `);
  const { end, condition, unread } = readOpening(span, 0);
  const start = unread ? 0 : condition ? Math.max(span.plain.indexOf(condition.plain), 0) : end;
  const order = (markBefore(span.text, start) + orderOf(slice(span, start)).text).trim();
  const rest = `${order} `.replace(OPENING, '').trim();
  return rest === order ? order : withoutOpening(rest);
}

/** The `*` of `*.lock` or the `!` of `!important`, which an opening is read past as if it were punctuation. */
export function markBefore(text: string, start: number): string {
  return /(?<!\S)[*#!]+[\w.[].*/.exec(text.slice(0, start + 1))?.[0].slice(0, -1) ?? '';
}

export function withoutClosing(phrase: string): string {
  let rest = ` ${splitAt(phrase, RUN_ON_REASON)[0]}`;
  while (CLOSING.test(rest)) rest = rest.replace(CLOSING, '');
  return rest.trim();
}

export function withoutReason(words: string): string {
  return splitAt(` ${words}`, RUN_ON_REASON)[0];
}

export function withoutFiller(words: string): string {
  return withoutClosing(withoutOpening(words));
}
