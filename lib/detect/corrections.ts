import { hasStrayWords } from '../language/asides.ts';
import type { Clause } from '../language/clauses.ts';
import { examples, phrases } from '../language/patterns.ts';
import { type Sentence, slice, withoutStop } from '../language/sentences.ts';
import { topicOf } from '../language/topics.ts';
import { isChoice } from './lasting.ts';
import { asSentence, MAX_CHARS } from './wording.ts';

export const REBUKE = phrases({
  name: 'rebuke',
  pattern:
    "^ (no|noo*|nope|nah|wrong|stop|wait|actually|ugh|again|that's wrong|that's not|not like that|i said|i told you)",
  matches: examples(`
    no, use uv | nooo | nope | nah, leave it | wrong file | stop | wait, not there | actually use uv | ugh
    again, no mocks | that's wrong | that's not it | not like that | i said uv | i told you twice`),
  rejects: ['now add a test', 'there is no test'],
});

/** Praise, up to the choice that it names: "good call using a map instead of a list". */
const PRAISE = phrases({
  name: 'praise of a choice',
  pattern: `
    (good|great|nice|smart|right) (call|choice|idea|move|thinking) [on|with]
    i [really] (like|love) (that|how) (you're|you are); (yes|exactly|good|{praise}) [,|!|.] keep`,
  matches: examples(`
    good call using a map | great choice on caching | nice idea | smart move | right thinking
    i like that you're testing first | i really love how you are naming things | yes, keep asking
    exactly! keep testing | perfect. keep linting | great, keep it up | good, keep asking | nice, keep testing`),
  rejects: ['call the api', 'keep going'],
});
const A_CHOICE = phrases({
  name: 'praised activity',
  pattern: '!(going|working) *ing * !($)',
  opens: true,
  matches: ['using a transaction'],
  rejects: ['going with it', 'working on it', 'using maps'],
});
const POINTER = phrases({
  name: 'pronoun in praise',
  pattern: '(it|this|that|these|those|them)',
  matches: ['using it here', 'doing this', 'doing that', 'caching these', 'mocking those', 'naming them'],
  rejects: ['using a map'],
});

/** Whether a clause corrects the agent in words that could be followed next time too. */
export function isCorrection({ order }: Clause, isRebuke: boolean): boolean {
  if ((order.form !== 'plain' && order.form !== 'absolute') || order.proposed) return false;
  const topic = topicOf(order.plain, order.text, order.verb);
  if (topic === 'product') return false;
  if (order.negative) return isRebuke || /^stop |^(?:don't|do not) commit \S+\.\w+$/.test(order.plain);
  return order.verb === 'use' && isChoice(order.plain);
}

/** The choice that a sentence praises, as a rule. */
export function praisedChoice(sentence: Sentence): string | undefined {
  const praise = sentence.question ? undefined : PRAISE.find(sentence.plain);
  if (!praise) return undefined;
  const choice = withoutStop(slice(sentence, praise.end + 1));
  const { text, plain } = choice;
  // More words may take the praise back, or give the next job.
  if (/[,;:] | but /.test(plain) || hasStrayWords(choice)) return undefined;
  if (!A_CHOICE.opening(plain) || POINTER.test(plain) || plain.length > MAX_CHARS) return undefined;
  return asSentence(`keep ${text}`);
}
