// A written rule says more than a typed one: a class with its examples, a ban with its remedy. Part of it may be sure.
import { compileGuards } from '../../guards/compile.ts';
import type { Guard } from '../../guards/schema.ts';
import { splitOutsideCode } from '../../language/code-spans.ts';
import { regex } from '../../language/patterns.ts';
import { hasCondition } from './orders.ts';

const SPANS = '(?<spans>(?:`[^`]+`(?:,? (?:or|and) |, |/)?)+)(?:,? (?:etc\\.?|or (?:similar|an equivalent)))?';
/** "No debug output (`console.log`, `debugger`)", "never bypass hooks with `--no-verify`". */
const WITH_EXAMPLES = regex({
  name: 'ban on a class, with its examples',
  pattern: new RegExp(
    `^(?:never|do not|don't|no) (?<kind>[a-z -]+?)(?:,? (?:like|such as|via|(?:with|using)(?= \`--no-))|:| \\((?:e\\.g\\.,?)?) ?${SPANS}\\)?(?<rest> unless .*| without .*)?[.!]?$`,
    'i',
  ),
  matches: [
    'No debug output (`a`, `b`)',
    'Never run risky commands like `a` or `b` unless asked',
    'Do not use macros such as `a`, etc.',
    "Don't keep state via `a` or similar",
    'Never skip checks with `--no-verify` or an equivalent',
    'Never skip checks using `--no-verify` without asking',
    'No escapes (e.g. `a` and `b`)',
    'No escapes: `a`',
  ],
  rejects: ['No debug output (`a`) in scripts'],
});
/** A class that holds in one place, or that is about how its examples are spelled. */
const PART_OF_A_CLASS = regex({
  name: 'word that narrows a class',
  pattern: /\b(?:in|on|for|to|from|need|forget)\b/i,
  matches: [
    'logs in tests',
    'pushes on Friday',
    'tools for search',
    'writes to disk',
    'imports from here',
    'need',
    'forget checks',
  ],
  rejects: ['debug output'],
});
const BETWEEN_STATEMENTS = /; | [-–—] |—|: /g;

/** The guards of the whole order or, failing that, of the parts that hold by themselves. */
export function guardsOfOrder(order: string): Guard[] {
  // "Never `mv` + `git add`" forbids the two together.
  if (order.includes('` + `')) return [];
  // In a file of rules, what is to be avoided is not to be written. A hedge still keeps it advice.
  const firm = order.replace(/^avoid /i, 'No ').replace(/^No (?=using|adding|running)/, 'Stop ');
  const whole = compileGuards(firm);
  if (whole.length > 0) return whole;
  const statements = splitOutsideCode(firm, BETWEEN_STATEMENTS);
  const examples = examplesBanned(firm);
  if (examples.length > 0 || statements.length < 2 || hasCondition(firm)) return examples;
  // Only the first is sure not to depend on another.
  const [first = ''] = statements;
  return firm[first.length] === ':' ? [] : guardsOfOrder(first);
}

function examplesBanned(order: string): Guard[] {
  const { kind = '', spans = '', rest = '' } = WITH_EXAMPLES.exec(order)?.groups ?? {};
  if (PART_OF_A_CLASS.test(kind)) return [];
  const verb = /^(?:run|edit|modify|commit|read|delete)\b/i.exec(kind)?.[0] ?? 'use';
  return (spans.match(/`[^`]+`/g) ?? []).flatMap((span) => compileGuards(`Never ${verb} ${span}${rest}`));
}
