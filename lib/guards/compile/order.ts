import { codeOf, withSpansBlanked } from '../../language/code-spans.ts';
import { withoutClosing, withoutFiller, withoutOpening } from '../../language/filler.ts';
import { itemsOf } from '../../language/lists.ts';
import { FINISH } from '../finish.ts';
import type { OrderGuard } from '../schema.ts';
import { spellOut } from './alternatives.ts';
import { commandOf } from './commands.ts';
import { NARROWING } from './lists.ts';
import { globsOf, sampleOf } from './places.ts';
import type { ParsedRule } from './sentence.ts';

/** Words that can stand around a moment without narrowing it: "before you ever open a new PR", "before any PR goes up". */
const AROUND_A_MOMENT = new RegExp(
  `\\b(?:${[
    "you|we|i|ever|even|can|go|goes|going|try|about|to|is|are|gets?|you'?re|actually",
    '(?:open|creat|mak|rais|submit|send|fil|put|do|runn?)(?:e|es|s|ed|ing|ting)?|made|up|out',
    'an?|the|any|every|each|single|all|your|my|new|git',
    'anything|stuff|code|changes?|work|branch|it|them|remote|origin|github|for review',
  ].join('|')})(?: |$)`,
  'gi',
);

const GIT_MOMENTS: [RegExp, string][] = [
  [/^commit(?:s|t?ing|ted)?$/i, 'git commit'],
  [/^push(?:es|ing|ed)?$/i, 'git push'],
  [/^(?:gh )?(?:prs?|pull requests?)$/i, 'gh pr create'],
  [/^merg(?:e|ing)(?: pr| pull request)?$/i, 'gh pr merge'],
];

const FINISHING = new RegExp(
  `^(?:you )?(?:${[
    '(?:finish|stop|wrap)(?:ping|ing)?(?: up)?(?: (?:an?|the|your|any|each) (?:task|turn|work))?|end(?:ing)? (?:your|the|a) turn',
    "(?:say|tell|call|claim|declar|consider|mark|report)\\w*(?: [\\w']+){0,4} (?:done|finished|complete)",
    "(?:you'?re|are) done|hand(?:ing)? (?:\\w+ )?back",
  ].join('|')})$`,
  'i',
);

const NAMED_CHECKS: [RegExp, string, string][] = [
  [/^(?:unit )?tests?(?: suite)?$/i, '<tests>', 'npm test'],
  [/^lint(?:ers?|ing)?(?: checks?)?$/i, '<linter>', 'npm run lint'],
  [/^type[- ]?check(?:s|er|ing)?$/i, '<typecheck>', 'npm run typecheck'],
  [/^format(?:ter|ting)?$/i, '<formatter>', 'npm run format'],
  [/^build$/i, '<build>', 'npm run build'],
];

