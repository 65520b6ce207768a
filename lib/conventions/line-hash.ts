// A citation as the store keeps it: a hash stands for the text of the line, so that no file's content is stored.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { hash } from '../rules/hash.ts';
import type { Citation, FileLine } from './model.ts';
import { readTextFile } from './read/reader.ts';
import { cite } from './sight.ts';

/** `seal`, a stored key, is the hash of the line. Without one, the file's name is the evidence. */
export type HashedCitation = FileLine & { seal?: string };

export function hashCitation({ file, line, quote }: Citation): HashedCitation {
  return { file, line, seal: quote === undefined ? undefined : hashOfLine(quote) };
}

/** The cited line, wherever in its file it has moved. Undefined if it has changed or gone. */
export function findAgain(root: string, { file: path, line, seal }: HashedCitation): Citation | undefined {
  if (seal === undefined) return existsSync(join(root, path)) ? { file: path, line } : undefined;
  try {
    const file = readTextFile(root, path);
    const nearestFirst = file.text.split('\n').map((_, at) => at + 1);
    nearestFirst.sort((a, b) => Math.abs(a - line) - Math.abs(b - line));
    const found = nearestFirst.find((candidate) => hashOfLine(cite(file, candidate).quote) === seal);
    return found ? cite(file, found) : undefined;
  } catch {
    return undefined;
  }
}

/** The letter keeps YAML from reading it as a number. */
const hashOfLine = (quote: string): string => `h${hash(quote)}`;
