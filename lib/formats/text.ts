import { messageOf, Refusal } from '../rules/refusal.ts';

/** A file's text however its editor saved it: UTF-8, UTF-16 or Windows-1252, with or without a BOM, any line ending. */
export function decodeText(bytes: Uint8Array): string {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  return cleanText(decodeUtf16(buffer) ?? decodeBytes(buffer));
}

/** The same for text that was decoded elsewhere, such as an argument. */
export function cleanText(text: string): string {
  const unmarked = text.replace(/^\ufeff+/, '');
  return unmarked.includes('\r') ? unmarked.replace(/\r\r?\n|\r/g, '\n') : unmarked;
}

/** Without what comes along unseen when text is pasted: no-break and zero-width spaces from a page, colour codes from a terminal. */
export function unpasted(text: string): string {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: a colour code starts with one
  const uncoloured = text.replace(/\u001b\[[\d;]{0,20}m/g, '');
  return uncoloured.replace(/[\u200b\u2060\ufeff]/g, '').replace(/\p{Zs}/gu, ' ');
}

export function parseJson(text: string): unknown {
  const json = cleanText(text);
  if (!json.trim()) throw new Refusal('is empty, expected JSON');
  try {
    return JSON.parse(json);
  } catch (error) {
    throw new Refusal(`is not valid JSON: ${withLine(messageOf(error), json)}`, { cause: error });
  }
}

/** Without a BOM, UTF-16 shows in the zero byte beside each of the first, ASCII, characters. */
function decodeUtf16(buffer: Buffer): string | undefined {
  if (buffer.length < 2) return undefined;
  const [a, b, c, d] = buffer;
  const littleEndian = (a === 0xff && b === 0xfe) || (a !== 0 && b === 0 && d === 0);
  const bigEndian = (a === 0xfe && b === 0xff) || (a === 0 && b !== 0 && c === 0);
  if (!littleEndian && !bigEndian) return undefined;
  const pairs = Buffer.from(buffer.subarray(0, buffer.length - (buffer.length % 2)));
  return (bigEndian ? pairs.swap16() : pairs).toString('utf16le');
}

/** What Windows-1252 has at 0x80 to 0x9f, where it differs from Latin-1. */
const WINDOWS_1252 = '€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008dŽ\u008f\u0090‘’“”•–—˜™š›œ\u009džŸ';

function decodeBytes(buffer: Buffer): string {
  const text = buffer.toString('utf8');
  // One good multi-byte character shows that the file is UTF-8 with a damaged spot.
  if (!text.includes('\ufffd') || buffer.includes('\ufffd') || /[\u0080-\ufffc]/.test(text)) return text;
  return buffer.toString('latin1').replace(/[\u0080-\u009f]/g, (char) => WINDOWS_1252[char.charCodeAt(0) - 0x80] ?? '');
}

function withLine(message: string, json: string): string {
  const [, cause, position] = /^(.*?)(?: in JSON)? at position (\d+)/.exec(message) ?? [];
  if (!position) return message.replace(/[\s\p{Cc}]+/gu, ' ');
  return `${cause} on line ${json.slice(0, Number(position)).split('\n').length}`;
}
