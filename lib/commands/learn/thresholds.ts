// What /learn may turn into a rule. Words that were meant to last need no threshold.

import { ENOUGH_TIMES, SIGNIFICANT, type Signal } from '../../detect/signals/signal.ts';
import { regex } from '../../language/patterns.ts';

const EMPHATIC = regex({
  name: 'emphatic correction',
  pattern:
    /^\W*(?:no+|nope)\b(?! (?:problem|worries|need|rush))|\b(?:never|stop|wrong|don['’]?t|do not|not that|again|i said|told you)\b|!/i,
  matches: [
    'no, the other one',
    'nope',
    'never do that',
    'stop guessing',
    'wrong file',
    "don't inline it",
    'do not inline it',
    'not that one',
    'you did it again',
    'i said tabs',
    'I told you, tabs',
    'tabs!',
  ],
  rejects: ['no problem', 'no worries', 'no need', 'no rush', 'maybe use tabs'],
});
const REDIRECT = regex({
  name: 'gentle redirect',
  pattern: /\b(?:instead|actually|rather|not)\b/i,
  matches: ['use tabs instead', 'actually, tabs', "I'd rather have tabs", 'tabs, not spaces'],
  rejects: ['add a note'],
});
const APPROVAL = regex({
  name: 'prompt that opens with approval',
  pattern: /^\W*(?:yes|yeah|exactly|perfect|good|great|nice|that['’]?s right)\b|\bkeep doing\b/i,
  matches: [
    'yes, like that',
    'yeah, like that',
    'exactly so',
    'perfect, thanks',
    'good, go on',
    'great, go on',
    'nice one',
    "that's right",
    'please keep doing that',
  ],
  rejects: ['is that good?'],
});
const PRAISE = regex({
  name: 'praise for a choice',
  pattern: /\b(?:exactly|perfect|(?:good|great|nice|right) (?:call|choice|idea|move)|i (?:like|love)|keep \w+ing)\b/i,
  matches: [
    'that is exactly it',
    'looks perfect',
    'good call',
    'great choice',
    'nice idea',
    'the right move',
    'I like that',
    'I love it',
    'keep splitting them',
  ],
  rejects: ['keep the file', 'good morning'],
});
/** "Yes" to "shall I save it?" confirms nothing that is worth keeping. */
const WORDS_OF_A_REAL_CONFIRMATION = 4;

export type Reaction = 'emphatic correction' | 'gentle redirect' | 'confirmation';

export function reactionIn(prompt: string): Reaction | undefined {
  if (APPROVAL.test(prompt))
    return prompt.trim().split(/\s+/).length >= WORDS_OF_A_REAL_CONFIRMATION ? 'confirmation' : undefined;
  if (EMPHATIC.test(prompt)) return 'emphatic correction';
  return REDIRECT.test(prompt) ? 'gentle redirect' : undefined;
}

/** A correction counts if it was emphatic or repeated, or if what it corrected was a plausible default. */
export function weaknessOfCorrection(prompts: string[], times: number, plausibleDefault = false): string | undefined {
  if (times >= 2 || plausibleDefault || prompts.some((prompt) => EMPHATIC.test(prompt))) return undefined;
  return 'too weak: one gentle redirect. It counts if repeated, or with --plausible-default if what it corrected was the natural thing to do';
}

/** That the choice was not obvious is the model's judgement. That the user approved of it can be checked. */
export function weaknessOfConfirmation(prompts: string[]): string | undefined {
  const approves = (prompt: string): boolean => reactionIn(prompt) === 'confirmation' || PRAISE.test(prompt);
  return prompts.some(approves) ? undefined : 'too weak: those words do not approve of anything';
}

export function weaknessOfSignal({ evidence, count, total, significance }: Signal): string | undefined {
  const times = evidence === 'pattern' ? count : total;
  if (times < ENOUGH_TIMES)
    return `too weak: seen ${times === 1 ? 'once' : 'twice'}, and it takes ${ENOUGH_TIMES} times`;
  return significance < SIGNIFICANT ? 'too weak: it may be noise' : undefined;
}
