import { withoutAsides } from './asides.ts';
import { inImperative } from './imperative.ts';
import { examples, type Phrases, phrases } from './patterns.ts';
import type { Span } from './sentences.ts';
import { namesTool } from './tools.ts';
import { baseOf, isVerb } from './verbs.ts';

/** A clause put into the imperative where it has one, so that "you must never X" and "never X" read alike. */
export type Order = Span & {
  form:
    | 'absolute' // always or never, and a verb
    | 'plain' // "use x", "don't use x", "stop using x"
    | 'none of' // "no force pushes"
    | 'practice' // "we use x"
    | 'norm' // "x must never be committed"
    | 'remark';
  negative: boolean;
  verb: string;
  /** Put as "we should" or "let's", which is as often a plan for the product. */
  proposed: boolean;
  /** Says "you" or "me", so it is between the user and the agent. */
  personal: boolean;
};

const PERSONAL = phrases({
  name: 'between user and agent',
  pattern: '(you|your|yourself|me|my|myself)',
  matches: examples(`
    before you push | your branch | do it yourself | ask me | my files | i do it myself`),
  rejects: ['never push'],
});
const PROPOSED = phrases({
  name: 'proposal',
  pattern: "we (should|need|want|have|will); (let's|can we)",
  opens: true,
  matches: examples(`
    we should cache | we need a cache | we want tabs | we have to ship | we will see | let's cache | can we cache`),
  rejects: ['we use uv'],
});

const ADVERB = phrases({
  name: 'adverb of an order',
  pattern: '(always|{negation}|only)',
  opens: true,
  matches: ['always ask', 'never push', 'only use uv'],
  rejects: ['use uv'],
});
const ASIDE = phrases({
  name: 'word before the verb',
  pattern: '(just|please|ever|only|first|also); !(apply|reply|rely) *ly',
  opens: true,
  matches: examples(`
    just push | please push | ever push | only push | first ask | also ask | blindly push`),
  rejects: ['apply it', 'reply now', 'rely on it'],
});
/** After these, the first word was a noun: "test is red", "run never ends". */
const NOUN_FIRST = phrases({
  name: 'noun that looks like a verb',
  pattern: '* (you|we|i|is|are|was|has|never|always|still|fails|failed)',
  opens: true,
  matches: examples(`
    code you wrote | test we added | commit i made | test is red | log are long | build was slow | branch has moved
    run never ends | build always fails | test still fails | build fails | push failed`),
  rejects: ['run the tests'],
});
/** The "I" is left out: "don't see any tests". */
const CLIPPED_REPORT = phrases({
  name: 'report without its subject',
  pattern: "(don't|do not) (have|see|think)",
  opens: true,
  matches: ["don't have access", 'do not see it', "don't think so"],
  rejects: ["don't push"],
});
const CEASING = phrases({
  name: 'stop doing',
  pattern: '(stop|quit|avoid|no more) *ing',
  opens: true,
  matches: ['stop pushing', 'quit guessing', 'avoid mocking', 'no more guessing'],
  rejects: ['stop the server'],
});
const NONE_OF = phrases({
  name: 'none of',
  pattern:
    '(no|avoid) !($|,|idea|need|problem|worries|rush|luck|wait|thanks|change|matter|longer|one|way|i|it|that|this|the)',
  opens: true,
  matches: ['no force pushes', 'avoid mocks'],
  rejects: examples(`
    no | no, thanks | no idea | no need | no problem | no worries | no rush | no luck | no wait | no thanks
    no change | no matter | no longer | no one | no way | no i meant | no it fails | avoid that | avoid this
    no the other`),
});
const FINITE_VERB = phrases({
  name: 'verb of a report',
  pattern: '(is|are|was|were|has|have|shows|appears|found|got)',
  matches: examples(`
    no file is there | no tests are run | no log was kept | no rows were sent | no one has it | no jobs have run
    no icon shows | no error appears | no tests found | no mail got sent`),
  rejects: ['no force pushes'],
});
const PRACTISER = phrases({
  name: 'who has a practice',
  pattern: '(we|i); (this|our|the) ({project}|team)',
  opens: true,
  matches: examples(`
    we use uv | i use uv | this project uses | our repo uses | the codebase uses | our team uses | this monorepo uses`),
  rejects: ['the page uses'],
});
const HABIT = phrases({
  name: 'adverb of a practice',
  pattern: "(always|only|don't ever|{negation}|doesn't)",
  opens: true,
  matches: ['always use', 'only use', 'never use', "don't ever use", "doesn't use"],
  rejects: ['used'],
});
/** What befalls people, rather than what they choose to do: "we always get a conflict". */
const BEFALLS = phrases({
  name: 'what befalls people',
  pattern: '(get|see|have|find|end|look|think|forget); run (out|into)',
  opens: true,
  matches: examples(`
    get a conflict | see errors | have trouble | find bugs | end up here | look there | think so | forget it
    run out of memory | run into this`),
  rejects: ['run the tests'],
});
const OBLIGATION = phrases({
  name: 'obligation',
  pattern: `
    (should|must|shall|shouldn't|mustn't|can never|is never to|are never to); <!(*n't|doesnt|dont|not) (need|needs|has|have) to
    (is|are) [strictly] (off limits|off-limits|banned|forbidden|prohibited|not allowed)
    (is|are) never (ok|okay|allowed|acceptable)`,
  matches: examples(`
    tests should pass | ci must pass | it shall pass | it shouldn't fail | it mustn't fail | it can never fail
    main is never to move | tags are never to move | tests need to pass | ci needs to pass | it has to pass
    they have to pass | main is strictly off limits | tags are off-limits | npm is banned | mocks are forbidden
    sudo is prohibited | any is not allowed | npm is never ok | mocks are never okay | sudo is never allowed
    it is never acceptable`),
  rejects: ["it doesn't need to", 'it doesnt have to', 'they dont need to', 'it does not have to'],
});
const SUBORDINATE = phrases({
  name: 'subject with a clause in it',
  pattern: '<!(^) (that|if|when|which|what|you|we|i|it|sure)',
  matches: examples(`
    note that it | see if tests | ask when tests | code which | see what tests | then you | so we | and i | so it
    be sure tests`),
  rejects: ['it', 'commit messages'],
});
const SUBJECT_CHARS = 80;
const NEGATIVE = phrases({
  name: 'negative opening',
  pattern: "({negation}|doesn't); (leave|keep) … (out|off|alone)",
  opens: true,
  matches: ['never push', "doesn't use", 'leave it out', 'keep logs off', 'leave main alone'],
  rejects: ['keep it short'],
});

