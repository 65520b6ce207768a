import { INSTRUCTION_FILE, LASTING, TASK_LIMIT, THIS_PROJECT } from '../language/markers.ts';
import { examples, phrases } from '../language/patterns.ts';
import { type Sentence, slice } from '../language/sentences.ts';
import { ATTRIBUTION, HAZARD, topicOf } from '../language/topics.ts';
import { REBUKE } from './corrections.ts';
import { hasForeignChoice, hasForeignCue, spacedWords } from './cues.ts';
import {
  BAN,
  CHOICE,
  COMPLAINT,
  DEMAND,
  DUTY,
  EVERY_CASE,
  EXCLUSION,
  HABIT,
  HOUSE_FACT,
  KEYWORD,
  LATER,
  MANNER,
  NAMES_MEANS,
  NAMES_PROJECT_TOOL,
  NORM,
  PLACE,
  PRACTICE,
  PRAISE,
  RECORD_REQUEST,
  type Sign,
  TASTE,
  TOLD_TO,
} from './signs.ts';

/** A sentence with this much weight is worth a nudge. */
export const NUDGE_WEIGHT = 3;
const STRONG = 4;

const FOREIGN_CHOICE: Sign = { test: (plain) => hasForeignChoice(spacedWords(plain)) };

/** Each of these says what the rule is. The stronger signs may only announce one, or complain that it was broken. */
const RULE_CONTENT: Sign[] = [BAN, TASTE, CHOICE, PRACTICE, HOUSE_FACT, NAMES_PROJECT_TOOL, EVERY_CASE, PLACE, MANNER];

/** Signs of a rule, by weight. At 3 one is enough unless it is about the product; below, it needs support. */
const HINTS: [weight: number, signs: Sign[]][] = [
  [STRONG, [LASTING, DEMAND, RECORD_REQUEST, INSTRUCTION_FILE, COMPLAINT, ATTRIBUTION]],
  [3, RULE_CONTENT],
  [2, [LATER, PRAISE, NORM, EXCLUSION, TOLD_TO, NAMES_MEANS, HABIT, FOREIGN_CHOICE]],
  [1, [DUTY, KEYWORD, THIS_PROJECT, HAZARD, REBUKE]],
];
const TOPIC_WEIGHTS = { work: 1, unknown: 0, product: -1 };
const LIMIT_WEIGHT = -2;
const QUESTION_WEIGHT = -1;

const ASKS_OPINION = phrases({
  name: 'request for an opinion',
  pattern: 'should (we|i); is it (better|ok|worth|a good); what (if|do you); do you think',
  matches: examples(`
    should we squash | should i rebase | is it better to squash | is it ok to push | is it worth it
    is it a good idea | what if we squash | what do you prefer | do you think so`),
  rejects: ['can you squash'],
});
/** The second kind states before it asks: "I don't want mocks, why are they here?" */
const ASKS_FOR = phrases({
  name: 'request in a question',
  pattern: '(can|could|would|will) (you|we); (please|make sure); ^ [i] {negation}',
  matches: examples(`
    can you lint? | could we squash? | would you ask? | will you ask? | lint first please? | make sure it builds?
    i don't want mocks, why these? | i never squash, why now? | don't push, ok?`),
  rejects: ['is it red?'],
});

/** How much a sentence looks like a lasting rule. */
export function weightOf(sentence: Sentence): number {
  const { text, plain } = slice(sentence, /^#+ ?/.exec(sentence.plain)?.[0].length ?? 0);
  let weight = hasForeignCue(spacedWords(plain)) ? STRONG : 0;
  for (const [each, signs] of HINTS) weight += each * signs.filter((sign) => sign.test(plain, text)).length;
  if (weight === 0) return 0;
  if (sentence.question && weight < STRONG && !impliesRule(sentence)) weight += QUESTION_WEIGHT;
  return weight + TOPIC_WEIGHTS[topicOf(plain, text)] + (TASK_LIMIT.test(plain) ? LIMIT_WEIGHT : 0);
}

/** Whether a sentence says what to do, whatever its grammar: "helpers belong in lib/shared". */
export function hasRuleContent({ plain, text }: Sentence): boolean {
  return hasForeignCue(spacedWords(plain)) || RULE_CONTENT.some((sign) => sign.test(plain, text));
}

/** Whether a question is a polite order, a complaint or a request to record, rather than a wish to know. */
export function impliesRule({ plain }: Sentence): boolean {
  const signs = [ASKS_FOR, LASTING, RECORD_REQUEST, INSTRUCTION_FILE, COMPLAINT];
  return !ASKS_OPINION.test(plain) && signs.some((sign) => sign.test(plain));
}

/** Whether the text complains of something, or forbids it. */
export function isComplaint(text: string): boolean {
  const plain = text.toLowerCase().replaceAll('’', "'");
  return COMPLAINT.test(plain) || BAN.test(plain);
}
