import { readFileSync } from 'node:fs';
import fc from 'fast-check';

export function fixture(path) {
  return readFileSync(new URL(`../fixtures/${path}`, import.meta.url), 'utf8');
}

/** Ways in which people save a file without meaning anything by it. */
export const SAVED_AS = [
  ['a BOM', (text) => `\ufeff${text}`],
  ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
  ['a leading blank line', (text) => `\n${text}`],
  ['no-break spaces after the keys', (text) => text.replaceAll(': ', ':\u00a0')],
  ['spaces after the fences', (text) => text.replace(/^---$/gm, '--- ')],
  [
    'keys in capitals',
    (text) => text.replace(/(?<=^[ -]*|^\*\*|")[a-z_]+(?=(?:\*\*|")?:)/gim, (key) => key.toUpperCase()),
  ],
  [
    'keys in camel case',
    (text) => text.replace(/_([a-z])(?=[a-z_]*(?:\*\*|")?:)/g, (_, letter) => letter.toUpperCase()),
  ],
];

const MARKUP = [
  '---\n',
  '\n',
  ': ',
  '- ',
  '  ',
  '#',
  '"',
  "'",
  '`',
  '**',
  '[',
  ']',
  '{',
  '}',
  '(',
  ')',
  '|',
  '&a ',
  '*a',
  '\\',
];
const WORDS = ['null', '1.3', '__proto__', 'constructor', '\t', '\r', '\u2028', '!!', '?', '<<', 'id', 'guard'];
export const markup = fc.string({ unit: fc.constantFrom(...MARKUP, ...WORDS), maxLength: 8 });

/** One of the texts, with a few pieces cut out or replaced by markup. */
export function damaged(texts) {
  const edit = fc.tuple(fc.nat(5000), fc.nat(12), markup);
  return fc.tuple(fc.constantFrom(...texts), fc.array(edit, { minLength: 1, maxLength: 3 })).map(([text, edits]) =>
    edits.reduce((result, [context, length, insert]) => {
      const at = context % (result.length + 1);
      return result.slice(0, at) + insert + result.slice(at + length);
    }, text),
  );
}
