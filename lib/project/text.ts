import { decodeText } from '../formats/text.ts';
import { type Bounds, RefusedFile, readBytes } from './confined.ts';

/** A text file that people edit, in any encoding. Undefined if there is none. Throws `RefusedFile`. */
export function readTextWithin(file: string, bounds: Bounds): string | undefined {
  const bytes = readBytes(file, bounds);
  return bytes && decodeText(bytes);
}

/** The same for a file that has to be there. */
export function requireText(file: string, bounds: Bounds): string {
  const text = readTextWithin(file, bounds);
  if (text === undefined) throw new RefusedFile(file, 'does not exist');
  return text;
}
