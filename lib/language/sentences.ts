import { attributedFrom, isPastedLine, pasteStart, promptSignLength } from './pasted.ts';
import { examples, phrases, regex } from './patterns.ts';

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
const SENTENCE_END = regex({
  name: 'end of a sentence',
  pattern:
    /(?<!\b(?:e\.g|i\.e|vs|etc|dbg|e?println|panic|unimplemented)|[ ./])[.!?]{1,9} |(?<=\w\.[a-z]{2,4} )\. |[。！？] ?/g,
  matches: ['done. next', 'edit a.ts . then', '好。'],
  rejects: examples(`
    e.g. this | i.e. that | npm vs. pnpm | logs etc. too | no dbg! calls | no println! calls | no panic! calls
    no unimplemented! calls`),
});
/** Punctuation, a conjunction, or a word or bracket with which a new thought begins. */
const JOINT = regex({
  name: 'joint between clauses',
  pattern:
    /(?:(?:,|(?<! )[;:]|(?<![/.])\.{2,3}| -{1,2}) | ?[–—] ?)(?:(?:and|but|so) )?| (?:and|but|so) | (?=because|since|then|btw|can you |from now on \w|going forward \w)| \((?=don|do not|no |never|always|remember|(?:save|put|add|note) th(?:at|is) )/g,
  matches: examples(`
    a, b | a; b | a... b | a - b | a — b | lint and test | lint but quickly | slow so skip | no npm because it's slow
    no npm since it's slow | lint then test | no npm btw | done can you push | ok from now on use uv
    ok going forward use uv | fix it (don't push) | fix it (do not push) | fix it (no mocks) | fix it (never push)
    fix it (always ask) | no npm (remember that) | no npm (save that please) | no npm (put this in claude.md)
    no npm (add that to claude.md) | no npm (note this down)`),
  rejects: ['use a.ts', 'cd ../.. first', 'use uv (the fast one)'],
});
const INTERROGATIVE = phrases({
  name: 'opening of a question',
  pattern: `
    [so|and|but|also|ok|hmm] [,] (why|how|what|which|do we|do i|do you)
    [so|and|but|also|ok|hmm] [,] (is|are|should|shall|does|did|would) (it|we|i|you|there|the)`,
  opens: true,
  matches: examples(`
    so why | and how | but what | also which | ok, is it | hmm are we | should i | shall we | does the | did you
    is there | would it | do we | do i | do you`),
  rejects: ['do it', 'when it fails'],
});
const TAG = regex({
  name: 'question tag',
  pattern: /,? (?:ok|okay|got it|understood)\?{1,3}$/,
  matches: ['no npm, ok?', 'no npm okay?', 'no npm, got it?', 'no npm, understood?'],
  rejects: ['is it done?'],
});
const BEFORE_A_MARK = regex({
  name: 'word before a named mark',
  pattern: /\b(?:with|without|use|using|add|omit|a|the|no|trailing|leading|in|of|or|not)$/,
  matches: examples(`
    end with | end without | never use | stop using | add | omit | put a | drop the | no | no trailing | no leading
    end in | instead of | commas or | commas, not`),
  rejects: ['never push'],
});
const COPULA = phrases({
  name: 'question about a state',
  pattern: "(is|are|be|that's|it's|sound*|seem*|look*|you|that)",
  matches: examples(`
    pnpm is ok? | mocks are ok? | will be ok? | that's ok? | it's ok? | sounds ok? | seems ok? | looks ok? | you ok?
    that ok?`),
  rejects: ['never push ok?'],
});

/** A sentence that only finishes the one before it: "Never push. Unless I ask." */
const AFTERTHOUGHT = phrases({
  name: 'afterthought',
  pattern: `
    (unless|except|nor); (without|until|or|only if|only when) !(further|then|maybe|else|you|we|just); not (yet|now|until); (just|only|at least) (for|this); (not|never) !(mind|sure|again) * $
    (ever|always|every time|for now|from now on|no exceptions) $
    [please] remember (that|this|it) ($|for); [please] (add|put|save|make) (that|this|it) ~ (claude.md|agents.md|rule|memory) $`,
  opens: true,
  matches: examples(`
    unless i ask | except docs | nor yarn | without asking | until i say | or yarn | only if i ask | only when asked
    not yet | not now please | not until then | just for today | only this once | at least for now | not npm
    never yarn | ever | always | every time | for now | from now on | no exceptions | please remember that
    remember this for later | remember it | add that to claude.md | put this in agents.md | save it to memory
    make it a rule`),
  rejects: examples(`
    without further ado | until then | or maybe not | or else | or you can | or we can | or just ask | never mind
    not sure | never again`),
});
/** A line that was wrapped in mid-sentence. */
const UNFINISHED = regex({
  name: 'line that stops in mid-sentence',
  pattern: /(?:,|\b(?:never|always|not|don'?t|ever|or|and|unless|without|if|when|the|to|my))$/,
  matches: examples(`
    no npm, | you must never | and always | do not | please don't | don't ever | npm or | lint and | not unless
    push without | only if | only when | run the | push to | touch my`),
  rejects: ['never push'],
});
const BAN = phrases({
  name: 'ban',
  pattern: '({negation}|stop|no more)',
  matches: ['never use npm', 'stop using npm', 'no more npm'],
  rejects: ['use pnpm'],
});
const REJECTION = phrases({
  name: 'rejected half of a choice',
  pattern: '{negation} [ever] use * $',
  opens: true,
  matches: ['never use npm', "don't ever use npm"],
  rejects: ['never use npm in ci'],
});
const ALTERNATIVE = phrases({
  name: 'chosen half of a choice',
  pattern:
    '[always|just|please|we|this project|this repo] (use|uses) * [here|for everything] $; always * $; * * … instead $',
  opens: true,
  matches: examples(`
    always use pnpm | just use uv here | please use uv | we use bun for everything | this project uses uv
    this repo uses uv | always pnpm | log it instead`),
  rejects: ['use the new api for this'],
});

/** Splits typed text into sentences, and marks those that are not the user's own. */
export function sentencesOf(typed: string): Sentence[] {
  const whole = spanOf(tidy(typed.replace(SLASH_COMMAND, '')));
  const lines = whole.plain.split('\n');
  const sign = promptSignLength(lines[0] ?? '');
  const pasteFrom = pasteStart(lines);
  const sentences: Sentence[] = [];
  let heading: Sentence | undefined;
  let offset = 0;
  for (const [index, raw] of lines.entries()) {
    const bullet = (index === 0 && sign) || (BULLET.exec(raw)?.[0].length ?? 0);
    const line = slice(whole, offset + bullet, offset + raw.length);
    const pasted = index >= pasteFrom || isPastedLine(line.plain);
    offset += raw.length + 1;
    // A list ends at the first blank line after one of its items.
    if (!raw && sentences.at(-1) !== heading) heading = undefined;
    if (!line.plain) continue;
    for (const span of splitLine(line)) append(sentences, { ...span, question: isQuestion(span), pasted, heading });
    if (line.plain.endsWith(':')) heading = sentences.at(-1);
  }
  // What was copied from a terminal may be the user's earlier prompt or the agent's words.
  for (const sentence of sentences.slice(sign ? 0 : attributedFrom(sentences.map(({ plain }) => plain))))
    sentence.attributed = true;
  return sentences;
}

/** Only the cutting that `sentencesOf` starts with, for a reader that cannot wait to learn whose words they are. */
export function splitSentences(typed: string): Span[] {
  return tidy(typed)
    .split('\n')
    .flatMap((line) => splitLine(spanOf(line.replace(BULLET, ''))));
}

/** The next point at which a clause may end. */
export function jointAfter({ plain }: Span, from: number): { start: number; end: number } {
  JOINT.lastIndex = from;
  const match = JOINT.exec(plain);
  return match ? { start: match.index, end: JOINT.lastIndex } : { start: plain.length, end: plain.length };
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
