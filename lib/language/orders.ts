import { withoutAsides } from './asides.ts';
import { type Phrases, phrases } from './patterns.ts';
import { join, type Span, slice } from './sentences.ts';
import { namesRivals, namesTool } from './tools.ts';
import { ATTRIBUTION, baseOf, isVerb } from './topics.ts';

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

/** Ways to address the agent, and the imperative that each stands for. Applied in order. */
const ADDRESSES: [Phrases, string][] = [
  [phrases("(i|i'd|i would) (want|need|expect|like|prefer) (you to|that you|if you); (let's|can we)"), ''],
  [phrases("(i'd|i would) rather you; my preference is [that you|to]"), ''],
  [phrases("(it's|it is) [very|really] (important|critical|essential) (that you|that we|to); make it a habit to"), ''],
  [phrases("(i want|i'd like|i would like) to avoid"), 'avoid'],
  [phrases("(we're|we are) using"), 'we use'],
  [phrases('(claude code|claude|cursor ai|cursor|codex) (should|must)'), 'you should'],
  [phrases('i always want you to'), 'always'],
  [phrases("i (never|don't ever|do not ever) want (you to|to see you)"), 'never'],
  [phrases("i (don't|do not) want you [to] !(as)"), "don't"],
  [phrases("i (never|don't|do not) [ever] want [to see] [any] !(to)"), 'no'],
  [phrases('(you|we) (can|may) never; under no circumstances [,] [should you|are you to]'), 'never'],
  [phrases("(you are not|you're not|you aren't|you are never|you're never) [allowed|permitted|supposed] to"), 'never'],
  [phrases("(you|we) (shouldn't|should not|mustn't|must not|may not); not to; to not"), "don't"],
  [phrases('(you|we) (should|must|shall|need to|have to|want to|are to|are supposed to)'), ''],
  [phrases('you will never'), 'never'],
  [phrases('(make sure|be sure|ensure|remember) [that] (to|you|we)'), ''],
  [phrases("(don't|do not) forget to"), ''],
  [phrases('always [,] always always; always [,] always'), 'always'],
  [phrases("(don't|do not) [you] [,] ever; never [,] ever [ever]"), 'never'],
  [phrases('only ever'), 'only'],
  [phrases('dont'), "don't"],
];
/** Whoever asks for one commit without the agent's signature wants them all that way. */
const COMMIT_WITHOUT = phrases(`
  [always] (commit|git commit|push|create|open|make|amend|write) … (without|w/o|with no) [adding|including] [any]
  (skip|omit|exclude|leave out|leave off)`);
const MENTIONING = ' mentioning';
const PERSONAL = phrases('(you|your|yourself|me|my|myself)');
const PROPOSED = phrases("we (should|need|want|have|will); (let's|can we)");

const ADVERB = phrases("(always|never|don't|do not|only)");
const ASIDE = phrases('(just|please|ever|only|first|also); !(apply|reply|rely) *ly');
/** After these, the first word was a noun: "test is red", "run never ends". */
const NOUN_FIRST = phrases('* (you|we|i|is|are|was|has|never|always|still|fails|failed)');
/** The "I" is left out: "don't see any tests". */
const CLIPPED_REPORT = phrases("(don't|do not) (have|see|think)");
const CEASING = phrases('(stop|quit|avoid|no more) *ing');
const NONE_OF = phrases(
  '(no|avoid) !($|,|idea|need|problem|worries|rush|luck|wait|thanks|change|matter|longer|one|way|i|it|that|this|the)',
);
const FINITE_VERB = phrases('(is|are|was|were|has|have|shows|appears|found|got)');
const PRACTISER = phrases('(we|i); (this|our|the) (project|repo|codebase|team|monorepo)');
const HABIT = phrases("(always|only|never|don't ever|don't|do not|doesn't)");
/** What befalls people, rather than what they choose to do: "we always get a conflict". */
const BEFALLS = phrases('(get|see|have|find|end|look|think|forget); run (out|into)');
const OBLIGATION = phrases(`
  (should|must|shall|shouldn't|mustn't|can never|is never to|are never to); <!(*n't|doesnt|dont|not) (need|needs|has|have) to
  (is|are) [strictly] (off limits|off-limits|banned|forbidden|prohibited|not allowed)
  (is|are) never (ok|okay|allowed|acceptable)`);
const SUBORDINATE = phrases('<!(^) (that|if|when|which|what|you|we|i|it|sure)');
const SUBJECT_CHARS = 80;
const NEGATIVE = phrases("(never|don't|do not|doesn't); (leave|keep) … (out|off|alone)");
const BARE_CHOICE = /^(?:it'?s )?(\S+),? (?:not|never|instead of) (\S+)$/;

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

function inImperative(typed: Span): Span {
  let span = typed;
  for (const [address, imperative] of ADDRESSES) {
    const length = address.opening(span.plain);
    if (length && span.plain[length] === ' ') span = join(imperative, slice(span, imperative ? length : length + 1));
  }
  const without = COMMIT_WITHOUT.opening(span.plain);
  if (without && ATTRIBUTION.test(span.text.slice(0, without + 45).toLowerCase())) {
    const mention = span.plain.startsWith(MENTIONING, without) ? MENTIONING.length : 0;
    return join(`never commit with${mention ? ' any mention of' : ''}`, slice(span, without + mention));
  }
  if (span !== typed) {
    // "You should not be editing" is by now "don't be editing".
    const [progressive, adverb = '', gerund = ''] = /^(\S+ )?be (\w+ing)\b/.exec(span.plain) ?? [];
    const verb = baseOf(gerund);
    if (progressive && verb) return join(adverb + verb, slice(span, progressive.length));
  }
  const [, chosen = '', rejected = ''] = BARE_CHOICE.exec(span.plain) ?? [];
  return chosen && namesRivals(chosen, rejected) ? join('use ', slice(span, span.plain.indexOf(chosen))) : span;
}
