import { stem } from '../../language/stem.ts';
import { impliedBy, isTool, remediesFor } from './knowledge.ts';
import type { Slot, Statement, Word } from './statements.ts';

const ASK = 'ask';
const MESSAGE = stem('message');

/** Rewrites statements so that different wordings of one rule come out alike. */
export function inNormalForm(statements: Statement[]): Statement[] {
  return withSharedPlace(withoutRemedy(statements).map(withoutImplied).map(withConsent).map(withPrecondition));
}

/** "pnpm as the package manager" is "pnpm". What follows a tool is its argument, and stays: "npm install". */
function withoutImplied(statement: Statement): Statement {
  const implied = new Set(statement.words.flatMap(({ term }) => impliedBy(term)));
  if (statement.words.some(({ slot, term }) => slot === 'before' || slot === 'without' || term === ASK))
    implied.add('first');
  // What is "in commits" is in their messages, but "short commits" are not "short commit messages".
  if (statement.words.some(({ slot, term }) => slot === 'place' && term === 'commit')) implied.add(MESSAGE);
  const words = statement.words.filter((word, index) => {
    const previous = statement.words[index - 1];
    const isArgument = previous?.slot === word.slot && isTool(previous.term);
    return !implied.has(word.term) || isArgument || (word.quoted !== undefined && word.term !== 'git');
  });
  return { ...statement, words };
}

/** "Never commit to main, use a branch" says no more than its first half. */
function withoutRemedy(statements: Statement[]): Statement[] {
  const banned = statements.flatMap(({ ban, words }) => (ban ? words : []));
  const remedies = new Set(banned.flatMap(({ term }) => remediesFor(term)));
  const isRemedy = ({ ban, words }: Statement): boolean =>
    !ban && remedies.size > 0 && words.every(({ role, term }) => role !== 'term' || remedies.has(term));
  return statements.filter((statement) => !isRemedy(statement));
}

/**
 * "Ask before you push", "only push when I ask" and "never push without permission" all become "never push unless
 * ask". Their opposites, "push without asking" and "don't ask before pushing", become "push unless ask".
 */
function withConsent(statement: Statement): Statement {
  const { words, ban, only } = statement;
  const ask = words.find((word) => word.term === ASK);
  if (!ask || words.some((word) => word !== ask && word.slot === ask.slot && word.role === 'term')) return statement;
  const consent = { ...ask, slot: 'unless' as const };
  const rest = words.filter((word) => word.slot !== ask.slot);
  if (ask.slot === 'head') {
    const asksFirst = rest.some((word) => word.slot === 'before');
    return asksFirst ? { ...statement, ban: !ban, words: [...moved(rest, { before: 'head' }), consent] } : statement;
  }
  if (only && !ban) return { ...statement, ban: true, only: false, words: [...rest, consent] };
  const isNeeded = ask.slot === 'without' || (ban && ask.slot === 'before');
  return isNeeded ? { ...statement, words: [...rest, consent] } : statement;
}

/** "Never commit without running the tests" is "run the tests before commit". */
function withPrecondition(statement: Statement): Statement {
  if (!statement.ban || !statement.words.some((word) => word.slot === 'without')) return statement;
  const words = moved(statement.words, { without: 'head', head: 'before', place: 'before' });
  return { ...statement, ban: false, words };
}

/** In "use jq, not grep, on JSON" the place belongs to the choice as a whole, wherever it stands. */
function withSharedPlace(statements: Statement[]): Statement[] {
  const wanted = statements.find((statement) => !statement.ban);
  const rejected = statements.find((statement) => statement.ban && statement.choice);
  const isPlace = (word: Word): boolean => word.slot === 'place' || word.slot === 'when';
  if (statements.length !== 2 || !wanted || !rejected || wanted.words.some(isPlace)) return statements;
  if (!rejected.words.some((word) => word.slot === 'head')) return statements;
  const places = rejected.words.filter(isPlace).map((word) => ({ ...word, phrase: -1 }));
  return [
    { ...wanted, words: [...wanted.words, ...places] },
    { ...rejected, words: rejected.words.filter((word) => !isPlace(word)) },
  ];
}

function moved(words: Word[], slots: Partial<Record<Slot, Slot>>): Word[] {
  return words.map((word) => ({ ...word, slot: slots[word.slot] ?? word.slot }));
}
