import { attributedFrom, isPastedLine, pasteStart } from './pasted.ts';
import { phrases } from './patterns.ts';

/** Words as typed, and the same length of text to match on: in lower case, with quotations and code blanked. */
export type Span = { text: string; plain: string };

export type Sentence = Span & {
  question: boolean;
  /** Somebody else's words: a log, code, a document, or what the user reports another as saying. */
  pasted: boolean;
  /** It follows words such as "here is the ticket", so it may be another's. Where that text ends is not known. */
  attributed?: boolean;
  /** The line, ending in a colon, that introduces the list this sentence is in. */
  heading?: Sentence;
};

export const SLASH_COMMAND = /^\/(?:[\w-]+:)?([\w-]+)(?:\s+|$)/;

const QUOTATION =
  /`[^`\n]{1,300}`|(?<![\w"])"\S[^"]{0,800}"|“[^”]{1,800}”|(?<![^\s(:=])'\S(?:[^'\n]|'\w){0,200}'(?!\w)/g;
const BOLD = /(?<!\S)\*{1,2}(\w[^*\n]{0,300})\*{1,2}(?![\w/])/g;
const BULLET = /^(?:[-*•+]|\d{1,2}[.)]|[a-z]\)) (?:\[[ x]\] )?/;
/** Not the stop of an abbreviation or a path, nor the mark of a Rust macro. */
const SENTENCE_END =
  /(?<!\b(?:e\.g|i\.e|vs|etc|dbg|e?println|panic|unimplemented)|[ ./])[.!?]{1,9} |(?<=\w\.[a-z]{2,4} )\. |[。！？] ?/g;
const INTERROGATIVE = phrases(`
  [so|and|but|also|ok|hmm] [,] (why|how|what|which)
  [so|and|but|also|ok|hmm] [,] (is|are|should|shall|does|did|would) (it|we|i|you|there|the); do (we|i|you)`);
const TAG = /,? (?:ok|okay|got it|understood)\?{1,3}$/;
const BEFORE_A_MARK = /\b(?:with|without|use|using|add|omit|a|the|no|trailing|leading|in|of|or|not)$/;
const COPULA = phrases("(is|are|be|that's|it's|sound*|seem*|look*|you|that)");

/** A sentence that only finishes the one before it: "Never push. Unless I ask." */
const AFTERTHOUGHT = phrases(`
  (unless|except|nor); (without|until|or|only if|only when) !(further|then|maybe|else|you|we|just); not (yet|now|until); (just|only|at least) (for|this); (not|never) !(mind|sure|again) * $
  (ever|always|every time|for now|from now on|no exceptions) $
  [please] remember (that|this|it) ($|for); [please] (add|put|save|make) (that|this|it) ~ (claude.md|agents.md|rule|memory) $`);
/** A line that was wrapped in mid-sentence. */
const UNFINISHED = /(?:,|\b(?:never|always|not|don'?t|ever|or|and|unless|without|if|when|the|to|my))$/;
const BAN = phrases("(never|don't|do not|stop|no more)");
const REJECTION = phrases("(never|don't|do not) [ever] use * $");
const ALTERNATIVE = phrases(
  '[always|just|please|we|this project|this repo] (use|uses) * [here|for everything] $; always * $; * * … instead $',
);

/** Splits typed text into sentences, and marks those that are not the user's own. */
export function sentencesOf(typed: string): Sentence[] {
  const whole = spanOf(tidy(typed.replace(SLASH_COMMAND, '')));
  const lines = whole.plain.split('\n');
  const pasteFrom = pasteStart(lines);
  const sentences: Sentence[] = [];
  let heading: Sentence | undefined;
  let offset = 0;
  for (const [index, raw] of lines.entries()) {
    const bullet = BULLET.exec(raw)?.[0].length ?? 0;
    const line = slice(whole, offset + bullet, offset + raw.length);
    const pasted = index >= pasteFrom || isPastedLine(line.plain);
    offset += raw.length + 1;
    // A list ends at the first blank line after one of its items.
    if (!raw && sentences.at(-1) !== heading) heading = undefined;
    if (!line.plain) continue;
    for (const span of splitLine(line)) append(sentences, { ...span, question: isQuestion(span), pasted, heading });
    if (line.plain.endsWith(':')) heading = sentences.at(-1);
  }
  for (const sentence of sentences.slice(attributedFrom(sentences.map(({ plain }) => plain))))
    sentence.attributed = true;
  return sentences;
}

export function slice({ text, plain }: Span, start: number, end?: number): Span {
  return { text: text.slice(start, end), plain: plain.slice(start, end) };
}

export function join(...parts: (Span | string)[]): Span {
  return {
    text: parts.map((part) => (typeof part === 'string' ? part : part.text)).join(''),
    plain: parts.map((part) => (typeof part === 'string' ? part : part.plain)).join(''),
  };
}

/** Cuts a phrase out, with the comma or space that set it off. */
export function without(span: Span, { start, end }: { start: number; end: number }): Span {
  const before = span.plain.slice(0, start).replace(/,? $/, '').length;
  const after = start === 0 ? span.plain.slice(end).search(/[^ ,]|$/) : 0;
  return join(slice(span, 0, before), slice(span, end + after));
}

/** Drops closing punctuation, but not a mark that is spoken of: `git add .`, "end lines with ;". */
export function withoutStop(span: Span): Span {
  let end = span.plain.length;
  while (end > 0 && '.!?,;: '.includes(span.plain.charAt(end - 1))) end--;
  const tail = span.plain.slice(end);
  if (tail.startsWith(';') && span.plain[end - 1] === '\\') return slice(span, 0, end + 1);
  const isDot = /^ \. ?$/.test(tail) && !/\.\w+ \. ?$/.test(span.plain);
  const named = BEFORE_A_MARK.test(span.plain.slice(Math.max(0, end - 12), end))
    ? /^ (?:\?[?.]|!!|\.{3}|::|[!?,:;])/
    : /^ ;/;
  return slice(span, 0, end + (isDot ? 2 : (named.exec(tail)?.[0].length ?? 0)));
}

function tidy(typed: string): string {
  const spaced = typed.normalize('NFC').replace(/[^\S\n]+/g, ' ');
  return spaced
    .replace(/ ?\n ?/g, '\n')
    .replace(/[‘’]/g, "'")
    .replace(BOLD, '$1');
}

export function spanOf(text: string): Span {
  // İ is the one letter that grows in lower case, which would shift every offset after it.
  const lower = text.replaceAll('İ', 'I').toLowerCase();
  return {
    text,
    plain: lower.replace(QUOTATION, (quoted) => `${quoted[0]}${'_'.repeat(quoted.length - 2)}${quoted.at(-1)}`),
  };
}

function splitLine(line: Span): Span[] {
  const ends = [...line.plain.matchAll(SENTENCE_END)].map((match) => match.index + match[0].length);
  return [0, ...ends]
    .map((start, index) => slice(line, start, ends[index]))
    .map((span) => slice(span, 0, span.plain.trimEnd().length))
    .filter((span) => span.plain);
}

function isQuestion({ plain }: Span): boolean {
  if (INTERROGATIVE.opening(plain) > 0) return true;
  // After a preposition the mark is an operator: "propagate errors with ?".
  return /[?？]/.test(plain.slice(-4)) && !/ (?:with|use|using) \?$/.test(plain) && !endsInTag(plain);
}

/** "Never push to main, got it?" asks only whether it was heard. "So pnpm is ok?" is a real question. */
function endsInTag(plain: string): boolean {
  const tag = TAG.exec(plain)?.[0];
  return tag !== undefined && (tag.startsWith(',') || !COPULA.test(plain));
}

function append(sentences: Sentence[], next: Sentence): void {
  const last = sentences.at(-1);
  if (last && last.pasted === next.pasted && !last.question && !next.question && finishes(last, next)) {
    const start = UNFINISHED.test(last.plain) ? join(last, ' ') : join(withoutStop(last), ', ');
    Object.assign(last, join(start, { ...next, text: uncapitalise(next.text) }));
  } else {
    sentences.push(next);
  }
}

function finishes(last: Sentence, next: Sentence): boolean {
  if (last.plain.endsWith(':') || last.plain.length > 300) return false;
  const words = withoutStop(next).plain;
  if (AFTERTHOUGHT.opening(words) || (!last.heading && UNFINISHED.test(last.plain.slice(-10)))) return true;
  // The two halves of a choice, in either order: "Never use npm. Use pnpm."
  const before = withoutStop(last).plain;
  if (BAN.test(before)) return ALTERNATIVE.opening(words) > 0 && !BAN.test(words);
  return REJECTION.opening(words) > 0 && ALTERNATIVE.opening(before) > 0;
}

function uncapitalise(text: string): string {
  return text.replace(/^[A-Z](?=[a-z])/, (letter) => letter.toLowerCase());
}
