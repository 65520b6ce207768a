import { join } from 'node:path';
import { RefusedFile, reasonOf } from '../../project/confined.ts';
import { requireText } from '../../project/text.ts';
import { LIMITS } from '../../rules/limits.ts';
import type { Problem } from '../../rules/refusal.ts';
import type { TextFile } from '../model.ts';

export type Reader = {
  /** Undefined once the budget is spent, and for a file that is not text. A second read of a file is free. */
  read: (path: string) => TextFile | undefined;
  left: () => number;
  opened: () => string[];
  problems: Problem[];
};

/** Every read of a survey goes through here, so that none can pass the budget. */
export function createReader(root: string, maxFiles: number): Reader {
  const files = new Map<string, TextFile | undefined>();
  const problems: Problem[] = [];
  const read = (path: string): TextFile | undefined => {
    if (files.has(path) || files.size >= maxFiles) return files.get(path);
    try {
      files.set(path, readTextFile(root, path));
    } catch (error) {
      files.set(path, undefined);
      problems.push({ file: path, message: reasonOf(error) });
    }
    return files.get(path);
  };
  return { read, left: () => maxFiles - files.size, opened: () => [...files.keys()], problems };
}

/** Throws an error that says why the path is no text file of this repository. */
export function readTextFile(root: string, path: string): TextFile {
  const file = join(root, path);
  const text = requireText(file, { root, limit: LIMITS.sourceFileBytes });
  if (text.includes('\0')) throw new RefusedFile(file, 'is not text');
  return { path, text };
}
