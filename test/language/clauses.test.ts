import { expect, test } from 'vitest';
import { clausesOf } from '../../lib/language/clauses.ts';
import { wordsIn } from '../../lib/language/lexicon.ts';
import { sentencesOf } from '../../lib/language/sentences.ts';

const ordersIn = (text) =>
  sentencesOf(text)
    .flatMap(clausesOf)
    .map(({ order }) => order.text);

test.each(wordsIn('address', 'exclamation', 'swearing'))('%j is cut from either end of an order', (word) => {
  for (const text of [`never use npm ${word}`, `never use npm, ${word}!`, `${word} never use npm`])
    expect(ordersIn(text)).toEqual(['never use npm']);
});

test.each(wordsIn('interjection', 'connective', 'politeness', 'praise'))(
  '%j before an order is passed over',
  (word) => {
    expect(ordersIn(`${word}, never use npm`)).toEqual(['never use npm']);
  },
);

test.each(wordsIn('onward'))('%j makes an order last, before it or after it', (words) => {
  for (const text of [`${words} use pnpm`, `use pnpm ${words}`])
    expect(sentencesOf(text).flatMap(clausesOf)).toMatchObject([{ marker: 'lasting', order: { text: 'use pnpm' } }]);
});

test.each(['never use man', 'never call me buddy', 'always answer yes', 'never edit docs/bro'])(
  'a filler word stays where %j is about it',
  (text) => {
    expect(ordersIn(text)).toEqual([text]);
  },
);
