import { wordsIn } from '../../language/lexicon.ts';
import { regex } from '../../language/patterns.ts';
import { isGeneric, isTool } from './knowledge.ts';
import type { Role, Token } from './tokens.ts';

type Around = { previous?: Token; next?: Token; verb?: string };

const HOLDS = new Set(['keep', 'keeping', 'leave', 'leaving']);
const REPLACES = new Set(['replace', 'replacing', 'swap']);
const MOVES = new Set(['switch', 'migrate']);
const KEYWORDS = new Set('as for while do if unless until with where in using except'.split(' '));
const CONSTRUCT = regex({
  name: 'noun after a keyword',
  pattern: /^(?:loop|statement|clause|block|keyword|operator|cast|assertion)s?$/,
  matches: ['loops', 'statement', 'clause', 'blocks', 'keyword', 'operator', 'casts', 'assertions'],
  rejects: ['tests', 'blocking'],
});
const NAMES_TYPE = regex({
  name: 'noun after any or let',
  pattern: /^(?:type|cast|keyword)/,
  matches: ['types', 'casts', 'keyword'],
  rejects: ['comments'],
});
const ENDS_OBJECT = new Set<Role>(['place', 'not', 'forbidden', 'when', 'unless', 'or', 'and']);
const OPENS_SENTENCE = new Set<Role>([
  'filler',
  'never',
  'no',
  'not',
  'always',
  'use',
  'prefer',
  'run',
  'add',
  'only',
  'reason',
]);

const isTerm = (token?: Token): boolean => token?.role === 'term';
const isGerund = (token?: Token): boolean => token?.word.endsWith('ing') ?? false;
const endsClause = (token?: Token): boolean => !token || token.role === 'pause' || token.role === 'stop';
const standsAlone = ({ previous, next }: Around): boolean => endsClause(previous) && endsClause(next);
const interjection = (around: Around): Role => (standsAlone(around) ? 'filler' : 'term');
/** "Stop adding comments", but not "stop the server". */
const ceasing = (around: Around): Role => (isGerund(around.next) ? 'never' : interjection(around));
/** "Never use any in tests" is about the type; "never add any comments" is not. */
const keyword = ({ previous, next }: Around): Role => {
  const isObject = endsClause(next) || ENDS_OBJECT.has(next?.role ?? 'stop');
  const isNamed = NAMES_TYPE.test(next?.word ?? '') || previous?.word === 'as';
  return isObject || isNamed ? 'term' : 'filler';
};
/** "No use pnpm" and "no that is wrong" answer the agent. Anything else after "no" is forbidden. */
const isRetort = ({ next }: Around): boolean => {
  if (!next || endsClause(next)) return true;
  return OPENS_SENTENCE.has(next.role) && !isGerund(next) && !['a', 'any', 'let'].includes(next.word);
};
/** "Plan A" and "module I" are names. */
const letter = ({ next }: Around): Role | undefined =>
  endsClause(next) || next?.role === 'place' ? 'term' : undefined;
/** "git add" and "uv run" are commands. */
const subcommand = ({ previous }: Around): Role | undefined =>
  previous && (previous.term === 'git' || isTool(previous.term)) ? 'term' : undefined;
/** Whose it is matters when the thing has no name of its own: "my files", "your changes". */
const owner = ({ next }: Around): Role => (next && (isGeneric(next.term) || next.term === 'edit') ? 'term' : 'filler');

/** "Never use npm dude", but not "read the man page" or "never run man". */
const address = ({ previous, next }: Around): Role | undefined =>
  (endsClause(next) && previous?.role !== 'place' && previous?.role !== 'run') ||
  (endsClause(previous) && !isTerm(next))
    ? 'filler'
    : undefined;

