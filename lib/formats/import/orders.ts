import { clausesOf } from '../../language/clauses.ts';
import { regex } from '../../language/patterns.ts';
import { sentencesOf } from '../../language/sentences.ts';
import { LIMITS } from '../../rules/limits.ts';
import { AMBIGUOUS_BAN, banOf, CROSS, isBanHeading, NEGATIVE_START, uncapitalise } from '../../rules/outline.ts';
import type { Passage } from '../instructions.ts';

/** One under which the bullets hold only at times, or are no orders. A guard would hold always. */
const LIMITED = regex({
  name: 'heading that limits its bullets',
  pattern:
    /^(?:if|when|while|during|unless|in case|for|only|ask|examples?|troubleshooting)\b|^exceptions?\W*$|\b(?:mode|if|when|unless)\b.*:$/i,
  matches: [
    'If the build fails',
    'When releasing',
    'While debugging',
    'During a freeze',
    'Unless told otherwise',
    'In case of a conflict',
    'For hotfixes',
    'Only on CI',
    'Ask first',
    'Examples',
    'Troubleshooting',
    'Exceptions:',
    'Plan mode:',
    'Do this if it fails:',
    'Steps when stuck:',
    'Skip unless asked:',
  ],
  rejects: ['Formatting', 'Exceptions and errors'],
});
/** It holds for one part of the code, which only its surroundings name: "Testing (service layer)", "in this module". */
const ONE_PART = regex({
  name: 'one part of the code',
  pattern:
    /^[^.]{0,40}\blayer\W{0,2}$|\bin (?:this|these|that) (?:layer|folder|director|package|module|section|class|test)/i,
  matches: [
    'Testing (service layer)',
    'no mocks in this layer',
    'no tests in these folders',
    'no mocks in that directory',
    'no I/O in this package',
    'no state in this module',
    'no links in this section',
    'no getters in this class',
    'no sleeps in these tests',
  ],
  rejects: ['no mocks in this repo'],
});
/** These occasions are what a guard watches anyway. */
const USUAL_OCCASION = regex({
  name: 'occasion that a guard watches anyway',
  pattern:
    /^when (?:you(?:'re| are)? )?(?:commit|push|writ|edit|work|mak|creat|open)\w*(?: (?:a|on|in|with|this|the|new|code|changes|files|commits?|prs?|pull requests?|repo\w*|project|codebase))*:?$/i,
  matches: [
    'When committing changes:',
    'When you push new commits',
    "When you're writing code",
    'When you are editing files',
    'When working in this repository',
    'When working with the codebase',
    'When working on the project',
    'When making a PR',
    'When creating a pull request',
    'When opening PRs',
  ],
  rejects: ['When writing migrations'],
});
/** "Before committing" turns the "Run X" below it into an order guard. */
const MOMENT = regex({
  name: 'heading for the steps before a commit',
  pattern: /^before (?:\w+ ){0,3}(?:commit|push|pr\b|pull request)[\w /]{0,30}:?$/i,
  matches: ['Before committing:', 'Before you push', 'Before opening a PR', 'Before creating a pull request'],
  rejects: ['Before you start'],
});
/** The next sentence takes part of this one back. */
const EXCEPTION = regex({
  name: 'sentence that takes part of the last back',
  pattern: /^(?:the only )?exceptions?\b|^(?:however|but|except|unless|otherwise)\b/i,
  matches: [
    'The only exception is CI.',
    'However, scripts may.',
    'But not in tests.',
    'Except for releases.',
    'Unless I ask.',
    'Otherwise ask.',
  ],
  rejects: ['Buttons are blue.'],
});
/** Most of an instruction file describes the project ("rendered as Markdown, not reST"). An order has one of these. */
const ORDERING = regex({
  name: 'word that makes a line an order',
  pattern: /\b(?:use|prefer|run|ensure|make sure|must|always|never|do not|don'?t|no|avoid|before|package manager)\b/i,
  matches: [
    'Use pnpm',
    'Prefer rg',
    'Run the linter',
    'Ensure tests pass',
    'Make sure it builds',
    'Tests must pass',
    'Always sign commits',
    'Never amend',
    'Do not amend',
    "Don't amend",
    'No emoji',
    'Avoid mocks',
    'Lint before a commit',
    'Package manager: bun',
  ],
  rejects: ['Rendered as Markdown, not reST'],
});
/** A condition that no guard can watch for, unlike a place or a step before. */
const UNSEEN_CONDITION = regex({
  name: 'condition that a guard cannot see',
  pattern: /^(?:if|when|where|while|during|once|in case)\b/i,
  matches: [
    'If it fails',
    'When releasing',
    'Where possible',
    'While debugging',
    'During a freeze',
    'Once it is merged',
    'In case of doubt',
  ],
  rejects: ['In src/', 'Before you commit'],
});
/** A glossary entry, whose ban is about its term: "`TODO(0)`: never merge". */
const GLOSSARY = /^`[^`]+`(?::| [-–—] )[^`]*$/;

/** The passage's unconditional orders, each with what it needs from above in order to mean the same alone. */
export function ordersOf({ text, isBullet, headings, leads }: Passage): string[] {
  // The first heading is the file's title, and a ban or condition in any other holds for the sections under it.
  const above = [...headings.slice(headings.length > 1 ? 1 : 0), ...leads];
  if (text.length > LIMITS.ruleChars || above.some(isLimiting)) return [];
  const sentences = sentencesOf(text.replace(CROSS, '')).map((sentence) => sentence.text);
  const isBan = CROSS.test(text) || (isBullet && above.some(isBanHeading));
  const moment = above.findLast((lead) => MOMENT.test(lead))?.replace(/:$/, '');
  const worded = sentences.flatMap((sentence, index) => {
    if (EXCEPTION.test(sentences[index + 1] ?? '')) return [];
    if (isBan && index === 0 && !NEGATIVE_START.test(sentence))
      return AMBIGUOUS_BAN.test(sentence) ? [] : [banOf(sentence)];
    return [moment && /^(?:always )?run\b/i.test(sentence) ? `${moment}, ${uncapitalise(sentence)}` : sentence];
  });
  return worded.filter(isOrder);
}

function isLimiting(lead: string): boolean {
  return ONE_PART.test(lead) || (LIMITED.test(lead) && !USUAL_OCCASION.test(lead));
}

function isOrder(sentence: string): boolean {
  const [first] = sentencesOf(sentence).flatMap(clausesOf);
  const opening = (first?.condition ?? first?.typed)?.text ?? '';
  if (UNSEEN_CONDITION.test(opening) && !USUAL_OCCASION.test(opening)) return false;
  return ORDERING.test(sentence) && !GLOSSARY.test(sentence) && !ONE_PART.test(sentence);
}
