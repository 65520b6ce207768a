const EXCLAMATION = 'ugh|lol|lmao|haha|argh|geez|jeez';

/**
 * The classes of words that more than one pattern needs. A phrase pattern names one as `{address}`, and a regular
 * expression takes it with `anyOf`. Entries are plain lower-case words, so that both can read them.
 */
export const LEXICON = {
  /** What people call the agent. */
  address: 'dude|bro|bruh|man|mate|buddy|bud|pal|my friend|my guy|guys|sir',
  politeness: 'please|pls|plz|kindly|thanks|thank you|thx',
  interjection: `ok|okay|yes|yeah|yep|nope|nah|hey|oh|hmm|${EXCLAMATION}`,
  /** The interjections that are never an answer, so they can be cut from the end of an order too. */
  exclamation: EXCLAMATION,
  praise: 'great|cool|nice|perfect',
  /** Only what can be cut out of a sentence and leave its meaning. */
  swearing:
    'fucking|fuckin|fking|fkn|effing|freaking|frigging|bloody|god damn|goddamn|goddamned|damn|damned|' +
    'ffs|wtf|omg|jfc|smh|dammit|damnit|goddammit|for the love of god|for crying out loud',
  /** Joins a sentence to the one before, and adds nothing to it. */
  connective: 'and|but|so|also|btw|by the way|fyi|actually|seriously|one more thing',
  /** Says an order more firmly, and leaves it the same order. */
  emphasis: 'really|absolutely|strictly|definitely|literally',
  /** Says outright that an order lasts. */
  onward:
    'from now on|from now onward|from now onwards|from here on out|from here on|from this point on|' +
    'from this point forward|from today on|going forward|going forwards|henceforth|starting now|starting today',
  /** Says that an order lasts, but opens a remark about plans as often. */
  future: 'in the future|in future|for the future|moving forward|next time',
  /** Nouns for the whole of a project. */
  project: 'repo|repository|project|codebase|code base|monorepo|workspace',
  /** Opens a ban. */
  negation: "never|don't|do not",
  /** Comes before the rejected half of a choice. */
  rejection: 'instead of|rather than',
  /** Opens a reason, and nothing else. */
  reason: 'because|cause|cuz|coz|bc|since|otherwise',
  /** Opens a condition or a time. */
  subordinator: 'when|whenever|if|unless|before|after|while|until|once',
  /** Opens a condition that comes round again. */
  recurrence: 'every time|each time|any time|everytime|anytime',
};

export type WordClass = keyof typeof LEXICON;

export function wordsIn(...classes: WordClass[]): string[] {
  return classes.flatMap((name) => LEXICON[name].split('|'));
}

/** The source of a regular expression for any word of these classes. The typist may leave an apostrophe out. */
export function anyOf(...classes: WordClass[]): string {
  return `(?:${wordsIn(...classes)
    .join('|')
    .replaceAll("'", "'?")})`;
}
