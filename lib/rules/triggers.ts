import { FILE_TYPES } from '../language/file-types.ts';
import { isGeneric, isTool } from './meaning/knowledge.ts';
import { statementsOf, type Word } from './meaning/statements.ts';
import { isName, termsIn } from './meaning/tokens.ts';

const MOST = 6;
const COMMONPLACE = new Set(
  `a about along any as ask both by edit from get go make more not one other out over own same than thing things together
  up whether work yet yourself`.split(/\s+/),
);

/** Kinds of work rare enough that their name alone shows a prompt to be about the rule. */
const ACTIVITIES = byTerm({
  commit: ['commit'],
  'co-author': ['commit'],
  push: ['push'],
  'default-export': ['default export'],
  'named-export': ['named export'],
  pr: ['pr', 'pull request'],
  rebase: ['rebase'],
  merge: ['merge'],
  release: ['release'],
  publish: ['publish'],
  deploy: ['deploy'],
  migration: ['migration'],
  changelog: ['changelog'],
  changeset: ['changeset'],
  readme: ['readme'],
  dependency: ['dependency'],
  mock: ['mock'],
  subagent: ['subagent'],
});

const FILES = byTerm(
  Object.fromEntries(
    FILE_TYPES.flatMap(({ words = [], extensions }) =>
      words.map((word) => [word, extensions.map((extension) => `*.${extension}`)]),
    ),
  ),
);

/**
 * Words and globs that show a prompt or file to be about this rule. An ordinary word is never a trigger alone: it is
 * paired with its neighbour (if it has one), and a pair matches only when both are there.
 */
export function triggersOf(rule: string): string[] {
  const statements = statementsOf(rule).map(({ words }) => words.filter(isTelling));
  const words = statements.flat();
  const found = [
    ...words.filter(isDistinctive).map(patternOf),
    ...rowsFor(ACTIVITIES, words),
    ...rowsFor(FILES, words),
  ];
  const isOrdinary = (word: Word): boolean => !isDistinctive(word) && !ACTIVITIES.has(word.term);
  const ordinary = statements.map((statement) => statement.filter(isOrdinary).map(({ word }) => word));
  const patterns = [...found, ...ordinary.flatMap(pairsOf)];
  return [...new Set(patterns.length > 0 ? patterns : ordinary.flat())].slice(0, MOST);
}

function isTelling({ role, term, word }: Word): boolean {
  return role === 'term' && !isGeneric(term) && !COMMONPLACE.has(word) && /[a-z\u00c0-\uffff]/.test(word);
}

function isDistinctive({ term, word, mixedCase }: Word): boolean {
  return word.length > 1 && (isTool(term) || (isName(term) && !/^\d/.test(term)) || mixedCase === true);
}

function patternOf({ word, term }: Word): string {
  const isFolder = /[/\\]\*{0,2}$/.test(word) || (term.includes('/') && !/[.*@]/.test(term));
  return isFolder ? `${term}/**` : isName(term) ? term : word;
}

function rowsFor(table: Map<string, string[]>, words: Word[]): string[] {
  return words.flatMap(({ term }) => table.get(term) ?? []);
}

function byTerm(table: Record<string, string[]>): Map<string, string[]> {
  return new Map(Object.entries(table).map(([name, patterns]) => [termsIn(name).join(), patterns]));
}

function pairsOf(words: string[]): string[] {
  return words.slice(1).flatMap((word, index) => (words[index] === word ? [] : `${words[index]} ${word}`));
}
