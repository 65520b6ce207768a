export type Signals = { trigger_patterns: string[]; anti_patterns: string[] };

/** Words, flags, identifiers and paths. */
const CHUNK = /[\w@.:#+/\u00c0-\uffff-]+/g;
const LINE_NUMBER = /:\d{1,6}(?::\d{1,4})?$/;
const UNSPACED_SCRIPT = 0x2e80;
const LOWER_CASE = 0x20;
const ANY_OPENING = 0;

/**
 * A test of whether a prompt or a file matches one of a rule's triggers and none of its anti-patterns. A pattern is a
 * word, several words that must all be there, or a glob. It runs against every rule on every prompt and tool call, so
 * the input is indexed once, most patterns cost one look-up, and nothing is imported or compiled.
 */
export function touchedBy({ text = '', path = '' }: { text?: string; path?: string }): (signals: Signals) => boolean {
  const prompt = text.toLowerCase().replaceAll('\\', '/');
  const file = path.normalize('NFC').toLowerCase().replaceAll('\\', '/');
  const words = new Set<string>();
  const paths = file ? [`/${file}`] : [];
  for (const chunk of new Set(prompt.match(CHUNK))) indexChunk(chunk, words, paths);
  if (file) indexFile(file, words);

  const openings = new Set([...words, ...paths.flatMap((one) => one.split('/'))].map(openingOf));

  const hasWord = (word: string): boolean =>
    words.has(word) || (word.charCodeAt(0) >= UNSPACED_SCRIPT && prompt.includes(word));
  const matches = (spelt: string): boolean => {
    const opening = openingOf(spelt);
    if (opening !== ANY_OPENING && !openings.has(opening)) return false;
    const pattern = spelt.toLowerCase();
    const isPath = pattern.includes('*') || pattern.includes('/');
    return isPath ? paths.some((one) => matchesGlob(one, pattern)) : pattern.split(' ').every(hasWord);
  };
  return (signals) => signals.trigger_patterns.some(matches) && !signals.anti_patterns.some(matches);
}

/** A text's first three letters as a number. That rules out nearly every pattern without making a string. */
function openingOf(text: string): number {
  const first = text.charCodeAt(0) | LOWER_CASE;
  const second = text.charCodeAt(1) | LOWER_CASE;
  const third = text.charCodeAt(2) | LOWER_CASE;
  const areLetters = first > 96 && first < 123 && second > 96 && second < 123 && third > 96 && third < 123;
  return areLetters ? (first << 16) | (second << 8) | third : ANY_OPENING;
}

function indexChunk(chunk: string, words: Set<string>, paths: string[]): void {
  let end = chunk.length;
  while (chunk[end - 1] === '.' || chunk[end - 1] === ':') end--;
  const bare = chunk.slice(0, end);
  const word = bare.includes(':') ? bare.replace(LINE_NUMBER, '') : bare;
  if (word.includes('/') || word.includes('.')) {
    const path = word.startsWith('@') ? word.slice(1) : word;
    paths.push(`/${path}`, `/${word}`);
    words.add(word);
    indexFile(path, words);
  } else for (const form of formsOf(word)) words.add(form);
}

/** A file is about its name and its type, not about every word on the way to it. */
function indexFile(path: string, words: Set<string>): void {
  const name = path.slice(path.lastIndexOf('/') + 1);
  const dot = name.lastIndexOf('.');
  words.add(path).add(name);
  if (dot > 0) words.add(name.slice(dot));
  if (name.endsWith('.md')) words.add(name.slice(0, dot));
}

/** The word with and without its endings. Forms that are no words do no harm: no pattern is spelt like them. */
function formsOf(word: string): string[] {
  if (word.length < 4) return word.length < 2 ? [] : [word, `${word}s`];
  if (word.endsWith('ies')) return [word, `${word.slice(0, -3)}y`];
  if (word.endsWith('s')) return [word, word.slice(0, -1), word.slice(0, word.endsWith('hes') ? -2 : -1)];
  const ending = word.endsWith('ing') ? 3 : word.endsWith('ed') ? 2 : 0;
  if (ending === 0 || word.length - ending < 4)
    return [word, word.endsWith('y') ? `${word.slice(0, -1)}ies` : `${word}s`];
  const root = word.slice(0, -ending);
  return [word, root, `${root}s`, root.at(-1) === root.at(-2) ? root.slice(0, -1) : `${root}e`];
}

/** Looser than a shell's: a glob may start at any folder, and `*` crosses folders. */
function matchesGlob(path: string, glob: string): boolean {
  const tail = glob.slice(glob.lastIndexOf('*') + 1);
  if (!path.endsWith(tail) && !tail.endsWith('/')) return false;
  const head = glob.slice(0, Math.max(0, glob.indexOf('*')));
  if (!`${path}/`.includes(head)) return false;
  const parts = (glob.startsWith('*') ? glob : `/${glob}`).replaceAll('**/', '*').split('*');
  const folder = `${path}/`;
  let from = 0;
  for (const part of parts) {
    from = folder.indexOf(part, from);
    if (from < 0) return false;
    from += part.length;
  }
  return true;
}
