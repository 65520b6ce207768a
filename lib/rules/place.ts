import { regex } from '../language/patterns.ts';
import { type Meaning, meaningOf } from './meaning.ts';

/** The one folder that a rule is for, and what the rule says there. */
export type Place = { path: string; text: string; meaning: Meaning };

const FOLDER = regex({
  name: 'folder that a rule is for',
  pattern:
    /(?:^|,? )(?:in|inside|under|within|for) (?:the )?(?:`?([\w@./-]+)`? (?:folder|directory)|`?((?:[\w@.-]+\/)+[\w@-]*)(?:\*\*)?`?)(?:[,:]|(?= |\.?$))/i,
  matches: [
    'In apps/mobile always use npm',
    'Use npm inside `apps/mobile/**`.',
    'Under the legacy/ folder: use var',
    'Within web/ directory, use yarn',
    'For the mobile folder, use npm',
    'In the `mobile` directory, use npm',
  ],
  rejects: ['In tests, use mocks', 'Never write in src/index.ts'],
});
const ELSEWHERE = regex({
  name: 'a rule that holds outside a folder',
  pattern: /\b(?:except|but|not|unless|than)$/i,
  matches: [
    'Use pnpm except',
    'Use pnpm everywhere but',
    'Use pnpm, though not',
    'Use pnpm unless',
    'Use pnpm other than',
  ],
  rejects: ['Use pnpm'],
});

export function placeOf(rule: string): Place | undefined {
  const match = FOLDER.exec(rule);
  if (!match || ELSEWHERE.test(rule.slice(0, match.index))) return undefined;
  const path = (match[1] ?? match[2] ?? '').replace(/^\.\/|\/$/g, '');
  const text = rule.replace(FOLDER, '').trim();
  return path ? { path, text, meaning: meaningOf(text) } : undefined;
}
