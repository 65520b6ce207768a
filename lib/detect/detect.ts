import { clausesOf } from '../language/clauses.ts';
import { announcedBy } from '../language/openings.ts';
import { type Sentence, SLASH_COMMAND, sentencesOf } from '../language/sentences.ts';
import { clip } from '../rules/body.ts';
import { isMemo, mayHoldRule } from './cues.ts';
import { hasRuleContent, NUDGE_WEIGHT, weightOf } from './hints.ts';
import { isOwnInstruction } from './own-instruction.ts';
import { withoutPermissions } from './permission.ts';
import { type DetectedRule, rulesIn } from './rules.ts';
import { typedText } from './typed.ts';

export type { DetectedRule };

export type Detection = {
  verdict: 'rule' | 'correction' | 'maybe' | 'none';
  rules: DetectedRule[];
  /** The words that the nudge is about. With `rule`, another sentence that looks like a rule and was not recorded. */
  clause?: string;
};

const CLAUSE_CHARS = 400;
/** Bounds the time that a long paste can cost. */
const MAX_WEIGHED = 24;
/** These deal with their own arguments. */
const OUR_SKILLS = ['learn', 'curator-gate', 'project-instincts', 'convention-learner', 'enforce'];

/** Finds the lasting rules in a prompt. It records only what it is sure of, and leaves the rest to a nudge. */
export function detect(prompt: string): Detection {
  const typed = withoutPermissions(typedText(prompt));
  const [command, name = ''] = SLASH_COMMAND.exec(typed) ?? [];
  if (!mayHoldRule(typed) || OUR_SKILLS.includes(name)) return { verdict: 'none', rules: [] };
  const sentences = sentencesOf(typed).filter(({ pasted }) => !pasted);

  const weights = weigh(sentences);

  // A command's arguments brief that one run.
  const found = command ? [] : rulesIn(sentences, weights);
  const rules = [...new Map(found.flat().map((rule) => [rule.text, rule])).values()];
  if (rules.some(isStated)) {
    // A rule can take in the sentence before its own.
    const recorded = rules
      .filter(isStated)
      .map(({ text }) => text.toLowerCase())
      .join(' ');
    const missed = sentences
      .filter((_, at) => (weights[at] ?? 0) >= NUDGE_WEIGHT && !found[at]?.some(isStated))
      .find((sentence) => !recorded.includes(sentence.text.toLowerCase()) && isRuleOfItsOwn(sentence));
    return {
      verdict: 'rule',
      rules: rules.filter(isStated),
      ...(missed && { clause: clip(missed.text, CLAUSE_CHARS) }),
    };
  }
  if (rules[0]) return { verdict: 'correction', rules, clause: rules[0].clause };

  const hinted =
    sentences[weights.indexOf(Math.max(NUDGE_WEIGHT, ...weights))] ?? (isMemo(typed) ? sentences[0] : undefined);
  return hinted ? { verdict: 'maybe', rules, clause: clip(hinted.text, CLAUSE_CHARS) } : { verdict: 'none', rules };
}

function isStated({ kind }: DetectedRule): boolean {
  return kind === 'stated';
}

/** The sentences beside a recorded rule mostly announce it, explain it or complain, and those need no nudge. */
function isRuleOfItsOwn(sentence: Sentence): boolean {
  if (sentence.attributed || announcedBy(sentence)) return false;
  return clausesOf(sentence).some((clause) => {
    const isOrder = clause.order.form === 'absolute' || (clause.marker && clause.order.form !== 'remark');
    return (isOrder || hasRuleContent(sentence)) && isOwnInstruction(clause);
  });
}

/** Weighs the sentences that have a cue. If there are too many, those at the two ends, where people type. */
function weigh(sentences: Sentence[]): number[] {
  const cued = sentences.filter(({ text }) => mayHoldRule(text));
  const chosen = new Set([...cued.slice(0, MAX_WEIGHED / 2), ...cued.slice(-MAX_WEIGHED / 2)]);
  return sentences.map((sentence) => (chosen.has(sentence) ? weightOf(sentence) : 0));
}
