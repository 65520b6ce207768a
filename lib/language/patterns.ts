/**
 * Finds English phrases in lower-case text. The same tables as regular expressions took 45 ms to compile, and a hook
 * is a new process every time. A table lists phrases, separated by semicolons or line breaks, in this notation:
 *
 *   (a|b c)   one of these          word*   a word that starts so      <(a|b)    only after one of these
 *   [a|b c]   one of these, or none *ing    a word that ends so        <!(a|b)   not after one of these
 *   ~         up to three words     *       any word                   !(a|b)    not before one of these
 *   …         up to ten words       ^ $     the start and end of text  ,         in <(…): any punctuation
 *
 * `{address}` stands for any word of that class of the lexicon, alone or inside brackets.
 * A phrase that is searched for must start with a plain word or `^`. An apostrophe may be left out by the typist,
 * and a hyphen may stand between two parts of a phrase. A table is read at its first use, and throws then if it is
 * malformed, so a hook pays nothing for a table that it does not reach.
 */
import { LEXICON, type WordClass } from './lexicon.ts';

export type Phrases = {
  test(text: string): boolean;
  /** Where the first listed phrase that occurs is. */
  find(text: string): { start: number; end: number } | undefined;
  /** The length of the first listed phrase that the text starts with, or 0. */
  opening(text: string): number;
};

type Part = { mark: string; options: string[] };
type Phrase = { behind?: Part; parts: Part[]; firstWords: string[]; isSearchable: boolean };

const PART = /[<!]*\([^)]*\)|\[[^\]]*\]|\S+/g;
const MARKS = ['', '?', '!', '<', '<!'];
/** In the options of a part: a stray bracket, a capital, an empty option, a stray space, or a wildcard among words. */
const MALFORMED = /[A-Z()[\]{}]|(?:^|\|)(?:[ |]|$|[<!]\w)| (?:\||$)|[*~…] /;
const GAP_WORDS: Record<string, number> = { '~': 3, '…': 10 };

/** A pattern with its proof. One test runs the examples of every row. */
export type Row<Pattern> = {
  name: string;
  pattern: Pattern;
  /** Texts in the form that the pattern is given in use. */
  matches: string[];
  rejects: string[];
  /** A phrase pattern is tried only at the start of a text. */
  opens?: true;
};

/** Every row that has been defined, with the way to try it. */
export const ROWS: { row: Row<string | RegExp>; test(text: string): boolean }[] = [];

/** A long list of examples, separated by ` | ` or line breaks. */
export function examples(list: string): string[] {
  return list.trim().split(/ \| |\n */);
}

export function regex(row: Row<RegExp>): RegExp {
  ROWS.push({ row, test: (text) => text.search(row.pattern) >= 0 });
  return row.pattern;
}

export function phrases(row: Row<string>): Phrases {
  const compiled = compile(row.pattern);
  ROWS.push({ row, test: row.opens ? (text) => compiled.opening(text) > 0 : compiled.test });
  return compiled;
}

function compile(table: string): Phrases {
  let parsed: Phrase[] | undefined;
  const all = (): Phrase[] => {
    parsed ??= table.replaceAll('\n', ';').split(';').flatMap(parse);
    return parsed;
  };
  const find: Phrases['find'] = (text) => {
    if (all().every(({ isSearchable }) => isSearchable)) return findIn(text, all());
    throw new Error(`A phrase that is searched for must start with a word or ^: ${table}`);
  };
  return {
    test: (text) => find(text) !== undefined,
    find,
    opening: (text) => {
      for (const { parts } of all()) {
        const end = matchFrom(text, 0, parts, 0);
        if (end > 0) return end;
      }
      return 0;
    },
  };
}

function parse(source: string): Phrase[] {
  const parts = source.match(PART)?.map(partOf);
  if (!parts) return [];
  const behind = parts[0]?.mark.startsWith('<') ? parts.shift() : undefined;
  if (parts.length === 0 || parts.some(({ mark }) => mark.startsWith('<')))
    throw new Error(`<(…) must stand first in a phrase, and before a word: ${source}`);
  const first = parts.findIndex(({ mark }) => mark === '');
  const firstWords = parts.slice(0, first + 1).flatMap(({ mark, options }) => (mark === '!' ? [] : options));
  const isSearchable = first >= 0 && !firstWords.some((word) => '*$~…'.includes(word.charAt(0)));
  return [{ behind, parts, firstWords, isSearchable }];
}

