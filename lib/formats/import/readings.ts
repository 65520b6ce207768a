// A written rule says more than a typed one: a class with its examples, a ban with its remedy. Part of it may be sure.
import { compileGuards } from '../../guards/compile.ts';
import type { Guard } from '../../guards/schema.ts';
import { splitOutsideCode } from '../../language/code-spans.ts';
import { regex } from '../../language/patterns.ts';
import { hasCondition } from './implied.ts';
import { ON_CHANGE } from './orders.ts';

const SPANS = '(?<spans>(?:`[^`]+`(?:,? (?:or|and) |, |/)?)+)(?:,? (?:etc\\.?|or (?:similar|an equivalent)))?';
/** "No debug output (`console.log`, `debugger`)", "never bypass hooks with `--no-verify`". */
const WITH_EXAMPLES = regex({
  name: 'ban on a class, with its examples',
  pattern: new RegExp(
    `^(?:never|do not|don't|no|stop) (?<kind>[a-z -]+?)(?:,? (?:like|such as|via|(?:with|using)(?= \`--no-))|:| \\((?:e\\.g\\.,?)?) ?${SPANS}\\)?(?<rest> in .*| unless .*| without .*)?[.!]?$`,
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
    'No escapes (`a`) in tests',
    'Stop using macros like `a`',
  ],
  rejects: ['No debug output (`a`) at night'],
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
/** The shorthand of written rules, in the words that people type. */
const REWORDINGS: [RegExp, string][] = [
  // In a file of rules, what is to be avoided is not to be done. A hedge still keeps it advice.
  [/^avoid (?=\w+ing )/i, 'Stop '],
  [/^avoid /i, 'No '],
  [/^skip (?!.*\b(?:tests?|hooks?)\b)/i, 'No '],
  [/^(after [^,]+) (?:→|->) (?=`)/i, '$1, run '],
  [/(?<=\bbefore [\w ]+): (`[^`]+`)\.?$/i, ' ($1)'],
  [/^when ((?:editing|modifying|changing) [^,]+, (?:always )?use the \S+ skill).*/i, 'Before $1'],
  [/^(always run `[^`]+`)(?: to (?:verify|check|validate) (?:your )?changes)?\.?$/i, '$1 after making changes'],
  [
    /^(?:never|do not|don't) (?:add|introduce) (?:an? )?(?=`[\w.-]+(?:file|\.(?:txt|json|ya?ml|toml|md))`)/i,
    'Never create ',
  ],
  [/^((?:never|do not|don't) (?:push|commit)) or (?!push|commit|merge)[a-z ]+?(?= unless )/i, '$1'],
  [
    /^(?:no|(?:never|do not|don't|stop) us(?:e|ing)) mock(?:s| tests)\b/i,
    'No `jest.mock()` or `vi.mock()` or `MagicMock` or `unittest.mock`',
  ],
  [ON_CHANGE, 'After changing $1, '],
  [/^(?=`[^`]+`,? \(?not `)/, 'Use '],
  [/(?<=^after [^,]+, .*`) to (?:verify|check|ensure)\b[^`]*$/i, ''],
  [/^max(?:imum)? (\d+ lines) per file/i, 'Keep files under $1'],
  [/(?<=files) \(`?\*\.md`?\)/, ''],
  [/(?<=^(?:never|do not|don't) (?:run |use )?`[^`]+`) or otherwise .*/i, ''],
];
const BETWEEN_STATEMENTS = /; | [-–—] |—|: /g;

/** The guards of the whole order or, failing that, of the parts that hold by themselves. */
export function guardsOfOrder(order: string): Guard[] {
  // "Never `mv` + `git add`" forbids the two together.
  if (order.includes('` + `')) return [];
  const plain = REWORDINGS.reduce((text, [form, reworded]) => text.replace(form, reworded), order);
  const whole = compileGuards(plain).map(withAnyCommitType);
  const examples = whole.length > 0 ? whole : examplesBanned(plain);
  const [first = '', ...others] = splitOutsideCode(plain, BETWEEN_STATEMENTS);
  if (examples.length > 0 || others.length === 0 || hasCondition(plain)) return examples;
  // What follows a colon completes the words before it. Any other later statement may lean on a place named earlier.
  const bans = PART_OF_A_CLASS.test(first) ? [] : others.filter((other) => /^(?:never|do not|don't) /i.test(other));
  return [...(plain[first.length] === ':' && !/^(?:always )?use /i.test(first) ? [] : [first]), ...bans].flatMap(
    guardsOfOrder,
  );
}

/** Projects add types of their own, in a list that the line does not hold. */
function withAnyCommitType(guard: Guard): Guard {
  if (guard.require?.[0]?.message?.[0] !== '<conventional-commit>') return guard;
  return {
    ...guard,
    require: [{ message: ['<conventional-commit>', { regex: String.raw`^[a-z]+(\([^()]+\))?!?: ` }] }],
  };
}

function examplesBanned(order: string): Guard[] {
  const { kind = '', spans = '', rest = '' } = WITH_EXAMPLES.exec(order)?.groups ?? {};
  if (PART_OF_A_CLASS.test(kind)) return [];
  const verb = /^(?:run|edit|modify|commit|read|delete)\b/i.exec(kind)?.[0] ?? 'use';
  return (spans.match(/`[^`]+`/g) ?? []).flatMap((span) => compileGuards(`Never ${verb} ${span}${rest}`));
}