export function orderOf(typed: Span): Order {
  const span = inImperative(withoutAsides(typed));
  const voice = { proposed: PROPOSED.opening(typed.plain) > 0, personal: PERSONAL.test(typed.plain) };
  return { ...span, ...voice, negative: false, verb: '', ...formOf(span.plain) };
}

function formOf(plain: string): Pick<Order, 'form'> & Partial<Order> {
  const ceased = plain.slice(0, CEASING.opening(plain)).split(' ').at(-1);
  if (ceased) return { form: 'plain', negative: true, verb: baseOf(ceased) ?? ceased };
  if (NONE_OF.opening(plain) && !FINITE_VERB.test(plain.slice(0, 40))) return { form: 'none of', negative: true };

  const [adverb, rest] = take(ADVERB, plain);
  if (!adverb && isNorm(plain)) return { form: 'norm' };
  if (CLIPPED_REPORT.opening(plain)) return { form: 'remark' };
  const verb = firstWord(take(ASIDE, rest)[1]);
  // A command can stand for the verb: "never kubectl apply".
  if (adverb ? isVerb(verb) || verb === '`' || namesTool(verb) : isVerb(verb) && !NOUN_FIRST.opening(plain)) {
    const isAbsolute = adverb === 'always' || adverb === 'never';
    return { form: isAbsolute ? 'absolute' : 'plain', negative: NEGATIVE.opening(plain) > 0, verb };
  }
  return practiceIn(plain) ?? { form: 'remark' };
}

function practiceIn(plain: string): Pick<Order, 'form' | 'negative' | 'verb'> | undefined {
  const [subject, predicate] = take(PRACTISER, plain);
  const [habit, rest] = take(HABIT, predicate);
  const verb = firstWord(rest).replace(/(?<!s)s$/, '');
  const isPractice = subject && isVerb(verb) && (habit || verb === 'use' || verb === 'prefer');
  return isPractice && !BEFALLS.opening(rest)
    ? { form: 'practice', negative: NEGATIVE.opening(habit) > 0, verb }
    : undefined;
}

/** A plain subject, and what it must do. */
function isNorm(plain: string): boolean {
  const end = OBLIGATION.find(plain)?.start ?? 0;
  return end > 0 && end <= SUBJECT_CHARS && !SUBORDINATE.test(plain.slice(0, end));
}

/** The phrase that opens the text, if any, and what follows it. */
function take(table: Phrases, plain: string): [opening: string, rest: string] {
  const length = table.opening(plain);
  return [plain.slice(0, length), plain.slice(length).trimStart()];
}

function firstWord(plain: string): string {
  return /^(?:[\w-]+|`)/.exec(plain)?.[0] ?? '';
}
