import { type Clause, clausesOf } from '../../language/clauses.ts';
import { replaceOutsideCode } from '../../language/code-spans.ts';
import { markBefore } from '../../language/filler.ts';
import { anyOf } from '../../language/lexicon.ts';
import { partsOf, withoutListCommas } from '../../language/lists.ts';
import { regex } from '../../language/patterns.ts';
import { sentencesOf } from '../../language/sentences.ts';
import { joinNamedLists } from './alternatives.ts';
import { splitRequest } from './on-request.ts';

/** A rule as the clause parser read it. Code spans keep their backticks. */
export type ParsedRule = {
  /** Without Markdown, and without "unless I ask". */
  text: string;
  /** The condition, the order and the reason of each clause, cut at their commas and brackets. */
  clauses: string[];
  unlessAsked: boolean;
};

const REJECTION = anyOf('rejection');

/** Wordings brought to one form, in this order, before the rule is parsed. Every choice becomes "A, not B". */
const REWRITES: [RegExp, string][] = [
  [
    regex({
      name: 'an example in brackets, which is no part of a ban',
      pattern: / ?\((?:e\.?g\b|for example)[^()]*\)/gi,
      matches: ['helpers (e.g. a)', 'helpers (for example a)'],
      rejects: ['pnpm (not npm)'],
    }),
    '',
  ],
  [
    regex({
      name: 'a colon between a verb and its list',
      pattern: /\b(run|use|edit|modify|touch|commit|these(?: \w+)?): /di,
      matches: ['run: a', 'use: a', 'edit: a', 'modify: a', 'touch: a', 'commit: a', 'these files: a'],
      rejects: ['Package manager: pnpm'],
    }),
    '$1 ',
  ],
  [
    regex({
      name: 'one thing chosen over another',
      pattern: /\b(prefer|choose|pick|use) (\S+) over /di,
      matches: ['prefer rg over grep', 'choose uv over pip', 'pick fd over find', 'use pnpm over npm'],
      rejects: ['go over the diff'],
    }),
    '$1 $2, not ',
  ],
  [
    regex({
      name: 'where you would use another',
      pattern: / (?:wherever|anywhere|where|whenever) you(?:'d| would)(?: normally| usually)? (?:use|run) /i,
      matches: [
        "rg wherever you'd use grep",
        'rg anywhere you would normally run grep',
        'fd where you would usually use find',
        "uv whenever you'd use pip",
      ],
      rejects: ['lint whenever you run tests'],
    }),
    ', not ',
  ],
  [
    regex({
      name: 'the rejected thing named first',
      pattern: new RegExp(`^${REJECTION} ([^,]+), ([^,.;]+)`, 'di'),
      matches: ['Instead of pip, use uv', 'Rather than grep, use rg'],
      rejects: ['Use uv instead of pip'],
    }),
    '$2, not $1',
  ],
  [
    regex({
      name: 'a ban on using one thing instead of another',
      pattern: new RegExp(
        `\\b((?:${anyOf('negation')}|stop)(?: (?!and |but )[^\\s,.;]+){2,5}) (?:${REJECTION}|in place of) `,
        'di',
      ),
      matches: ['never use npm instead of pnpm', 'stop using pip in place of uv', 'do not use npm rather than pnpm'],
      rejects: ["don't guess and use rg instead of grep", "don't guess but use rg instead of grep"],
    }),
    '$1, use ',
  ],
  [/`, (?=`[^`]+`(?:[,.]|$))/g, '` or '],
  [
    regex({
      name: 'the rejected half of a choice',
      pattern: new RegExp(
        `,? (?:${REJECTION}|in place of|(?:and |but )?not(?= \\S)(?<!(?:do|must|should|can|may|shall|will|is|are|'re|does|to) not)(?! to\\b| allowed| ever| supposed| permitted| ok))`,
        'gi',
      ),
      matches: ['uv instead of pip', 'uv rather than pip', 'uv in place of pip', 'uv and not pip'],
      rejects: [
        ...['do not push', 'must not push', 'should not push', 'can not push', 'may not push', 'shall not push'],
        ...['will not push', 'is not mine', 'are not mine', 'does not build', 'try to not push', 'try not to push'],
        ...['npm not allowed', 'npm not ever', 'you not supposed to', 'npm not permitted', 'npm not ok'],
      ],
    }),
    ', not',
  ],
  [
    regex({
      name: 'a purpose before a choice',
      pattern: /^(for [\w ]{1,30}?),? ((?:always |only )?use `?[\w-]+`?),/di,
      matches: ['For search, always use rg, not grep', 'for installs only use uv, not pip'],
      rejects: ['For search, rg is faster'],
    }),
    '$2 $1,',
  ],
];

export function parseRule(rule: string): ParsedRule {
  const { ban, unlessAsked } = splitRequest(quoteAsCode(withoutMarkdown(rule)));
  const worded = REWRITES.reduce((text, [form, rewritten]) => replaceOutsideCode(text, form, rewritten), ban);
  // The space keeps a rule that opens with a path from being read as a slash command.
  const sentences = sentencesOf(` ${withoutListCommas(joinNamedLists(worded))}`);
  return { text: ban, clauses: sentences.flatMap(clausesOf).flatMap(wordsOfClause).flatMap(partsOf), unlessAsked };
}

/** A reason is kept, since it may name what an "it" stands for, or allow an exception. */
function wordsOfClause({ sentence, start, orderStart, typed, condition, order, reason, unread }: Clause): string[] {
  // The parser takes the `--` of `git checkout -- .` for a dash.
  if (unread || typed.plain.includes(' -- ')) return [typed.text];
  const mark = markBefore(sentence.text.slice(start), orderStart - start);
  return [condition?.text ?? '', mark + order.text, reason ?? ''];
}

function withoutMarkdown(rule: string): string {
  return rule
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/(?<![\w/*])\*\*(?=[\w`])|(?<=[\w`.:!)])\*\*(?![\w/*])|\p{Extended_Pictographic}|\ufe0f/gu, '')
    .replace(/\s+/g, ' ')
    .replace(/^ ?(?:[-*+>#]+ |\d+[.)] |\[[ x]\] )* ?/, '')
    .replace(/(?<= |^)([*_])([a-z]+)\1(?= )/gi, '$2')
    .replace(MISSING_APOSTROPHE, "$1n't")
    .replace(/\bu\b(?<=(?:^| )u)/g, 'you')
    .trim();
}

const MISSING_APOSTROPHE = regex({
  name: 'a negation typed without its apostrophe',
  pattern: /\b(do|should|must|ca|have|is|are)nt\b/gi,
  matches: ['dont', 'shouldnt', 'mustnt', 'cant', 'havent', 'isnt', 'arent'],
  rejects: ['want'],
});

function quoteAsCode(text: string): string {
  return text.replace(/`[^`]*`|(?<!\w)(?:"([^"`]+)"|'([^'`]+)')(?!\w)/g, (span, double, single) =>
    span.startsWith('`') ? span : `\`${double ?? single}\``,
  );
}
