import { withSenses } from './senses.ts';
import { type Role, type Token, tokensOf } from './tokens.ts';

export type Slot = 'head' | 'place' | 'when' | 'before' | 'after' | 'unless' | 'without';

export type Word = Token & {
  slot: Slot;
  /** Words of one phrase keep their order in any wording of the rule. */
  phrase: number;
  /** One item of a list: "commit or push". */
  listed?: boolean;
  /** What it is done with: "edit with sed". */
  means?: boolean;
};

/** One thing asked for or forbidden. Its words are terms, and the verbs `run` and `add`. */
export type Statement = {
  ban: boolean;
  words: Word[];
  /** Has its verb, or "always": a negation after this starts a statement of its own. */
  begun?: boolean;
  /** Picks or rejects a tool or style: "use x", "not y". */
  choice?: boolean;
  /** Names a thing rather than an act: "no database mocks", "use early returns". */
  nominal?: boolean;
  only?: boolean;
  /** Joined to the one before by "and". */
  added?: boolean;
};

type Reader = {
  done: Statement[];
  open: Statement;
  slot: Slot;
  phrase: number;
  listing?: boolean;
  means?: boolean;
  skipping?: boolean;
};
type Step = (reader: Reader, token: Token, ahead: Token[]) => void;

const LOOK_AHEAD = 8;
/** After a comma these open an explanation: "…, it gets overwritten". */
const EXPLAINS = new Set(['it', 'its', 'they', 'theyre', 'that', 'thats', 'this', 'i', 'we', 'theres']);
const DIRECTS = new Set<Role>(['always', 'never', 'not', 'use', 'prefer', 'only', 'unless', 'before']);
const CONTAINS = new Set(['contain', 'contains', 'include', 'includes']);
const MODALS = new Set(['run', 'should', 'must', 'need', 'needs', 'want', 'everything']);

const STEPS: Partial<Record<Role, Step>> = {
  // A passive turns the order round: "imports must be sorted".
  be: (reader) => moveTo(reader, reader.slot),
  always: begin,
  use: begin,
  prefer: begin,
  run: begin,
  add: begin,
  never: negate,
  not: negate,
  forbidden: (reader, token) => {
    reader.open.ban = !reader.open.ban;
    moveTo(reader, token.word === 'out' ? 'place' : 'head');
  },
  rejected: (reader) => {
    Object.assign(reader.open, { ban: true, choice: true });
    close(reader);
  },
  only: ({ open }) => {
    open.only = true;
  },
  reason: (reader) => {
    reader.skipping = true;
  },
  place: (reader, token) => {
    const isInfinitive = token.word === 'to' && !has(reader.open, 'head');
    if (reader.slot === 'head' && !isInfinitive) reader.slot = 'place';
    reader.means = token.word === 'with' || token.word === 'via';
  },
  when: qualify,
  before: qualify,
  after: qualify,
  unless: qualify,
  without: qualify,
  and: join,
  or: join,
  pause,
  stop: pause,
};

/** Splits a rule into what it asks for and forbids, leaving out its reasons. */
export function statementsOf(text: string): Statement[] {
  const tokens = withSenses(tokensOf(text));
  const open = { ban: false, words: [] };
  const reader: Reader = { done: [], open, slot: 'head', phrase: 0 };
  for (const [index, token] of tokens.entries()) {
    if (reader.skipping && token.role !== 'pause' && token.role !== 'stop') continue;
    if (token.role === 'term') addWord(reader, token);
    else STEPS[token.role]?.(reader, token, tokens.slice(index + 1, index + 1 + LOOK_AHEAD));
  }
  close(reader);
  return reader.done;
}

function addWord(reader: Reader, token: Token): void {
  const { slot, phrase, listing, means } = reader;
  const { role, word, term, quoted, mixedCase } = token;
  reader.open.words.push({ role, word, term, quoted, mixedCase, slot, phrase, listed: listing, means });
  if (token.role === 'term') reader.listing = false;
}

function begin(reader: Reader, token: Token): void {
  const isVerb = token.role === 'run' || token.role === 'add';
  const isChoice = token.role === 'use' || token.role === 'prefer';
  // "Don't use npm use pnpm": people leave the comma out.
  const turns = token.word === 'use' || token.role === 'always';
  const { open } = reader;
  if (
    turns &&
    open.ban &&
    (open.begun || open.choice) &&
    reader.slot === 'head' &&
    !reader.listing &&
    has(open, 'head')
  ) {
    close(reader);
  }
  if (isLeadIn(reader) && (!isVerb || has(reader.open, reader.slot))) moveTo(reader, 'head');
  // "Commit messages must not contain emoji" is about emoji in commit messages.
  if (CONTAINS.has(token.word) && reader.slot === 'head') {
    for (const word of reader.open.words) word.slot = word.slot === 'head' ? 'place' : word.slot;
    moveTo(reader, 'head');
  }
  if (isVerb) addWord(reader, { ...token, term: token.role });
  if (reader.slot !== 'head') return;
  reader.open.begun = true;
  if (isChoice && token.word !== 'keep') Object.assign(reader.open, { choice: true, nominal: true });
}

