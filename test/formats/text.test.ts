import fc from 'fast-check';
import { expect, test } from 'vitest';
import { checkRuleText } from '../../lib/formats/rule-file.ts';
import { decodeText, parseJson } from '../../lib/formats/text.ts';

const TEXT = 'Use “café” — always\nsecond\n';
const utf16 = (text) => Buffer.from(text, 'utf16le');

test.each([
  ['UTF-8', Buffer.from(TEXT)],
  ['UTF-8 with a BOM and CRLF', Buffer.from(`\ufeff${TEXT.replaceAll('\n', '\r\n')}`)],
  ['old Mac line ends', Buffer.from(TEXT.replaceAll('\n', '\r'))],
  ['UTF-16 LE', utf16(`\ufeff${TEXT}`)],
  ['UTF-16 BE', utf16(`\ufeff${TEXT}`).swap16()],
  ['Windows-1252', Buffer.from('Use \x93caf\xe9\x94 \x97 always\nsecond\n', 'latin1')],
])('reads %s like a clean file', (_, bytes) => {
  expect(decodeText(bytes)).toBe(TEXT);
});

test('leaves UTF-16 without a BOM to be refused, rather than guessing at it', () => {
  expect(() => checkRuleText(decodeText(utf16(TEXT)))).toThrow('is not a text file');
});

test('decodes any bytes, leaves no carriage return, and does not change its input', () => {
  fc.assert(
    fc.property(fc.uint8Array(), (bytes) => {
      const copy = bytes.slice();
      expect(decodeText(bytes)).not.toContain('\r');
      expect(bytes).toEqual(copy);
    }),
  );
});

test('says on which line JSON breaks', () => {
  expect(parseJson('\ufeff\r\n{"a": 1}')).toEqual({ a: 1 });
  expect(() => parseJson('{\n"a": 1,\n}')).toThrow(/^is not valid JSON: .* on line 3$/);
  expect(() => parseJson(' ')).toThrow('is empty, expected JSON');
});
