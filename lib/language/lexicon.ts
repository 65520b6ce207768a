/**
 * The classes of words that more than one pattern needs. A phrase pattern names one as `{address}`, and a regular
 * expression takes it with `anyOf`. Entries are plain lower-case words, so that both can read them.
 */
export const LEXICON = {
  /** What people call the agent. */
  address: 'dude|bro|man|mate|buddy|pal',
  politeness: 'please|pls|plz|kindly|thanks|thank you|thx',
  interjection: 'ok|okay|yes|yeah|yep|nope|nah|hey|oh|ugh|hmm|lol',
  /** Joins a sentence to the one before, and adds nothing to it. */
  connective: 'and|but|so|also|btw|by the way|fyi|actually|seriously|one more thing',
  /** Nouns for the whole of a project. */
  project: 'repo|repository|project|codebase|code base|monorepo|workspace',
};

export type WordClass = keyof typeof LEXICON;

export function wordsIn(...classes: WordClass[]): string[] {
  return classes.flatMap((name) => LEXICON[name].split('|'));
}

/** The source of a regular expression for any word of these classes. */
export function anyOf(...classes: WordClass[]): string {
  return `(?:${wordsIn(...classes).join('|')})`;
}
