import { expect, it } from 'vitest';
import { looseStem, stem } from '../../lib/language/stem.ts';

const rootsOf = (words, fold) => new Set(words.split(' ').map(fold)).size;

it.each([
  'deploy deployment deployed',
  'implement implements implementation',
  'validate validation validator',
  'inject injection injectable',
  'log logger logging',
  'manual manually',
  'strict strictness',
  'use uses used using',
])('loosely folds "%s" into one root', (words) => expect(rootsOf(words, looseStem)).toBe(1));

it.each(['comment come', 'format form', 'http https'])('keeps "%s" apart even loosely', (words) =>
  expect(rootsOf(words, looseStem)).toBe(2),
);

it.each(['generated generic', 'production product', 'log logger'])('keeps "%s" apart where rules merge', (words) =>
  expect(rootsOf(words, stem)).toBe(2),
);
