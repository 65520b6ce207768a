import { NAGGING, SWEARING } from './asides.ts';
import { FUTURE_WORK, LASTING, NARROWING, RECORD_CLOSER, RECORD_OPENER, REMINDER } from './markers.ts';
import { examples, phrases } from './patterns.ts';
import { join, type Span, slice } from './sentences.ts';

/** How firmly the user said that a clause is meant to last. */
export type Marker = 'lasting' | 'record' | 'reminder';

/** What stands before an order. */
export type Opening = {
  end: number;
  marker?: Marker;
  /** Narrows the order: "when you edit Python". */
  condition?: Span;
  /** Words were passed over that may narrow the order. */
  unread?: boolean;
};

const MARKERS = [
  ['lasting', LASTING],
  ['record', RECORD_OPENER],
  ['reminder', REMINDER],
] as const;

/** Punctuation and emoji, but not the start of a path, a flag or a quotation. */
const PUNCTUATION = /^(?:[ ,;:!?()*#–—\u2600-\u27bf\ud800-\udfff]+|[.-]+ )/;

const FILLER = phrases({
  name: 'opening filler',
  pattern: `
    ({connective}|{interjection}|{praise}); {politeness} !(to the); {address} !(page*)
    (then|wrong|ps|just|well|similarly|additionally|lastly|finally|sometimes|usually|again|exactly|now)
    (nb|important|very important|critical|reminder|note that)
    (claude|good|right|wait|note|no|noo|nooo) (,|:); for the last time; (can|could|would|will) you
    [like|as] (i|i've|i have) [already|just] (said|told you) [before|already] [to]`,
  opens: true,
  matches: examples(`
    and use uv | bro use uv | kindly use uv | lol use uv | great, use uv | then use uv | wrong, use uv | ps use uv
    just use uv | well, no | similarly | additionally | lastly | finally | sometimes | usually | again | exactly
    now | nb | important: | very important | critical: | reminder: | note that | claude, | good, | right, | wait,
    note: | no, | noo, | nooo, | for the last time | can you | could you | would you | will you | like i said before
    as i've already told you to | i have just said | i told you already`),
  rejects: ['no force pushes', 'man pages are long', 'thanks to the cache'],
});

/** "No" as an answer, not as in "no force pushes". */
const ANSWER = phrases({
  name: 'no as an answer',
  pattern: '(no|wait) (-|no|use|{negation}|always|stop|we|you|i|please|just)',
  opens: true,
  matches: examples(`
    no - use uv | no no | no use uv | wait don't | no always ask | no stop | no we use uv | no you broke it
    no i said uv | no please ask | no just ask`),
  rejects: ['no force pushes'],
});
const INFINITIVE = phrases({
  name: 'to before always',
  pattern: '(to first|to|first) (always|never)',
  opens: true,
  matches: ['to first always ask', 'to never push', 'first always ask'],
  rejects: ['to the left'],
});
/** Passed over only before a request to record a rule. */
const SUGGESTION = phrases({
  name: 'suggestion',
  pattern: `
    (let's|can we|could we); (we|you) [also] (should|need to); (i want|i'd like|i would like) [you] to
    is there (a|any) way (to|we can|you can)`,
  opens: true,
  matches: examples(`
    let's add | can we add | could we add | we also should | you need to | i want you to | i'd like to
    i would like to | is there a way to | is there any way we can | is there a way you can`),
  rejects: ['we use uv'],
});

const CONDITION = phrases({
  name: 'opening of a condition',
  pattern: '(when|whenever|before|after|while|if|unless|for|in|on|inside|instead of|{recurrence}|next time) !($)',
  opens: true,
  matches: examples(`
    when you test | whenever it fails | before a push | after a fix | while testing | if it fails | unless asked
    for python | in tests | on main | inside src | instead of npm | every time you push | next time you push`),
  rejects: ['never push', 'next time', 'before'],
});
/** People leave the comma out, so a condition also ends where an order begins. */
const ORDER_AFTER_CONDITION = phrases({
  name: 'order after a condition',
  pattern: `
    <!(you|we|i|ever|and|or|should|must) [to] [first] (always|never) *
    <!(you|we|i|to|ever|and|or|should|must|always|never|don't|not|the|a) (use|run|don't|do not|please|make sure) !($|,)
    (you|we) (should|must|only|always|never|prefer)`,
  matches: examples(`
    testing always mock | testing never sleep | python use uv | pushing run lint | testing don't mock
    testing do not mock | testing please ask | done make sure it builds | done you should ask | done we must ask
    tests we only mock | tests you always mock | tests we never mock | tests we prefer fakes`),
  rejects: examples(`
    i always ask | tests ever always fail | it hangs and never ends | it fails or never ends | it should never end
    it must always end | you use npm | we run it | i use it | about to run it | you ever use it | build and run it
    build or run it | it should run it | it must use it | you don't use it | does not run it | the run ends
    a run ends | tests run, then`),
});
const CONDITION_CHARS = 100;

/** Reads past fillers, markers and conditions to where the order begins. */
export function readOpening(words: Span, start: number): Opening {
  const opening: Opening = { end: start };
  for (;;) {
    const rest = words.plain.slice(opening.end, opening.end + 2 * CONDITION_CHARS);
    const marked = markerAt(rest);
    if (marked && opening.marker !== 'lasting') opening.marker = marked.marker;
    const skipped = marked?.length ?? fillerLength(rest);
    const length = skipped || conditionLength(rest);
    if (!length) return opening;
    const passed = rest.slice(0, length);
    if (marked && NARROWING.test(passed)) opening.unread = true;
    if (!skipped || (marked && FUTURE_WORK.test(passed))) {
      const condition = slice(words, opening.end, opening.end + length);
      opening.condition = opening.condition ? join(opening.condition, ', ', condition) : condition;
    }
    opening.end += length;
  }
}

/** The marker of a line that says nothing else: "New rule:", "Add these to CLAUDE.md:". */
export function announcedBy(line: Span): Marker | undefined {
  if (line.plain.length > CONDITION_CHARS) return undefined;
  const { end, marker } = readOpening(join(line, ' '), 0);
  // "Update CLAUDE.md." is a whole request, and what follows it is another.
  return end >= line.plain.length && (marker !== 'record' || line.plain.endsWith(':')) ? marker : undefined;
}

/** The marker of the last words of a sentence, which speak of what came before: "…, remember that". */
export function closingMarker(plain: string): Marker | undefined {
  const bare = plain.replace(/^please | (?:please|pls)$/g, '');
  if (RECORD_CLOSER.opening(bare)) return 'record';
  const marked = markerAt(bare);
  if (marked?.length !== bare.length) return undefined;
  return marked.marker === 'lasting' ? 'lasting' : 'record';
}

export function isFiller(words: Span): boolean {
  const { end, marker, condition } = readOpening(words, 0);
  return end >= words.plain.length && !marker && !condition;
}

export function opensWithMarker(plain: string): boolean {
  return markerAt(plain) !== undefined;
}

export function opensWithCondition(plain: string): boolean {
  return CONDITION.opening(plain) > 0;
}

function markerAt(plain: string): { marker: Marker; length: number } | undefined {
  for (const [marker, table] of MARKERS) {
    const length = table.opening(plain);
    if (length) return { marker, length: length + (plain.startsWith(' that ', length) ? ' that'.length : 0) };
  }
  return undefined;
}

function fillerLength(plain: string): number {
  const length =
    PUNCTUATION.exec(plain)?.[0].length ?? (SWEARING.opening(plain) || NAGGING.opening(plain) || FILLER.opening(plain));
  // "well-known", "ok.ts" and "that's" only begin like one.
  if (length) return /^\w[-./']\w/.test(plain.slice(length - 1, length + 2)) ? 0 : length;
  const beforeOrder = ANSWER.opening(plain) || INFINITIVE.opening(plain);
  if (beforeOrder) return plain.search(/[ -]/);
  const suggestion = SUGGESTION.opening(plain);
  return suggestion && RECORD_OPENER.opening(plain.slice(suggestion + 1)) ? suggestion : 0;
}

function conditionLength(plain: string): number {
  const from = CONDITION.opening(plain);
  if (!from || plain[from] !== ' ') return 0;
  const rest = plain.slice(from + 1);
  const ends = [rest.search(/,|:(?!\S)/), ORDER_AFTER_CONDITION.find(rest)?.start ?? 0].filter((index) => index > 0);
  const end = from + 1 + Math.min(...ends);
  return end <= CONDITION_CHARS ? plain.slice(0, end).trimEnd().length : 0;
}
