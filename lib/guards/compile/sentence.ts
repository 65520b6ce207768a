import { joinNamedLists } from './alternatives.ts';
import { splitRequest } from './on-request.ts';

/** A rule taken apart. Code spans keep their backticks. */
export type Sentence = {
  /** Without Markdown, and without "unless I ask". */
  text: string;
  clauses: string[];
  unlessAsked: boolean;
};

/** Stands in for punctuation and spaces inside a code span while the sentence is split. */
const SHIELD = 0xe000;

/** Code without backticks whose punctuation ends no clause: `print()`, `dbg!`, `#[allow(unused)]`. */
const BARE_CODE = /\w\((?:\.{3})?\)|\b(?:dbg|e?println|panic|todo|unimplemented|unreachable)!|#\[[^\]\s]+\]/g;
/** "A instead of B" and "A and not B", but no "must not" or "not allowed". */
const CONTRAST =
  /,? (?:instead of|rather than|in place of|(?:and |but )?not(?= \S)(?<!(?:do|must|should|can|may|shall|will|is|are|'re|does|to) not)(?! to\b| allowed| ever| supposed| permitted| ok))/gi;
/** The `--` that sets off a command's last arguments, and is no dash: `git checkout -- a.ts`, `npm test -- -u`. */
const END_OF_OPTIONS = / --(?= [-.])|(?<=\bgit (?:checkout|restore|reset)(?: HEAD)?) --(?= )/g;
/** Punctuation, or a conjunction before another order. The dot of `git add .` or `./...` is none. */
const CLAUSE_BREAK =
  /(?:[,;:]|[!?]+)(?: |$)|(?<!\s|\be\.g|\bi\.e|\/\.\.)\.(?: |$)| [-–—]+ |[—–]|[()]| (?:(?:and|but|so) )(?=(?:never|don't|do not|always|no|use|only|please|(?:you|it|they) (?:should|must)|stay|leave|keep)\b)|(?<=\b(?:use|using|always) \S+) (?=never\b)/i;
/** A comma inside a list that ends in "or" or "and". */
const LIST_COMMA =
  /, (?=(?:[^\s,]+, ){0,8}(?!never|not|ever|please)[^\s,]+,? (?:(?:n?or) |and [^\s,]+(?:$|[.,;]| (?:before|in|files)\b)))|, (?=n?or )/g;

/** Wordings brought to one form, in this order, before the sentence is cut into clauses. */
const REWRITES: [RegExp, string][] = [
  // An example is no part of the ban.
  [/ ?\((?:e\.?g\b|for example)[^()]*\)/gi, ''],
  // "Never run: a, b".
  [/\b(run|use|edit|modify|touch|commit|these(?: \w+)?): /i, '$1 '],
  [/\b(prefer|choose|pick|use) (\S+) over /i, '$1 $2, not '],
  [/ (?:wherever|anywhere|where|whenever) you(?:'d| would)(?: normally| usually)? (?:use|run) /i, ', not '],
  [/^(?:instead of|rather than) ([^,]+), ([^,.;]+)/i, '$2, not $1'],
  // "Never use a instead of b" bans only a.
  [
    /\b((?:never|don't|do not|stop)(?: (?!and |but )[^\s,.;]+){2,5}) (?:instead of|rather than|in place of) /i,
    '$1, use ',
  ],
  [/`, (?=`[^`]+`(?:[,.]|$))/g, '` or '],
  [CONTRAST, ', not'],
  [/^(for [\w ]{1,30}?),? ((?:always |only )?use `?[\w-]+`?),/i, '$2 $1,'],
];

export function sentenceOf(rule: string): Sentence {
  const { ban, unlessAsked } = splitRequest(shield(quoteAsCode(plain(rule))));
  const worded = REWRITES.reduce((text, [form, rewritten]) => text.replace(form, rewritten), ban)
    .replace(BARE_CODE, shieldMarks)
    .replace(END_OF_OPTIONS, shieldMarks);
  const clauses = joinNamedLists(worded)
    .replace(LIST_COMMA, (_, at: number, all: string) => (/^, n?or /.test(all.slice(at, at + 6)) ? ' ' : ' or '))
    .split(CLAUSE_BREAK)
    .map((clause) => unshield(clause).trim());
  return { text: unshield(ban), clauses: clauses.filter(Boolean), unlessAsked };
}

/** The items of "a, b or c", leaving code spans whole. */
export function itemsOf(list: string): string[] {
  const items = shield(list).split(/,? (?:n?or|and then|and|then|&&?|\+|\/) |, |(?<=`)\/(?=`)/i);
  return items.map((item) => unshield(item).trim()).filter(Boolean);
}

export function withoutCode(text: string): string {
  return text.replace(/`[^`]*`/g, '`code`');
}

/** The inside of a phrase that is one code span. */
export function codeOf(phrase: string): string | undefined {
  return /^`([^`]+)`$/.exec(phrase)?.[1]?.trim();
}

function plain(rule: string): string {
  return rule
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(
      /(?<![\w/*])\*\*(?=[\w`])|(?<=[\w`.:!)])\*\*(?![\w/*])|[\p{Extended_Pictographic}\ue000-\ue0ff]|\ufe0f/gu,
      '',
    )
    .replace(/\s+/g, ' ')
    .replace(/^ ?(?:[-*+>#]+ |\d+[.)] |\[[ x]\] )* ?/, '')
    .replace(/(?<= |^)[*_](never|not|always)[*_](?= )/gi, '$1')
    .replace(/\b(do|should|must|ca|have|is|are)nt\b/gi, "$1n't")
    .replace(/\bu\b(?<=(?:^| )u)/g, 'you')
    .trim();
}

function quoteAsCode(text: string): string {
  return text.replace(/`[^`]*`|(?<!\w)(?:"([^"`]+)"|'([^'`]+)')(?!\w)/g, (span, double, single) =>
    span.startsWith('`') ? span : `\`${double ?? single}\``,
  );
}

function shield(text: string): string {
  return text.replace(/`[^`]*`/g, shieldMarks);
}

function shieldMarks(code: string): string {
  return code.replace(/[ ,.;:!?()]/g, (mark) => String.fromCharCode(SHIELD + mark.charCodeAt(0)));
}

function unshield(text: string): string {
  return text.replace(/[\ue000-\ue0ff]/g, (mark) => String.fromCharCode(mark.charCodeAt(0) - SHIELD));
}