function partOf(source: string): Part {
  const bracket = source.startsWith('[') ? 0 : source.indexOf('(');
  const mark = source.startsWith('[') ? '?' : source.slice(0, Math.max(bracket, 0));
  const listed = bracket < 0 ? source : source.slice(bracket + 1, -1);
  const words = listed.replace(/\{(\w+)\}/g, (unknown, name: WordClass) => LEXICON[name] ?? unknown);
  const isClosed = bracket < 0 ? !source.includes('|') : source.endsWith(mark === '?' ? ']' : ')');
  if (!isClosed || !MARKS.includes(mark) || MALFORMED.test(words))
    throw new Error(`Malformed part of a phrase, or unknown class of words: ${source}`);
  return { mark, options: (words.includes("'") ? `${words}|${words.replaceAll("'", '')}` : words).split('|') };
}

function findIn(text: string, list: Phrase[]): { start: number; end: number } | undefined {
  for (const { behind, parts, firstWords } of list) {
    for (const first of firstWords) {
      const word = first.endsWith('*') ? first.slice(0, -1) : first;
      for (let start = word === '^' ? 0 : text.indexOf(word); start >= 0; start = text.indexOf(word, start + 1)) {
        if (isLetter(text, start - 1) && isLetter(text, start)) continue;
        const end = matchFrom(text, start, parts, 0);
        if (end >= 0 && (!behind || follows(text, start, behind.options) === (behind.mark === '<')))
          return { start, end };
      }
    }
  }
  return undefined;
}

/** Where the parts from `index` on end, when the one before them ended at `end`. -1 if they are not there. */
function matchFrom(text: string, end: number, parts: Part[], index: number): number {
  const part = parts[index];
  if (!part) return end;
  const start = end > 0 && index > 0 ? skipSeparator(text, end) : end;
  if (part.mark === '!') {
    return part.options.some((option) => endOf(option, text, start) >= 0) ? -1 : matchFrom(text, end, parts, index + 1);
  }
  const gap = GAP_WORDS[part.options[0] ?? ''];
  if (gap) return matchAfterGap(text, end, gap, (from) => matchFrom(text, from, parts, index + 1));
  for (const option of part.options) {
    const next = endOf(option, text, option === '$' ? end : start);
    const last = next < 0 ? -1 : matchFrom(text, next, parts, index + 1);
    if (last >= 0) return last;
  }
  return part.mark === '?' ? matchFrom(text, end, parts, index + 1) : -1;
}

function matchAfterGap(text: string, end: number, most: number, matchRest: (from: number) => number): number {
  for (let from = end, skipped = 0; from >= 0 && skipped <= most; from = text.indexOf(' ', from + 1), skipped++) {
    const last = matchRest(from);
    if (last >= 0) return last;
  }
  return -1;
}

function endOf(option: string, text: string, start: number): number {
  if (option === '^') return start === 0 ? 0 : -1;
  if (option === '$')
    return text.length - start <= 3 && [...text.slice(start)].every((char) => '.!? '.includes(char)) ? start : -1;
  if (option === '*') return tokenEnd(text, start);
  if (option.startsWith('*')) {
    const end = wordEnd(text, start);
    return end > start && text.endsWith(option.slice(1), end) ? end : -1;
  }
  if (option.endsWith('*'))
    return text.startsWith(option.slice(0, -1), start) ? wordEnd(text, start + option.length - 1) : -1;
  if (!text.startsWith(option, start)) return -1;
  const end = start + option.length;
  return isLetter(text, end - 1) && isLetter(text, end) ? -1 : end;
}

function follows(text: string, start: number, options: string[]): boolean {
  const end = text[start - 1] === ' ' ? start - 1 : start;
  return options.some((option) => {
    if (option === '^') return start === 0;
    if (option === ',') return end > 0 && ',.:;(-–—'.includes(text.charAt(end - 1));
    if (option.startsWith('*')) return text.endsWith(option.slice(1), end);
    return text.endsWith(option, end) && !isLetter(text, end - option.length - 1);
  });
}

function skipSeparator(text: string, at: number): number {
  return text[at] === ' ' || text[at] === '-' ? at + 1 : at;
}

/** Any word may be a path or a piece of code. */
function tokenEnd(text: string, start: number): number {
  const space = text.indexOf(' ', start);
  let end = space < 0 ? text.length : space;
  while (end > start && ',:;.!?'.includes(text.charAt(end - 1))) end--;
  return end > start ? end : -1;
}

function wordEnd(text: string, from: number): number {
  let end = from;
  while (isLetter(text, end) || (text[end] === "'" && isLetter(text, end + 1))) end++;
  return end;
}

function isLetter(text: string, at: number): boolean {
  const char = text.charAt(at);
  return (char >= 'a' && char <= 'z') || (char >= '0' && char <= '9') || char === '_';
}
