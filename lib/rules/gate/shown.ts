// Whether a file can be evidence for a pattern. Code cannot tell that it is, only that it plainly is not.
import { regex } from '../../language/patterns.ts';
import { meaningOf } from '../meaning.ts';

/** What the agent may do, as against how code is written. Source files say nothing of these unless they name them. */
const CONDUCT = regex({
  name: 'word for how the agent works',
  pattern:
    /\b(?:git|(?:commit|push|merge?|rebase?|deploy|publish|skip|bypass|ask|approv|permission|sudo|force?)(?=(?:[tp]?ing|[tp]?ed|e?s|e|al)?\b))/gi,
  matches: [
    'Run git quietly',
    'Sign commits',
    'Lint before committing',
    'Test before pushing',
    'Squash when merged',
    'Rebase often',
    'Deploy on Mondays',
    'Publishes need a tag',
    'Tests may be skipped',
    'Bypass the hook',
    'Ask first',
    'Get approval',
    'Needs permission',
    'Run with sudo',
    'Use force',
  ],
  rejects: ['Name handlers after commands', 'Use a pushdown parser'],
});

export function speaksOfConduct(rule: string): boolean {
  return rule.match(CONDUCT) !== null;
}

/** `content` includes the file's path. */
export function whyNotShown(rule: string, content: string): string | undefined {
  const text = content.toLowerCase();
  const { quoted, wants } = meaningOf(rule);
  const code = quoted.filter(([term]) => wants.terms.includes(term)).flatMap(([, span]) => span.match(/\w{3,}/g) ?? []);
  if (code.length > 0 && !code.some((word) => text.includes(word.toLowerCase())))
    return 'the code that the pattern quotes is not in this file';
  const unseen = rule.match(CONDUCT)?.find((word) => !new RegExp(`(?<![a-z])${word.toLowerCase()}`).test(text));
  return unseen && `the pattern speaks of "${unseen}", and this file does not. How to work is for the user to say`;
}
