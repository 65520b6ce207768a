import { isNegated } from '../../language/bans.ts';
import { codeOf, withSpansBlanked } from '../../language/code-spans.ts';
import { withoutClosing, withoutFiller, withoutOpening } from '../../language/filler.ts';
import { anyOf } from '../../language/lexicon.ts';
import { itemsOf } from '../../language/lists.ts';
import { regex } from '../../language/patterns.ts';
import type { OrderGuard } from '../released-schema.ts';
import { spellOut } from './alternatives.ts';
import { commandOf } from './command-names.ts';
import { NARROWING } from './lists.ts';
import { AFTER_EDITS, FORMS, momentOf } from './moments.ts';
import { globsOf, sampleOf } from './places.ts';
import type { ParsedRule } from './sentence.ts';

const NAMED_CHECKS: [RegExp, string, string][] = [
  [
    regex({
      name: 'the tests as a check',
      pattern: /^(?:unit )?tests?(?: suite)?$/i,
      matches: ['unit tests', 'test suite'],
      rejects: ['e2e tests'],
    }),
    '<tests>',
    'npm test',
  ],
  [
    regex({
      name: 'the linter as a check',
      pattern: /^lint(?:ers?|ing)?(?: checks?)?$/i,
      matches: ['linter', 'linting checks'],
      rejects: ['lint rules'],
    }),
    '<linter>',
    'npm run lint',
  ],
  [
    regex({
      name: 'the type checker as a check',
      pattern: /^type[- ]?check(?:s|er|ing)?$/i,
      matches: ['type checks', 'typechecker', 'type-checking'],
      rejects: ['types'],
    }),
    '<typecheck>',
    'npm run typecheck',
  ],
  [
    regex({
      name: 'the formatter as a check',
      pattern: /^format(?:ter|ting)?$/i,
      matches: ['formatter', 'formatting'],
      rejects: ['formats'],
    }),
    '<formatter>',
    'npm run format',
  ],
  [/^build$/i, '<build>', 'npm run build'],
];

const EVERY_TIME = new RegExp(`\\b${anyOf('recurrence')} (?=you)`, 'i');