/** Each gives `needs` and `moments`. */
const FORMS = [
  /^(?:never|don't|do not|no|not|must not) (?:ever )?(?<moments>.+?) (?:without|until|till|unless|before) (?<needs>.+)$/i,
  /^(?:before|prior to) (?<moments>[^,:]+?)(?:[,:] | (?=(?:always|run|do|please|make sure|i want|you (?:always|must|should|have to|need to)|we)\b))(?<needs>.+)$/i,
  /^(?:when|whenever) (?<moments>[^,]+\b(?:pr|pull request)s?),? (?<needs>.+)$/i,
  /^(?:when|whenever) (?:you(?:'re| are)? )?(?:about to |going to |want to )?(?<moments>[^,]+), (?<needs>.+ first)$/i,
  /^(?:when|whenever) you(?:'?re| are) (?:about|going|ready) to (?<moments>[^,]+), (?<needs>.+)$/i,
  /^(?<needs>.+ first) (?:when|whenever) (?<moments>[^,]+)$/i,
  /^only (?<moments>.+?) (?:after|once|when|if) (?<needs>.+)$/i,
  /^(?<needs>.+?),?(?: right| just| once| comes| goes)? (?:before|prior to|ahead of|(?:when|with|for)(?= (?:\w+ ){1,3}(?:prs?|pull requests?)\b)) (?<moments>[^,]+)(?:,.*)?$/i,
  /^(?:every|each|all) (?<moments>prs?|pull requests?|commits?|push) (?:(?:needs?|has|have) to|must|should|needs?|requires?)(?: have| include| be preceded by)? (?<needs>.+)$/i,
  /^(?<needs>.+ first),? (?:and )?(?:only )?then (?<moments>[^,]+)$/i,
  /^(?:never|don't|do not) (?:ever )?(?<moments>.+?) (?:if |that )?you (?:haven't|have not|did ?n'?t) (?<needs>.+?)(?: on(?: it)?| yet)?$/i,
  /^(?:never|don't|do not) (?:ever )?(?<moments>.+?) (?:if|when|while) (?<needs>.+?) (?:fails?|(?:is|are) (?:failing|red)|(?:does|do) ?n[o']?t pass)$/i,
  /^(?:never|don't|do not) (?:ever )?(?<moments>.+?) with (?:failing|red) (?<needs>.+)$/i,
  /^(?:never|don't|do not) (?:ever )?(?:skip|forget(?: to)?) (?<needs>.+?) before (?<moments>[^,]+)$/i,
];
const AFTER_EDITS =
  /^(?<needs>.+?) after (?:every|each|any|making|you make)(?: code| any)? (?:changes?|edits?)$|^after (?:every|each|any|making)(?: code| any)? (?:changes?|edits?),? (?<later>.+)$/i;

const EVERY_TIME = /\b(?:every|each|any) ?time (?=you)/i;

const DOING =
  /^(?:(?:first|i want|you've|have|having|has|had|getting|get|doing|do|making sure|checking that|gotta) )*(?:(run|running|ran|re-?run(?:ning)?|execute|pass|passing|a (?:passing|green|clean))\b ?)?/i;
const PASSING =
  / (?:(?:must|should|has to|have to|needs? to|is|are|has|have|always|all|been|be) )*(?:pass(?:es|ed|ing)?|green|clean(?:ly)?|succeed(?:s|ed)?|run|required|mandatory)(?: clean(?:ly)?)?$/i;
const CHANGES = /^(?:add|creat|generat|includ|updat|writ)\w* (?:an? |the |new )*(.+?)(?: entry| file)?$/i;
const CONDITION =
  /\b(?:if|when|unless|except|only|or|either|affected|relevant|related|changed|modified|major|significant|large|big)\b/i;

/** "Run X before you commit", "never open a PR without a changeset". */
export function orderGuard({ text }: ParsedRule): OrderGuard | undefined {
  for (const statement of text.split(/(?<![./])[.!](?: |$)|; | [-–—] /)) {
    // The rule may follow a label or another remark.
    const starts = [0, ...[...withSpansBlanked(statement).matchAll(/[:,] /g)].map(({ index }) => index + 2)];
    for (const start of starts.slice(0, 4)) {
      const guard = /\b(?:never|not|don't|no need|if|when)\b/i.test(statement.slice(0, start))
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
  if (general?.run?.length === 1 && general.run[0]?.startsWith('<')) return guardOf(`run ${aside}`, general.before);
  const afterEdits = AFTER_EDITS.exec(withoutClosing(statement))?.groups;
  if (afterEdits) return guardOf(afterEdits.needs ?? afterEdits.later ?? '', [FINISH]);
  for (const form of FORMS) {
    const { needs, moments = '' } = form.exec(statement)?.groups ?? {};
    const before = itemsOf(withoutClosing(moments)).map(momentOf);
    if (needs && before.length > 0 && before.every((moment) => moment !== undefined))
      return guardOf(needs, [...new Set(before)]);
  }
  return undefined;
}

function momentOf(phrase: string): string | undefined {
  if (FINISHING.test(phrase)) return FINISH;
  const bare = phrase.replaceAll('`', '').replace(AROUND_A_MOMENT, '').trim();
  const known = GIT_MOMENTS.find(([words]) => words.test(bare))?.[1];
  return known ?? commandOf(phrase.replace(/^(?:you )?(?:run|running|any|every) /i, ''), false);
}

function guardOf(needs: string, before: string[]): OrderGuard | undefined {
  if (
    CONDITION.test(withSpansBlanked(needs)) ||
    /^(?:never|not|no|don't|do not|avoid|stop|skip)\b/i.test(withoutOpening(needs))
  )
    return undefined;
  const items = itemsOf(needs).map((item) => withoutFiller(item));
  const ran = items.some((item) => DOING.exec(item)?.[1] || PASSING.test(item));
  const run = [...new Set(items.flatMap((item) => checksOf(item, ran)))];
  const changed = items.flatMap(changedBy);
  if (run.length + changed.length === 0) return undefined;

  const steps = [
    ...changed.map((glob) => `echo x >> ${sampleOf(glob)}`),
    ...run.map((check) => NAMED_CHECKS.find(([, name]) => name === check)?.[2] ?? check),
  ];
  const last = before.find((moment) => moment !== FINISH)?.replace('git commit', 'git commit -m "Fix a typo"');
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
  const object = withoutClosing(item.replace(DOING, '').replace(PASSING, '')).replace(
    /^(?:(?:the|all|full|whole|entire|our|your|a) )+/i,
    '',
  );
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
  const around = `${before} ${after}`.replace(/\b(?:(?:have|has|needs?|is|you) to|sure that)\b/gi, '');
  return NARROWING.test(around) || /\b(?:never|not|no|remove|delete|skip)\b|n't/i.test(around) ? undefined : span;
}

function changedBy(item: string): string[] {
  const object = CHANGES.exec(item)?.[1] ?? /^an? (changeset)$/i.exec(item)?.[1] ?? '';
  if (/^changesets?$/i.test(object)) return ['.changeset/*.md'];
  return /^`?changelog/i.test(object) ? (globsOf(object) ?? []) : [];
}
