import { NAGGING, SWEARING } from './asides.ts';
import { FUTURE_WORK, LASTING, NARROWING, RECORD_CLOSER, RECORD_OPENER, REMINDER } from './markers.ts';
import { phrases } from './patterns.ts';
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

const FILLER = phrases(`
  (and|but|so|also|then|oh|ok|okay|yes|yeah|yep|nope|nah|wrong|actually|btw|fyi|ps|please|pls|plz|just|hey)
  (dude|bro|ugh|hmm|well|similarly|additionally|lastly|finally|sometimes|usually|again|seriously|thanks|great|cool)
  (nice|perfect|exactly|now|nb|important|very important|critical|reminder|note that|by the way|one more thing)
  (claude|good|right|wait|note|no|noo|nooo) (,|:); for the last time; (can|could|would|will) you
  [like|as] (i|i've|i have) [already|just] (said|told you) [before|already] [to]`);

/** Fillers only where what the second table lists comes next. */
const FILLERS_BEFORE = [
  // "No" as an answer, not as in "no force pushes".
  [phrases('(no|wait)'), phrases("(-|no|use|don't|do not|never|always|stop|we|you|i|please|just)")],
  [phrases('(to first|to|first)'), phrases('(always|never)')],
  [
    phrases(`
      (let's|can we|could we); (we|you) [also] (should|need to); (i want|i'd like|i would like) [you] to
      is there (a|any) way (to|we can|you can)`),
    RECORD_OPENER,
  ],
] as const;

const CONDITION = phrases(
  '(when|whenever|before|after|while|if|unless|for|in|on|inside|instead of|everytime|anytime) !($); (every|each|any|next) time !($)',
);
/** People leave the comma out, so a condition also ends where an order begins. */
const CONDITION_ENDS = [
  phrases('(,|:)'),
  phrases(`
    <!(you|we|i|ever|and|or|should|must) [to] [first] (always|never) *
    <!(you|we|i|to|ever|and|or|should|must|always|never|don't|not|the|a) (use|run|don't|do not|please|make sure) !($|,)
    (you|we) (should|must|only|always|never|prefer)`),
];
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
  for (const [filler, next] of FILLERS_BEFORE) {
    const end = filler.opening(plain);
    if (end && next.opening(plain.slice(end + 1))) return end;
  }
  return 0;
}

function conditionLength(plain: string): number {
  const from = CONDITION.opening(plain);
  if (!from || plain[from] !== ' ') return 0;
  const ends = CONDITION_ENDS.map((table) => table.find(plain.slice(from + 1))?.start || Infinity);
  const end = from + 1 + Math.min(...ends);
  return end <= CONDITION_CHARS ? plain.slice(0, end).trimEnd().length : 0;
}
