import { draftGuard } from '../guards/compile/draft.ts';
import { hasStrayWords, withoutAsides } from '../language/asides.ts';
import type { Clause } from '../language/clauses.ts';
import { LASTING } from '../language/markers.ts';
import { phrases } from '../language/patterns.ts';
import { join, type Sentence, slice, withoutStop } from '../language/sentences.ts';
import { namesTool } from '../language/tools.ts';
import { isOwnInstruction } from './voice.ts';
import { accountsForAll, isFullyRead } from './whole.ts';
import { asSentence } from './wording.ts';

const FOR_GOOD = phrases(`
  (never|always|ever|banned|forbidden|no exceptions|under no circumstances); off limits; , permanently $; not allowed (here|in)
  (every|each|any) (commit|push|pr|pull request); no (pr|prs|commit|commits|push|pushes) without
  ^ [please] (don't|do not) use ~ (anymore|any more)`);
/** "You never run the tests" complains, and "I never use npm" or "CI never runs it" reports. */
const NARRATION = phrases(`
  (you|i|it|they|he|she) [*ly] (never|always) !(want); (never|always) (*ed|*s|*ing|ran|got|saw|seen|been|was) !(commit*|push*|edit*|touch*|to)
  (was|were|had) (never|always)`);
const POINTS_ELSEWHERE = phrases('(it|that|there|them); first $');
const MAX_CHARS = 160;

/**
 * A rule in a wording that no ground knows, recognised because it says "for good" and the guard compiler understands
 * every word of it. Its text is the least that compiles: the clause, or the clause with what its pronoun stands for.
 */
export function enforceableRule(
  clauses: Clause[],
  all: Clause[],
  previous: Sentence | undefined,
): { clause: Clause; text: string } | undefined {
  const clause = clauses.find(({ marker, typed }) => marker || FOR_GOOD.test(typed.plain) || LASTING.test(typed.plain));
  const [first] = all;
  if (!clause || !first || NARRATION.test(clause.typed.plain) || !clauses.every(isOwnInstruction)) return undefined;
  const sentence = withoutStop(clause.sentence);
  const startOf = ({ condition, start, orderStart }: Clause): number => (condition ? start : orderStart);
  const own = slice(sentence, startOf(clause), clause.start + clause.typed.plain.length);
  const whole = slice(sentence, startOf(first));
  if (!all.every(isFullyRead)) return undefined;
  const candidates = [
    ...(accountsForAll([clause], all) ? [own] : []),
    whole,
    ...(previous && leansOnContext(clause) ? [join(previous, ' ', whole)] : []),
  ];
  const compiled = candidates
    .map(withoutAsides)
    .find((span) => span.text.length <= MAX_CHARS && !hasStrayWords(span) && draftGuard(span.text));
  return compiled && { clause, text: asSentence(compiled.text.replace(/^[ ,;]+/, '')) };
}

/** In "always use terragrunt, don't call terraform" and "use the logger, print is never allowed", the ban comes second. */
export function needsWholeSentence(clauses: Clause[]): boolean {
  const [first, ...later] = clauses;
  if (clauses.some(leansOnContext) || later.some(({ typed }) => FOR_GOOD.test(typed.plain))) return true;
  return first !== undefined && later.length > 0 && draftGuard(first.sentence.text)?.instead !== undefined;
}

/** "Never commit on it" and "always vitest" say too little to be enforced without the words around them. */
function leansOnContext({ order }: Clause): boolean {
  return POINTS_ELSEWHERE.test(order.plain) || namesTool(order.verb);
}
