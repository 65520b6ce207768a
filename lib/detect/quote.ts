import { clausesOf, type Clause as TypedClause } from '../language/clauses.ts';
import { SOMETIMES } from '../language/markers.ts';
import { examples, phrases, regex } from '../language/patterns.ts';
import { type Sentence, sentencesOf } from '../language/sentences.ts';
import { type Support, supports } from '../rules/support.ts';
import { praisedChoice } from './corrections.ts';
import { detect } from './detect.ts';
import { impliesRule, weightOf } from './hints.ts';
import { isLimited, isReported, isUnderBan } from './own-instruction.ts';
import { isForeign, roughTranslation } from './translate.ts';

type Finding = {
  /** The evidence: the whole clause, as typed. */
  clause: string;
  /** `correction` when nothing in the user's words suggests that they were meant to last. */
  kind: 'stated' | 'correction';
  sometimes?: boolean;
};

export type QuoteCheck<P> = ({ ok: true; prompt: P } & Finding) | { ok: false; reason: string };

const REASONS = {
  short: 'The quote is too short to find a clause. Give a few of the words that the user typed.',
  absent: 'The user typed no such words in this project.',
  borrowed: 'Those words are in text that the user pasted or quoted, not in an instruction of their own.',
  question: 'Those words are in a question, not in an instruction.',
  limited: 'The user limited those words to the task in hand.',
  unrelated: 'Code cannot tell that the clause with those words means this rule.',
  reversed: 'The whole clause with those words seems to point the other way.',
};
type Fault = keyof typeof REASONS;

/** Whether the user did type the quote as their own instruction, and code only cannot tell that it means the rule. */
export function isDoubt(reason: string): boolean {
  return reason === REASONS.unrelated || reason === REASONS.reversed;
}

/** `banned` when words outside it forbid what it says: a heading "Never:", or a following "don't do that". */
type Clause = TypedClause & { banned: boolean };

