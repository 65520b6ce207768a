/** Their last letters are no ending. */
const WHOLE = new Set(['https', 'news', 'windows', 'rails', 'pandas', 'alias', 'canvas', 'embed', 'need', 'seed']);
const VOWEL = /[aeiouy]/;
/** What is left of a derived word's ending once it is stemmed. */
const DERIVED = /(?<=[a-z]{5})(?:mentat|ment|ator|at)$|(?<=[a-z]{4})(?:ness|ly|ity|abl|ibl|er|or|iv|(?<=[st])ion)$/;
/** Too short for the rules to tell their ending. */
const SHORT_FORMS = new Map([
  ['used', 'use'],
  ['using', 'use'],
  ['ids', 'id'],
]);
const DOUBLED = /([^aeiousz])\1$/;

/**
 * Folds plural and verb endings and -ation, and nothing else. A full stemmer also folds "generated" with "generic" and
 * "production" with "product", which would merge rules about different things.
 */
export function stem(word: string): string {
  if (word.length < 4) return word;
  const root = withoutTense(withoutPlural(word));
  if (root.length < 4) return root;
  return root.endsWith('e') || DOUBLED.test(root) ? root.slice(0, -1) : root;
}

/**
 * Also folds a word with those derived from it: "deploy" with "deployment". That shows two texts to be about one thing,
 * but never to say the same.
 */
export function looseStem(word: string): string {
  const root = stem(word).replace(DERIVED, '');
  return (
    SHORT_FORMS.get(root) ?? (root.length > 3 && (root.endsWith('e') || DOUBLED.test(root)) ? root.slice(0, -1) : root)
  );
}

function withoutPlural(word: string): string {
  if (!word.endsWith('s') || WHOLE.has(word) || /(?:ss|us|sis)$/.test(word)) return word;
  return word.endsWith('ies') ? `${word.slice(0, -3)}y` : word.slice(0, -1);
}

function withoutTense(word: string): string {
  if (WHOLE.has(word)) return word;
  if (word.endsWith('ation') && word.length > 8) return word.slice(0, -3);
  if (word.endsWith('ied')) return `${word.slice(0, -3)}y`;
  const root = word.endsWith('ing') ? word.slice(0, -3) : word.endsWith('ed') ? word.slice(0, -2) : word;
  return root.length > 2 && VOWEL.test(root) ? root : word;
}
