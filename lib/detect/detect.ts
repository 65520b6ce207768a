import { type Sentence, SLASH_COMMAND, sentencesOf } from '../language/sentences.ts';
import { clip } from '../rules/body.ts';
import { mayHoldRule } from './cues.ts';
import { NUDGE_WEIGHT, weightOf } from './hints.ts';
import { type DetectedRule, rulesIn } from './rules.ts';
import { typedText } from './typed.ts';

export type { DetectedRule };

export type Detection = {
  verdict: 'rule' | 'correction' | 'maybe' | 'none';
  rules: DetectedRule[];
  /** The clause that the nudge is about, for `correction` and `maybe`. */
  clause?: string;
};

const CLAUSE_CHARS = 400;
/** Bounds the time that a long paste can cost. */
const MAX_WEIGHED = 24;
/** These deal with their own arguments. */
const OUR_SKILLS = ['learn', 'curator-gate', 'project-instincts', 'convention-learner'];

/** Finds the lasting rules in a prompt. It records only what it is sure of, and leaves the rest to a nudge. */
export function detect(prompt: string): Detection {
  const typed = typedText(prompt);
  const [command, name = ''] = SLASH_COMMAND.exec(typed) ?? [];
  if (!mayHoldRule(typed) || OUR_SKILLS.includes(name)) return { verdict: 'none', rules: [] };
  const sentences = sentencesOf(typed).filter(({ pasted }) => !pasted);

  const weights = weigh(sentences);

  // A command's arguments brief that one run.
  const rules = command ? [] : rulesIn(sentences, weights);
  const stated = rules.filter(({ kind }) => kind === 'stated');
  if (stated.length > 0) return { verdict: 'rule', rules: stated };
  if (rules[0]) return { verdict: 'correction', rules, clause: rules[0].clause };

  const hinted = sentences[weights.indexOf(Math.max(NUDGE_WEIGHT, ...weights))];
  return hinted ? { verdict: 'maybe', rules, clause: clip(hinted.text, CLAUSE_CHARS) } : { verdict: 'none', rules };
}

/** Weighs the sentences that have a cue. If there are too many, those at the two ends, where people type. */
function weigh(sentences: Sentence[]): number[] {
  const cued = sentences.filter(({ text }) => mayHoldRule(text));
  const chosen = new Set([...cued.slice(0, MAX_WEIGHED / 2), ...cued.slice(-MAX_WEIGHED / 2)]);
  return sentences.map((sentence) => (chosen.has(sentence) ? weightOf(sentence) : 0));
}