const DOING = regex({
  name: 'words before a step',
  pattern: /^(?:(?:first|i want|you've|have|having|has|had|getting|get|doing|do|making sure|checking that|gotta) )+/i,
  matches: [
    ...['first lint', 'I want lint', "you've run lint", 'have run lint', 'having run lint', 'has run lint'],
    ...['had lint run', 'getting lint green', 'get lint green', 'doing a build', 'do a build'],
    ...['making sure it builds', 'checking that lint passes', 'gotta lint'],
  ],
  rejects: ['docker build'],
});
const RUNNING = regex({
  name: 'running or passing a check',
  pattern: /^(?:run|running|ran|re-?run(?:ning)?|execute|pass|passing|a (?:passing|green|clean))\b ?/i,
  matches: [
    ...['run lint', 'running lint', 'ran lint', 're-run lint', 'execute lint', 'pass lint'],
    ...['passing tests', 'a passing build', 'a green build', 'a clean build'],
  ],
  rejects: ['runner'],
});
const PASSING = regex({
  name: 'a check that has to pass',
  pattern:
    / (?:(?:must|should|has to|have to|needs? to|is|are|has|have|always|all|been|be) )*(?:pass(?:es|ed|ing)?|green|clean(?:ly)?|succeed(?:s|ed)?|run|required|mandatory)(?: clean(?:ly)?)?$/i,
  matches: [
    ...['tests must pass', 'lint should be clean', 'tests have to be green', 'the build has to succeed'],
    ...['lint needs to run', 'lint is required', 'tests are mandatory', 'tests have all passed'],
    ...['lint has been run', 'tests always pass cleanly', 'lint passes', 'tests passing', 'the build succeeds'],
    'the build succeeded',
  ],
  rejects: ['tests exist'],
});
const CHANGES = regex({
  name: 'a step that changes a file',
  pattern: /^(?:add|creat|generat|includ|updat|writ)\w* (?:an? |the |new )*(.+?)(?: entry| file)?$/i,
  matches: [
    ...['add a changeset', 'creating the changelog entry', 'generate new changesets', 'include a changeset file'],
    ...['update the changelog', 'write a changeset'],
  ],
  rejects: ['run lint'],
});
const CONDITION = regex({
  name: 'a word that makes a check conditional',
  pattern:
    /\b(?:if|when|unless|except|only|or|either|affected|relevant|related|changed|modified|major|significant|large|big)\b/i,
  matches: [
    ...['if needed', 'when needed', 'unless trivial', 'except docs', 'only unit tests', 'lint or test'],
    ...['either one', 'affected tests', 'relevant tests', 'related tests', 'changed files', 'modified files'],
    ...['major changes', 'significant changes', 'large changes', 'big changes'],
  ],
  rejects: ['all tests'],
});
const GOVERNS = regex({
  name: 'words that govern the rest of a statement',
  pattern: /\b(?:never|not|don't|no need|if|when)\b/i,
  matches: ['never do this', 'not here', "don't do this", 'no need', 'if it is big', 'when it is big'],
  rejects: ['checklist'],
});
const AGAINST = regex({
  name: 'words against running a command',
  pattern: /\b(?:never|not|no|remove|delete|skip)\b|n't/i,
  matches: ['never run', 'not with', 'no need for', 'remove', 'delete', 'skip', "don't run"],
  rejects: ['I want'],
});
const MUST = regex({
  name: 'words of duty that narrow nothing',
  pattern: /\b(?:(?:have|has|needs?|is|you) to|sure that)\b/gi,
  matches: [
    ...['you have to run', 'it has to pass', 'it needs to pass', 'it is to be run', 'I want you to run'],
    'be sure that',
  ],
  rejects: ['push to main'],
});
const WHOLE = regex({
  name: 'words before the name of a check',
  pattern: /^(?:(?:the|all|full|whole|entire|our|your|a) )+/i,
  matches: [
    ...['the tests', 'all tests', 'full test suite', 'whole test suite', 'entire test suite', 'our linter'],
    ...['your tests', 'a build'],
  ],
  rejects: ['some tests'],
});

/** "Run X before you commit", "never open a PR without a changeset". */
export function orderGuard({ text }: ParsedRule): OrderGuard | undefined {
  for (const statement of text.split(/(?<![./])[.!](?: |$)|; | [-–—] /)) {
    // The rule may follow a label or another remark.
    const starts = [0, ...[...withSpansBlanked(statement).matchAll(/[:,] /g)].map(({ index }) => index + 2)];
    for (const start of starts.slice(0, 4)) {
      const guard = GOVERNS.test(statement.slice(0, start))
        ? undefined
        : statementGuard(withoutOpening(statement.slice(start).replace(EVERY_TIME, 'whenever ')));
      if (guard) return guard;
    }
  }
  return undefined;
}

function statementGuard(statement: string): OrderGuard | undefined {
  // "Run the tests before a commit (npm test)" names the command last.
  const [, rest = '', aside = ''] = /^(.+) \(([^()]+)\)$/.exec(statement) ?? [];
  const general = commandOf(aside, false) ? statementGuard(rest) : undefined;
  if (general?.run?.length === 1 && general.run[0]?.startsWith('<')) return checksGuard(`run ${aside}`, general.before);
  const afterEdits = AFTER_EDITS.exec(withoutClosing(statement))?.groups;
  if (afterEdits) return checksGuard(afterEdits.needs ?? afterEdits.later ?? '', ['finish']);
  for (const form of FORMS) {
    const { needs, moments = '' } = form.exec(statement)?.groups ?? {};
    const before = itemsOf(withoutClosing(moments)).map(momentOf);
    if (needs && before.length > 0 && before.every((moment) => moment !== undefined))
      return checksGuard(needs, [...new Set(before)]);
  }
  return undefined;
}

function checksGuard(needs: string, before: string[]): OrderGuard | undefined {
  if (
    CONDITION.test(withSpansBlanked(needs)) ||
    isNegated(withoutOpening(needs)) ||
    /^skip\b/i.test(withoutOpening(needs))
  )
    return undefined;
  const items = itemsOf(needs).map((item) => withoutFiller(item));
  const ran = items.some((item) => RUNNING.test(item.replace(DOING, '')) || PASSING.test(item));
  const run = [...new Set(items.flatMap((item) => checksOf(item, ran)))];
  const changed = items.flatMap(changedBy);
  if (run.length + changed.length === 0) return undefined;

  const steps = [
    ...changed.map((glob) => `echo x >> ${sampleOf(glob)}`),
    ...run.map((check) => NAMED_CHECKS.find(([, name]) => name === check)?.[2] ?? check),
  ];
  const last = before.find((moment) => moment !== 'finish')?.replace('git commit', 'git commit -m "Fix a typo"');
  return {
    kind: 'order',
    before,
    ...(run.length > 0 && { run }),
    ...(changed.length > 0 && { changed }),
    wrong: last ?? 'git status',
    right: [...steps, ...(last ? [last] : [])].join(' && '),
  };
}

function checksOf(item: string, ran: boolean): string[] {
  const object = withoutClosing(item.replace(DOING, '').replace(RUNNING, '').replace(PASSING, '')).replace(WHOLE, '');
  // "The tests (`make test`)" and "lint with `ruff check`" name their command.
  const spelled = /^[\w -]{1,30}? (?:\((`[^`]+`)\)|(?:with|using|via) (.+))$/.exec(object);
  const phrase = spelled?.[1] ?? spelled?.[2] ?? onlySpanIn(object) ?? object;
  const named = NAMED_CHECKS.find(([words]) => words.test(phrase))?.[1];
  if (named) return [named];
  const parts = codeOf(phrase)
    ?.split(/ ?&& ?/)
    .map((part) => `\`${part}\``) ?? [phrase];
  // Without a verb of running, only a command with its subcommand is sure to be one.
  if (!ran && !spelled && !phrase.includes(' ') && !codeOf(phrase)) return [];
  return parts
    .flatMap(spellOut)
    .flatMap((part) => commandOf(part, ran) ?? [])
    .filter((command) => !/^(?:cd |\* |git (?:status|diff|log|add))/.test(command));
}

/** "I want `make lint` run": the words around one span do no harm unless they narrow it. */
function onlySpanIn(phrase: string): string | undefined {
  const [, before, span, after] = /^([^`]*)(`[^`]+ [^`]+`)([^`]*)$/.exec(phrase) ?? [];
  const around = `${before} ${after}`.replace(MUST, '');
  return NARROWING.test(around) || AGAINST.test(around) ? undefined : span;
}

function changedBy(item: string): string[] {
  const object = CHANGES.exec(item)?.[1] ?? /^an? (changeset)$/i.exec(item)?.[1] ?? '';
  if (/^changesets?$/i.test(object)) return ['.changeset/*.md'];
  return /^`?changelog/i.test(object) ? (globsOf(object) ?? []) : [];
}
