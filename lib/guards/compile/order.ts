import { isNegated } from '../../language/bans.ts';
import { codeOf, withSpansBlanked } from '../../language/code-spans.ts';
import { withoutClosing, withoutFiller, withoutOpening } from '../../language/filler.ts';
import { anyOf } from '../../language/lexicon.ts';
import { itemsOf } from '../../language/lists.ts';
import { regex } from '../../language/patterns.ts';
import { MOMENT_COMMANDS } from '../guard.ts';
import type { Guard, Test } from '../schema.ts';
import { spellOut } from './alternatives.ts';
import { commandOf } from './command-names.ts';
import { NARROWING } from './lists.ts';
import { AFTER_EDITS, FORMS, type Occasion, occasionsOf } from './moments.ts';
import { globsOf, languageOf, sampleOf } from './places.ts';
import type { ParsedRule } from './sentence.ts';

/** What has to come first, and a command that does it. */
type Step = { test: Test; sample?: string };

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
export function orderGuards({ text }: ParsedRule): Guard[] {
  return text.split(/(?<!\.|(?<!\w)\/)[.!](?: |$)|; | [-–—] /).flatMap((statement) => {
    // The rule may follow a label or another remark.
    const starts = [0, ...[...withSpansBlanked(statement).matchAll(/[:,] /g)].map(({ index }) => index + 2)];
    for (const start of starts.slice(0, 4)) {
      const guards = GOVERNS.test(statement.slice(0, start))
        ? []
        : statementGuards(withoutOpening(statement.slice(start).replace(EVERY_TIME, 'whenever ')));
      if (guards.length > 0) return guards;
    }
    return [];
  });
}

function statementGuards(statement: string): Guard[] {
  // "Run the tests before a commit (npm test)" names the command last.
  const [, rest = '', aside = ''] = /^(.+) \(([^()]+)\)$/.exec(statement) ?? [];
  const general = commandOf(aside, false) ? statementGuards(rest) : [];
  const checks = new Set(general.map(({ require }) => require?.[0]?.did?.[0]));
  if (checks.size === 1 && [...checks][0]?.startsWith('<'))
    return checksGuards(
      `run ${aside}`,
      general.map(({ on, when }) => ({ on, ...(when && { when }) })),
    );
  const afterEdits = AFTER_EDITS.exec(withoutClosing(statement))?.groups;
  if (afterEdits) {
    const { needs, later, check, then, files, changed } = afterEdits;
    return checksGuards(needs ?? later ?? check ?? then ?? '', afterChanging(files ?? changed ?? 'code'));
  }
  for (const form of FORMS) {
    const { needs, moments = '' } = form.exec(statement)?.groups ?? {};
    const occasions = needs && occasionsOf(withoutClosing(moments));
    if (occasions) return checksGuards(needs, occasions);
  }
  return [];
}

/** The end of a turn that changed these files. */
function afterChanging(files: string): Occasion[] {
  if (/^(?:any |a series of )?(?:code|files?|(?:code )?changes)$/i.test(files)) return [{ on: ['finish'] }];
  const language = languageOf(files);
  const changed = language ? [language] : globsOf(files);
  return changed ? [{ on: ['finish'], when: [{ changed }] }] : [];
}

/** One guard for each step, since a list in a guard is a choice. */
function checksGuards(needs: string, occasions: Occasion[]): Guard[] {
  if (
    CONDITION.test(withSpansBlanked(needs)) ||
    isNegated(withoutOpening(needs)) ||
    /^skip\b/i.test(withoutOpening(needs))
  )
    return [];
  const items = itemsOf(needs).map((item) => withoutFiller(item));
  const ran = items.some((item) => RUNNING.test(item.replace(DOING, '')) || PASSING.test(item));
  const run = [...new Set(items.flatMap((item) => (readingOf(item).length > 0 ? [] : checksOf(item, ran))))];
  const changed = items.map(changedBy).filter((globs) => globs.length > 0);
  const read = items.flatMap(readingOf);
  const steps: Step[] = [
    ...run.map((check) => ({
      test: { did: [check] },
      sample: NAMED_CHECKS.find(([, name]) => name === check)?.[2] ?? check,
    })),
    ...changed.map((globs) => ({ test: { changed: globs }, sample: `echo x >> ${sampleOf(globs[0] ?? '')}` })),
  ];
  const readings: Step[] = read.map((step) => ({ test: { did: [step] } }));
  // "Run the tests before editing" is about one piece of work, and no guard knows where that begins.
  return occasions.flatMap((occasion) =>
    [...(occasion.on.includes('edit') ? [] : steps), ...readings].map((step) => stepGuard(step, occasion)),
  );
}

function stepGuard({ test, sample }: Step, occasion: Occasion): Guard {
  const [named] = occasion.when?.[0]?.command ?? occasion.on.flatMap((moment) => MOMENT_COMMANDS[moment] ?? []);
  const last = typeof named === 'string' && named.replace('git commit', 'git commit -m "Fix a typo"');
  return { ...occasion, require: [test], ...(sample && last && { wrong: [last], right: [`${sample} && ${last}`] }) };
}

/** "Read docs/schema.md", "use the deploy skill". */
function readingOf(item: string): string[] {
  const skill = /^(?:us|load|invok)(?:e|ing)? the `?\/?([\w:-]+)`? skill$/i.exec(item)?.[1];
  if (skill) return /^(?:right|relevant|matching|appropriate|correct)$/i.test(skill) ? [] : [`Skill ${skill}`];
  const [file, ...others] = globsOf(/^read(?:ing)? (.+)/i.exec(item)?.[1] ?? '') ?? [];
  return file && others.length === 0 && /^[^*]+\.\w+$/.test(file) ? [`Read ${file}`] : [];
}

export function isNamedCheck(phrase: string): boolean {
  return NAMED_CHECKS.some(([words]) => words.test(phrase.replace(WHOLE, '')));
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
