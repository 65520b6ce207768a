import { stem } from '../../language/stem.ts';
import { SPELLED_OUT } from '../../language/tools.ts';
import { GRAMMAR, WORDINGS } from './grammar.ts';
import { SYNONYMS } from './vocabulary.ts';

export type Role = keyof typeof GRAMMAR | 'term' | 'stop';

export type Token = {
  role: Role;
  /** The spelling in lower case. */
  word: string;
  /** What two spellings of one word have in common. */
  term: string;
  /** The spelling of a word in quotes. In backticks its letter case is kept too. */
  quoted?: string;
  /** Spelt like an identifier: `HybridCache`. */
  mixedCase?: boolean;
};

const QUOTED = /`([^`]{1,200})`|"([^"]{1,200})"|“([^”]{1,200})”|(?<!\w)'([^']{1,200})'(?!\w)/;
/** Chinese and Japanese put no spaces around the words that negate. */
const UNSPACED =
  /(不要|禁止|别|一律|总是|始终|使用|ではなく|じゃなくて|必ず|[，、。；！？—])|([\u3040-\u9fff])(?=[!-~])|([!-~])(?=[\u3040-\u9fff])/g;
const PAUSES = new Set([',', ':', '-', '--', '–', '—', '(', ')', '，', '、']);
const STOPS = new Set(['.', ';', '!', '?', '。', '；', '！', '？']);
const PLAIN = /^[a-z]+$/;
const KNOWN_WORDS = 20_000;

/** A wording's terms, and the words that replace it. */
type Wording = { terms: string[]; plain: string[] };

let tables: { roles: Map<string, Role>; wordings: Map<string, Wording[]> } | undefined;
/** A store's rules use the same few hundred words over and over. Tokens are never changed, so they can be shared. */
const known = new Map<string, Token[]>();

/** The words of a text with their roles, each wording replaced by what it comes to. */
export function tokensOf(text: string): Token[] {
  const spelt: Token[] = [];
  // Splitting leaves the text between quotes at every fifth place, and the four kinds of quote in between.
  for (const [index, part] of text.normalize('NFC').split(QUOTED).entries()) {
    if (part === undefined) continue;
    if (index % 5 === 0)
      for (const chunk of chunksOf(part)) spelt.push(...(isSubject(chunk, index) ? [termOf(chunk)] : recalled(chunk)));
    else spelt.push(...quotedWords(index % 5 === 1 ? part : part.toLowerCase()));
  }
  return reworded(spelt);
}

/** The terms of a space-separated table entry. */
export function termsIn(list: string): string[] {
  return list.split(/\s+/).flatMap((word) => (word ? [termOf(word).term] : []));
}

/** Whether a term names one thing exactly: a path, flag, number or identifier. */
export function isName(term: string): boolean {
  return /[^a-z\u00c0-\uffff]/.test(term);
}

function quotedWords(text: string): Token[] {
  return (text.match(/\S+/g) ?? []).map((chunk) => ({ ...termOf(chunk), quoted: chunk }));
}

function chunksOf(text: string): string[] {
  const spaced = text.replace(UNSPACED, (all, marker) => (marker ? ` ${all} ` : `${all} `));
  return spaced.replace(/,(?=[a-z])/gi, ', ').match(/\S+/g) ?? [];
}

/** A lone mark is the rule's subject ("git add ."), unless it follows a quotation. */
function isSubject(chunk: string, part: number): boolean {
  return part === 0 && (chunk === '.' || chunk === ';');
}

function recalled(chunk: string): Token[] {
  const tokens = known.get(chunk) ?? readChunk(chunk);
  if (known.size < KNOWN_WORDS) known.set(chunk, tokens);
  return tokens;
}

/** A word and the marks around it. */
function readChunk(chunk: string): Token[] {
  const tokens: Token[] = [];
  let start = chunk.startsWith('(') ? 1 : 0;
  let end = chunk.length;
  if (start) tokens.push(markOf('('));
  while (end > start && isClosing(chunk, end)) end--;
  if (/^\*\*[a-z]/i.test(chunk)) start += 2;
  const word = chunk.slice(start, end).replace(/(?<=\w)\*\*$/, '');
  if (PAUSES.has(word)) tokens.push(markOf(word));
  else if (word) tokens.push(wordOf(word));
  if (end < chunk.length) tokens.push(markOf(chunk.at(-1) ?? ''));
  return tokens;
}

function isClosing(chunk: string, end: number): boolean {
  const mark = chunk[end - 1] ?? '';
  return mark === ')' ? chunk[end - 2] !== '(' : mark !== '-' && (PAUSES.has(mark) || STOPS.has(mark));
}

function markOf(mark: string): Token {
  return { role: STOPS.has(mark) ? 'stop' : 'pause', word: mark, term: mark };
}

function wordOf(spelling: string): Token {
  // Contractions lose their verb, and a file mention (`@README.md`) its sign.
  const token = termOf(spelling.replace(/['’](?:(?:d|ve|ll|re|m)$)?|^@(?=.*\.\w+$)/g, ''));
  token.role = lookUps().roles.get(token.word) ?? 'term';
  return token;
}

function termOf(spelling: string): Token {
  const word = spelling.toLowerCase();
  // getUser and getUsers are two functions.
  const mixedCase = word !== spelling && /[a-z][A-Z]/.test(spelling);
  if (PLAIN.test(word))
    return { role: 'term', word, mixedCase, term: mixedCase && !word.endsWith('e') ? word : stem(word) };
  // -d and -D are different flags; `./vendor/**` and `vendor` are one folder, `print()` and `print` one function.
  if (word.startsWith('-')) return { role: 'term', word, term: spelling };
  const bare = word.replaceAll('\\', '/').replace(/^\.\/(?=.)|(?<=.)(?:\/\*{0,2}|\(\))$/g, '');
  return { role: 'term', word, term: bare };
}

function reworded(spelt: Token[]): Token[] {
  const { wordings } = lookUps();
  const tokens: Token[] = [];
  for (let index = 0; index < spelt.length; index++) {
    const token = spelt[index] as Token;
    const wording = wordings
      .get(token.term)
      ?.find(({ terms }) => terms.every((term, at) => spelt[index + at]?.term === term));
    const replacement = wording?.plain.flatMap(recalled) ?? [];
    // Quoted words are never grammar: "skip" in backticks is a name.
    if (!wording || (token.quoted && replacement[0]?.role !== 'term')) tokens.push(token);
    else {
      tokens.push(...replacement);
      index += wording.terms.length - 1;
    }
  }
  return tokens;
}

/** Built on first use: most hooks that load this file never read a rule. */
function lookUps(): NonNullable<typeof tables> {
  if (tables) return tables;
  tables = { roles: new Map(), wordings: new Map() };
  for (const [role, words] of Object.entries(GRAMMAR)) {
    for (const word of words.split(/\s+/)) tables.roles.set(word, role as Role);
  }
  const toolNames = Object.entries(SPELLED_OUT).map(([spelling, tool]) => [tool, spelling] as const);
  for (const [plain, list] of [...Object.entries(WORDINGS), ...Object.entries(SYNONYMS), ...toolNames]) {
    for (const terms of list.split(',').map(termsIn)) {
      const rivals = [...(tables.wordings.get(terms[0] ?? '') ?? []), { terms, plain: plain ? plain.split(' ') : [] }];
      tables.wordings.set(
        terms[0] ?? '',
        rivals.sort((a, b) => b.terms.length - a.terms.length),
      );
    }
  }
  return tables;
}