function negate(reader: Reader, token: Token, ahead: Token[]): void {
  const inCondition = reader.slot !== 'head' && reader.slot !== 'place';
  const opensMain = isLeadIn(reader) && has(reader.open, reader.slot) && !ahead.some(({ role }) => role === 'pause');
  if (inCondition && !opensMain) {
    addWord(reader, { role: 'term', word: 'not', term: 'not' });
    return;
  }
  const isContrast = has(reader.open, 'head') && (token.role === 'not' || reader.open.begun === true);
  // "Why did you use x instead of y" forbids x and asks for y.
  const turnsBack = isContrast && token.role === 'not' && reader.open.ban;
  if (isContrast) close(reader);
  reader.open.ban = !reader.open.ban && !turnsBack;
  if (isContrast || token.role === 'not') reader.open.choice = true;
  if (token.word === 'no') reader.open.nominal = true;
  if (reader.slot !== 'head') moveTo(reader, 'head');
}

function qualify(reader: Reader, token: Token): void {
  // "…, unless I ask" belongs to the statement before the comma.
  const reopens = reader.open.words.length === 0 && !reader.open.ban && !reader.open.begun && !reader.open.added;
  const only = reader.open.only;
  if (reopens && (token.role === 'unless' || only)) reader.open = reader.done.pop() ?? reader.open;
  reader.open.only ||= only;
  moveTo(reader, token.role as Slot);
}

function join(reader: Reader, token: Token, ahead: Token[]): void {
  const next = ahead.find(({ role }) => role !== 'filler');
  const startsAnew = next?.role === 'always' || next?.role === 'never' || next?.role === 'use';
  if (token.role === 'and' && startsAnew) {
    close(reader);
    reader.open.added = true;
    return;
  }
  const last = reader.open.words.at(-1);
  if (last) last.listed = true;
  reader.listing = last !== undefined;
  reader.phrase++;
}

function pause(reader: Reader, token: Token, ahead: Token[]): void {
  reader.skipping = false;
  if (token.word === ',' && has(reader.open, 'head') && continuesList(ahead)) join(reader, token, ahead);
  else if (has(reader.open, 'head') || token.role === 'stop') {
    close(reader);
    reader.skipping = reader.done.length > 0 && isExplanation(ahead);
  } else moveTo(reader, 'head');
}

/** "Never commit, push or merge": bare words up to an "or" or an "and". */
function continuesList(ahead: Token[]): boolean {
  const end = ahead.findIndex((token) => token.role !== 'term' && token.word !== ',');
  const after = ahead[end + 1]?.role;
  return (ahead[end]?.role === 'or' || ahead[end]?.role === 'and') && after !== undefined && !DIRECTS.has(after);
}

function isExplanation(ahead: Token[]): boolean {
  const end = ahead.findIndex(({ role }) => role === 'pause' || role === 'stop');
  const clause = end < 0 ? ahead : ahead.slice(0, end);
  const directs = clause.some(({ role, word }) => DIRECTS.has(role) || MODALS.has(word));
  // "Not yarn, it's bun" names the right choice.
  const names = clause.length === 2 && clause[0]?.word === 'its';
  return EXPLAINS.has(clause[0]?.word ?? '') && !directs && !names;
}

/** Whether the statement has opened with its place or condition: "in tests, …", "before you commit, …". */
function isLeadIn({ open, slot }: Reader): boolean {
  return slot !== 'head' && !open.ban && !open.words.some((word) => word.slot === 'head');
}

function has(statement: Statement, slot: Slot): boolean {
  return statement.words.some((word) => word.slot === slot && word.role === 'term');
}

function moveTo(reader: Reader, slot: Slot): void {
  reader.slot = slot;
  reader.means = false;
  reader.phrase++;
}

function close(reader: Reader): void {
  const { open, done } = reader;
  const isAfterthought = !open.ban && !open.choice && !open.words.some((word) => word.slot === 'head');
  if (isAfterthought && done.length > 0) done.at(-1)?.words.push(...open.words);
  else if (open.words.length > 0) done.push(open);
  reader.open = { ban: false, words: [] };
  reader.listing = false;
  moveTo(reader, 'head');
}
