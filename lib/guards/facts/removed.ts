import type { Fact } from './fact.ts';
import { readLines } from './lines.ts';
import { describeTexts, textFlaw } from './text.ts';

/** It has no keywords, since a call that overwrites or deletes a file does not hold the text that it removes. */
export const removed: Fact<'removed'> = {
  moments: ['edit', 'delete', 'commit'],
  read: readLines('removes'),
  describe: (items) => `removing ${describeTexts(items)}`,
  flaw: textFlaw,
};
