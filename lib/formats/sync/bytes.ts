import { isUtf8 } from 'node:buffer';
import { Refusal } from '../../rules/refusal.ts';

/** Lone low surrogates, which valid UTF-8 never decodes to, stand in for the bytes of a line that is not UTF-8. */
const STAND_IN = 0xdc00;
const STAND_INS = /([\udc80-\udcff]+)/u;

/** Text that `toBytes` turns back into exactly these bytes, whatever 8-bit encoding they were saved in. */
export function fromBytes(bytes: Buffer, file: string): string {
  if (bytes.includes(0)) {
    throw new Refusal(`${file}: it is UTF-16 or binary, which Claude Code does not read. Save it as UTF-8.`);
  }
  if (isUtf8(bytes)) return bytes.toString();
  return bytes.toString('latin1').split('\n').map(decodeLine).join('\n');
}

export function toBytes(text: string): Buffer {
  // Latin-1 keeps the low byte of each stand-in.
  return Buffer.concat(text.split(STAND_INS).map((piece, index) => Buffer.from(piece, index % 2 ? 'latin1' : 'utf8')));
}

function decodeLine(latin1: string): string {
  const bytes = Buffer.from(latin1, 'latin1');
  if (isUtf8(bytes)) return bytes.toString();
  return latin1.replace(/[\x80-\xff]/g, (byte) => String.fromCharCode(STAND_IN + byte.charCodeAt(0)));
}