/** In UTF-8 bytes, so that two Chinese characters count as much as a short English phrase. */
const MIN_QUOTE_BYTES = 5;
const BAN_OF_THAT = regex({
  name: 'ban on what was just said',
  pattern: /^(?:never|don't|do not|stop) do(?:ing)? (?:that|this|it)\b/,
  matches: ['never do that', "don't do this", 'do not do it', 'stop doing that'],
  rejects: ['never do deploys'],
});
const REMEMBER_THAT = phrases({
  name: 'remember that',
  pattern: '^ [please|ok|and] [,] remember (this|that|it) [please] $',
  matches: ['remember this', 'please remember that', 'ok, remember it', 'and remember that please'],
  rejects: ['remember that we use uv'],
});
const ONE_SPOT = phrases({
  name: 'one spot in the code',
  pattern: '(in|for|on) this (file|function|method|class|component|line|script|query)',
  matches: examples(`
    in this file | for this function | on this method | in this class | in this component | on this line
    in this script | for this query`),
  rejects: ['in this repo'],
});
const POINTS_AWAY = phrases({
  name: 'pointer to another sentence',
  pattern: '(this|that|these|it|following|above|below|again|rule|rules|remember|claude.md|agents.md); : $',
  matches: examples(`
    always do this | never do that | keep to these | always do it | the following holds | as above | as below
    never again | a new rule | my rules | please remember | update claude.md | update agents.md | from now on:`),
  rejects: ['never use npm'],
});
const LEAVES_OCCASION = regex({
  name: 'step whose occasion is left out',
  pattern: / (?:first|beforehand)[.!]*$/,
  matches: ['run the tests first', 'lint beforehand!'],
  rejects: ['fix the first test'],
});
/** What follows is the tool that was chosen, though it reads like a place. */
const WE_ARE_ON = regex({
  name: 'statement of the tool in use',
  pattern: /\b(?:we are|we['’]re|(?:repo|project) is) on /i,
  matches: ['we are on bun', "we're on uv", 'this repo is on pnpm', 'the project is on vite'],
  rejects: ['we are only testing'],
});
const PROSE_QUOTATION = /["“']_{12,}["”']/g;

/**
 * Checks an agent's claim that the user stated a rule. The quote only locates a clause in `prompts` (typed text, newest
 * first); the whole of that clause must then bear the rule out.
 */
export function checkQuote<P extends { text: string }>(quote: string, rule: string, prompts: P[]): QuoteCheck<P> {
  const wanted = lettersOf(quote);
  if (Buffer.byteLength(wanted) < MIN_QUOTE_BYTES) return { ok: false, reason: REASONS.short };
  let firstFault: Fault | undefined;
  for (const [at, prompt] of prompts.entries()) {
    if (!lettersOf(prompt.text).includes(wanted)) continue;
    const clauses = withBans(sentencesOf(prompt.text).flatMap(clausesOf));
    for (const located of locate(wanted, clauses)) {
      const outcome = evidenceFor(rule, located, clauses);
      if (typeof outcome !== 'string')
        return { ok: true, prompt, ...describe(outcome, prompt.text, prompts[at - 1]?.text) };
      // What the user said last stands: an older prompt cannot outvote it.
      if (outcome === 'reversed') return { ok: false, reason: REASONS.reversed };
      firstFault ??= outcome;
    }
  }
  return { ok: false, reason: REASONS[firstFault ?? 'absent'] };
}

/** Whether the quote is long enough, and is in the text whatever its case and punctuation. */
export function holdsQuote(text: string, quote: string): boolean {
  const wanted = lettersOf(quote);
  return Buffer.byteLength(wanted) >= MIN_QUOTE_BYTES && lettersOf(text).includes(wanted);
}

function lettersOf(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
}

function withBans(clauses: TypedClause[]): Clause[] {
  return clauses.map((clause, index) => {
    const isCondemned = clause.order.form === 'remark' && BAN_OF_THAT.test(clauses[index + 1]?.order.plain ?? '');
    return { ...clause, banned: isCondemned || (clause.start === 0 && isUnderBan(clause)) };
  });
}

/** For each place where the quote occurs, last first, the clauses that it touches. */
function locate(wanted: string, clauses: Clause[]): Clause[][] {
  let letters = '';
  const ranges = clauses.map((clause) => {
    const from = letters.length;
    letters += lettersOf(clause.typed.text);
    return { clause, from, to: letters.length };
  });
  const places: Clause[][] = [];
  for (let at = letters.indexOf(wanted); at >= 0; at = letters.indexOf(wanted, at + wanted.length)) {
    places.unshift(ranges.filter(({ from, to }) => from < at + wanted.length && to > at).map(({ clause }) => clause));
  }
  return places.slice(0, 10);
}

function evidenceFor(rule: string, located: Clause[], all: Clause[]): Clause[] | Fault {
  const usable = located.filter((clause) => !faultOf(clause));
  if (usable.length === 0) return located.map(faultOf)[0] ?? 'absent';
  const within = (sentences: (Sentence | undefined)[]): Clause[] =>
    all.filter((clause) => sentences.includes(clause.sentence) && !faultOf(clause));
  const own = usable.map(({ sentence }) => sentence);
  const sentence = within(own);
  const ofSentence = supportOf(sentence, rule);
  const ofClause = supportOf(usable, rule);
  if (ofClause === 'reversed' || ofSentence === 'reversed') return 'reversed';
  if (ofClause === 'yes') return usable;
  // A clause that is no complete order leans on its neighbours: "You pushed to main. Never do that again."
  if (usable.every(isComplete)) return 'unrelated';
  if (ofSentence === 'yes') return sentence;
  const previous = all[all.findIndex((clause) => clause.sentence === own[0]) - 1]?.sentence;
  const next = all[all.findLastIndex((clause) => clause.sentence === own.at(-1)) + 1]?.sentence;
  const widened = [within([previous, ...own]), within([...own, next])];
  return widened.find((clauses) => supportOf(clauses, rule) === 'yes') ?? 'unrelated';
}

function isComplete({ order }: Clause): boolean {
  return order.form === 'absolute' && !/\b(?:it|that|this|them)\b/.test(order.plain);
}

function faultOf(clause: Clause): Fault | undefined {
  const { sentence } = clause;
  if (sentence.pasted || isReported(clause)) return 'borrowed';
  if (sentence.question && !impliesRule(sentence)) return 'question';
  return isLimited(clause) ? 'limited' : undefined;
}

function supportOf(clauses: Clause[], rule: string): Support {
  const said = joined(clauses, ownWords).replace(WE_ARE_ON, 'we use ');
  if (!isForeign(said)) {
    const support = supports(said, rule);
    // "Run the tests first" leaves it to the agent to say before what.
    const isFirst = support === 'unrelated' && LEAVES_OCCASION.test(said.toLowerCase().trim());
    return isFirst ? supports(said, rule.replace(/ before [^,;]+$/i, ' first')) : support;
  }
  const translated = supports(roughTranslation(said, rule), isForeign(rule) ? roughTranslation(rule, said) : rule);
  return translated === 'unrelated' ? supports(said, rule) : translated;
}

/** A sentence in quotation marks is somebody else's, unless an order or a request to record it makes it the user's. */
function ownWords({ typed, order, condition, marker, sentence, banned }: Clause): string {
  if (BAN_OF_THAT.test(order.plain)) return '';
  if (banned) return ` never ${order.text.replace(/^you(?:'re| are| have| just)? /i, '')}`;
  if (marker === 'record' && order.form !== 'remark') return `, ${condition ? `${condition.text}, ` : ''}${order.text}`;
  if (marker || order.negative || order.form === 'absolute' || /\brules?\b|\.md\b/.test(sentence.plain))
    return typed.text;
  const quotations = [...typed.plain.matchAll(PROSE_QUOTATION)].map(({ 0: blank, index }) =>
    typed.text.slice(index, index + blank.length),
  );
  return quotations
    .filter((quoted) => quoted.includes(' '))
    .reduce((text, quoted) => text.replace(quoted, ''), typed.text);
}

/** A clause brings its own joint, unless it opens a sentence. */
function joined(clauses: Clause[], textOf: (clause: Clause) => string): string {
  const texts = clauses.map((clause, index) => (clause.start === 0 && index > 0 ? '. ' : '') + textOf(clause));
  return texts.join('').replace(/^[\s,;:(–—-]+/, '');
}

function describe(clauses: Clause[], prompt: string, nextPrompt = ''): Finding {
  const plain = clauses.map(({ typed }) => typed.plain).join(' ');
  const sometimes = SOMETIMES.test(plain);
  const isLasting =
    REMEMBER_THAT.test(nextPrompt.trim().toLowerCase()) || (!ONE_SPOT.test(plain) && soundsLasting(clauses, prompt));
  return {
    clause: joined(clauses, ({ typed }) => typed.text),
    kind: isLasting && !sometimes && !clauses.some(({ sentence }) => sentence.attributed) ? 'stated' : 'correction',
    ...(sometimes && { sometimes }),
  };
}

/** By their own sentence, or by another that announces them or points at them. Praise alone is no instruction. */
function soundsLasting(clauses: Clause[], prompt: string): boolean {
  const own = clauses.map(({ sentence }) => sentence);
  if (own.some((sentence) => weightOf(sentence) > 0 && !praisedChoice(sentence))) return true;
  const { verdict, clause = '', rules } = detect(prompt);
  // The agent, which heard the correction, has judged that it was meant to last.
  if (verdict === 'correction' && !own.some(praisedChoice)) return true;
  const detected = verdict === 'rule' ? rules.map((rule) => rule.clause) : verdict === 'maybe' ? [clause] : [];
  return detected.some(
    (words) => own.some(({ text }) => text.includes(words)) || POINTS_AWAY.test(words.toLowerCase()),
  );
}
