import { draftGuards } from '../guards/compile/draft.ts';
import { hasStrayWords, withoutAsides } from '../language/asides.ts';
import type { Clause } from '../language/clauses.ts';
import { LASTING } from '../language/markers.ts';
import { examples, phrases } from '../language/patterns.ts';
import { join, type Sentence, slice, withoutStop } from '../language/sentences.ts';
import { namesTool } from '../language/tools.ts';
import { accountsForAll, isFullyRead, runsOnIntoJob } from './completeness.ts';
import { isOwnInstruction } from './own-instruction.ts';
import { asSentence } from './wording.ts';

const FOR_GOOD = phrases({
  name: 'for good',
  pattern: `
    (never|always|ever|banned|forbidden|no exceptions|under no circumstances); off limits; , permanently $; not allowed (here|in)
    (every|each|any) (commit|push|pr|pull request); no (pr|prs|commit|commits|push|pushes) without
    ^ [please] (don't|do not) use ~ (anymore|any more)`,
  matches: examples(`
    npm, never | always uv | no npm ever | npm is banned | sudo is forbidden | uv, no exceptions
    under no circumstances | prod is off limits | drop npm, permanently | npm is not allowed here
    sudo is not allowed in ci | lint every commit | test each push | link any pr | review every pull request
    no pr without tests | no prs without tests | no commit without lint | no commits without lint
    no push without tests | no pushes without tests | please don't use npm anymore | do not use pip any more`),
  rejects: ["don't use npm"],
});
/** "You never run the tests" complains, and "I never use npm" or "CI never runs it" reports. */
const NARRATION = phrases({
  name: 'narration',
  pattern: `
    (you|i|it|they|he|she) [*ly] (never|always) !(want); (never|always) (*ed|*s|*ing|ran|got|saw|seen|been|was) !(to)
    (was|were|had) (never|always)`,
  matches: examples(`
    you never run the tests | i never use npm | it always fails | they never lint | he never tests
    she always squashes | ci never runs it | ci never ran | ci never got it | sam never saw it | never seen it
    never been run | ci never was green | ci was never green | tests were always slow | ci had never failed`),
  rejects: ['i never want npm', 'never run npm', 'agents are never allowed to push'],
});
const POINTS_ELSEWHERE = phrases({
  name: 'object named elsewhere',
  pattern: '(it|that|there|them); first $',
  matches: ['never commit on it', 'never run that', 'never push there', 'never edit them', 'always lint first'],
  rejects: ['never push to main'],
});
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
    .find(
      (span) =>
        span.text.length <= MAX_CHARS &&
        !hasStrayWords(span) &&
        !runsOnIntoJob(span) &&
        draftGuards(span.text).length > 0,
    );
  return compiled && { clause, text: asSentence(compiled.text.replace(/^[ ,;]+/, '')) };
}

/** In "always use terragrunt, don't call terraform" and "use the logger, print is never allowed", the ban comes second. */
export function needsWholeSentence(clauses: Clause[]): boolean {
  const [first, ...later] = clauses;
  if (clauses.some(leansOnContext) || later.some(({ typed }) => FOR_GOOD.test(typed.plain))) return true;
  return first !== undefined && later.length > 0 && draftGuards(first.sentence.text).some(({ instead }) => instead);
}

/** "Never commit on it" and "always vitest" say too little to be enforced without the words around them. */
function leansOnContext({ order }: Clause): boolean {
  return POINTS_ELSEWHERE.test(order.plain) || namesTool(order.verb);
}
