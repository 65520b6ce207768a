import { hash } from './hash.ts';
import { isGeneric } from './meaning/knowledge.ts';
import { inNormalForm } from './meaning/normal-form.ts';
import { type Statement, statementsOf, type Word } from './meaning/statements.ts';
import { isName } from './meaning/tokens.ts';

/** Sorted and without repeats. A term of a condition carries its kind: `before:commit`. */
export type Side = {
  terms: string[];
  /** Light verbs and generic nouns, which a wording may leave out but not exchange. */
  verbs: string[];
  nouns: string[];
};

/** What a rule asks for and forbids. Plain JSON, so it can be cached for as long as the program stays the same. */
export type Meaning = {
  /** Of the text, so that even a rule without one telling word is the same as itself. */
  hash: string;
  /** Every term, once. */
  terms: string[];
  /** Every light verb and generic noun, once. */
  light: string[];
  wants: Side;
  bans: Side;
  conditions: Side;
  /** The terms that say where or when it applies. */
  places: string[];
  /** The terms that are items of a list. */
  listed: string[];
  /** Runs of terms whose order matters: "tabs to spaces". */
  phrases: string[][];
  /** The spelling of each quoted term. */
  quoted: [term: string, spelling: string][];
  /** Picks a tool or style, so that picking its rival reverses it. */
  chooses: boolean;
  /** Says several things, so that reversing one of them must not retire it. */
  compound: boolean;
};

const CONDITIONS = new Set(['before', 'after', 'unless', 'without']);

export function meaningOf(rule: string): Meaning {
  const statements = inNormalForm(statementsOf(rule)).map(withRestriction).map(withSubject).map(withFreeOrder);
  const words = statements.flatMap((statement) => statement.words);
  const terms = words.filter(isStrong);
  const wanted = statements.filter((statement) => !statement.ban);
  const banned = statements.filter((statement) => statement.ban);
  const mainOf = (side: Statement[]): Word[] => side.flatMap((one) => one.words).filter((word) => !isCondition(word));
  return {
    hash: hash(rule.trim()),
    terms: keysOf(terms),
    light: keysOf(words.filter((word) => !isStrong(word))),
    wants: sideOf(mainOf(wanted)),
    bans: sideOf(mainOf(banned)),
    conditions: sideOf(words.filter(isCondition)),
    places: keysOf(terms.filter((word) => word.slot === 'place' || word.slot === 'when')),
    listed: keysOf(terms.filter((word) => word.listed)),
    phrases: phrasesOf(terms, wanted.length > 1 || banned.length > 1),
    quoted: terms.flatMap(({ term, quoted }) => (quoted ? [[term, quoted] as [string, string]] : [])),
    chooses: statements.some((statement) => statement.choice),
    compound: wanted.length > 1 || banned.length > 1 || statements.slice(1).some((statement) => statement.added),
  };
}

/** "Only use sleep in tests" is not "use sleep in tests", while "only use pnpm" is "use pnpm". */
function withRestriction(statement: Statement): Statement {
  const restricts = statement.only && (!statement.choice || statement.words.some((word) => word.slot !== 'head'));
  if (!restricts || statement.words.length < 2) return statement;
  const only: Word = { role: 'term', word: 'only', term: 'only', slot: 'head', phrase: -2 };
  return { ...statement, words: [...statement.words, only] };
}

/** A light word is the subject when there is no other: "never create files", "before writing code". */
function withSubject(statement: Statement): Statement {
  const partOf = (word: Word): string => (isCondition(word) ? word.slot : '');
  const told = new Set(statement.words.filter(isStrong).map(partOf));
  const words = statement.words.map((word) =>
    told.has(partOf(word)) ? word : { ...word, role: 'term' as const, term: `${word.term}*` },
  );
  return { ...statement, words };
}

/** "No database mocks" is "never mock the database": a noun of two ordinary words may be turned round. */
function withFreeOrder(statement: Statement): Statement {
  const [first, second, ...rest] = statement.words;
  const isOrdinary = ({ term, slot, quoted, mixedCase }: Word): boolean =>
    slot === 'head' && !quoted && !mixedCase && !isName(term);
  if (!statement.nominal || !first || !second || rest.length > 0 || ![first, second].every(isOrdinary))
    return statement;
  return { ...statement, words: [first, { ...second, phrase: second.phrase + 0.5 }] };
}

function sideOf(words: Word[]): Side {
  return {
    terms: keysOf(words.filter(isStrong)),
    verbs: keysOf(words.filter((word) => word.role !== 'term')),
    nouns: keysOf(words.filter((word) => word.role === 'term' && !isStrong(word))),
  };
}

/** With several qualified parts ("tabs in Go and spaces in Python"), only the full order tells which goes with which. */
function phrasesOf(terms: Word[], isCompound: boolean): string[][] {
  const qualifiers = new Set(terms.filter((word) => word.slot !== 'head').map((word) => `${word.slot}${word.phrase}`));
  const pairsUp = isCompound || terms.some((word) => word.listed);
  const phrases = new Map<number, string[]>();
  // "Edit with sed" is read as "use sed to edit".
  for (const word of [...terms.filter(({ means }) => means), ...terms.filter(({ means }) => !means)]) {
    const id = pairsUp && qualifiers.size > 1 ? 0 : word.phrase;
    if (!phrases.has(id)) phrases.set(id, []);
    phrases.get(id)?.push(keyOf(word));
  }
  return [...phrases.values()].filter((phrase) => phrase.length > 1);
}

function isStrong(word: Word): boolean {
  return word.role === 'term' && (word.quoted !== undefined || !isGeneric(word.term));
}

function isCondition(word: Word): boolean {
  return CONDITIONS.has(word.slot);
}

function keyOf(word: Word): string {
  return isCondition(word) ? `${word.slot}:${word.term}` : word.term;
}

function keysOf(words: Word[]): string[] {
  const keys = words.map(keyOf);
  return keys.length < 2 ? keys : [...new Set(keys)].sort();
}