/** Words whose role depends on their neighbours. `verb` is the last of the verbs above in the same clause. */
const SENSES: Record<string, (around: Around) => Role | undefined> = {
  ...Object.fromEntries(wordsIn('address').map((word) => [word, address])),
  no: (around) => (isRetort(around) ? 'filler' : 'never'),
  a: letter,
  i: letter,
  add: subcommand,
  run: subcommand,
  zero: ({ previous, next }) => (endsClause(previous) && isTerm(next) ? 'never' : 'term'),
  stop: ceasing,
  quit: ceasing,
  wrong: interjection,
  wait: interjection,
  important: interjection,
  note: interjection,
  rule: interjection,
  any: keyword,
  let: keyword,
  keep: ({ next }) => (isGerund(next) ? 'filler' : 'use'),
  over: ({ previous, verb }) => ((verb === 'prefer' || verb === 'use') && isTerm(previous) ? 'not' : 'term'),
  out: ({ verb }) => (HOLDS.has(verb ?? '') ? 'forbidden' : 'term'),
  alone: ({ verb }) => (HOLDS.has(verb ?? '') ? 'forbidden' : 'term'),
  from: ({ verb }) => (verb === 'omit' ? 'place' : 'term'),
  once: ({ next }) => (endsClause(next) ? 'term' : undefined),
  to: ({ previous, verb }) => (verb === 'prefer' && isTerm(previous) ? 'not' : undefined),
  my: owner,
  your: owner,
};

/** Settles the role of each ambiguous word, and spells out the idioms that span a clause. */
export function withSenses(tokens: Token[]): Token[] {
  const settled: Token[] = [];
  let verb: string | undefined;
  for (const [index, token] of tokens.entries()) {
    const around = { previous: tokens[index - 1], next: tokens[index + 1], verb };
    const sense = token.role === 'pause' || token.role === 'stop' || token.quoted ? undefined : senseOf(token, around);
    if (endsClause(token)) verb = undefined;
    else if (token.role === 'prefer' || token.role === 'use') verb = token.role;
    else if (HOLDS.has(token.word) || token.word === 'omit') verb = token.word;
    if (token.word === 'alone' && sense === 'forbidden') settled.push(...leftAlone(settled));
    settled.push(sense ? { ...token, role: sense } : token);
  }
  return withReplacement(settled);
}

function senseOf({ role, word }: Token, around: Around): Role | undefined {
  const { previous, next } = around;
  // Many keywords and libraries are small English words: "the run script", "while loops", "use got, not axios".
  if (previous?.word === 'the' && previous.role === 'filler') return 'term';
  if (KEYWORDS.has(word) && CONSTRUCT.test(next?.word ?? '')) return 'term';
  const isObject = (previous?.role === 'use' || previous?.role === 'not') && (endsClause(next) || next?.role === 'not');
  if (isObject && role !== 'forbidden') return 'term';
  return Object.hasOwn(SENSES, word) ? SENSES[word]?.(around) : undefined;
}

/** "Leave vendor alone" forbids editing it. */
function leftAlone(settled: Token[]): Token[] {
  const verb = settled.findLastIndex((token) => HOLDS.has(token.word));
  return [{ role: 'term', word: 'edit', term: 'edit' }, ...settled.splice(verb).slice(1)];
}

/** "Replace npm with pnpm" and "switch from npm to pnpm" are "not npm, use pnpm". */
function withReplacement(tokens: Token[]): Token[] {
  const start = tokens.findIndex((token) => token.role !== 'filler' && token.role !== 'always');
  const verb = tokens[start]?.word ?? '';
  const moves = MOVES.has(verb) && tokens[start + 1]?.word === 'from';
  const pivot = tokens.findIndex((token, index) => index > start && token.word === (moves ? 'to' : 'with'));
  if (!(moves || REPLACES.has(verb)) || pivot < 0) return tokens;
  const grammar = (role: Role): Token => ({ role, word: role, term: role });
  const old = tokens.slice(start + (moves ? 2 : 1), pivot);
  return [grammar('not'), ...old, grammar('pause'), grammar('use'), ...tokens.slice(pivot + 1)];
}
