import { isUtf8 } from 'node:buffer';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { messageOf, Refusal } from '../rules/refusal.ts';

/** A file's text, decoded as a browser would: by its BOM, or else as UTF-8 or Windows-1252. Lines end in `\n`. */
export function decodeText(bytes: Uint8Array): string {
  return cleanText(legacyHookDecode(bytes, isUtf8(bytes) ? 'utf-8' : 'windows-1252'));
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

function withLine(message: string, json: string): string {
  const [, cause, position] = /^(.*?)(?: in JSON)? at position (\d+)/.exec(message) ?? [];
  if (!position) return message.replace(/[\s\p{Cc}]+/gu, ' ');
  return `${cause} on line ${json.slice(0, Number(position)).split('\n').length}`;
}
