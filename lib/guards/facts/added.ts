import type { Fact } from './fact.ts';
import { readLines } from './lines.ts';
import { describeTexts, textFlaw } from './text.ts';
import { tokenKeywords } from './tokens.ts';

export const added: Fact<'added'> = {
  moments: ['edit', 'create', 'commit'],
  read: readLines('adds'),
  describe: (items) => `adding ${describeTexts(items)}`,
  flaw: textFlaw,
  keywords: tokenKeywords,
};
