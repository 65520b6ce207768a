import { posix } from 'node:path';
import type { Situation } from './situation.ts';

/** Stands for a folder that only the running shell knows, as after `cd "$DIR"`. */
export const UNKNOWN_FOLDER = '/$unknown';

const DRIVE = /^([a-z]):(?:[\\/]|$)/i;

/** One spelling for every system: forward slashes, composed accents, and `C:\x` as Git Bash writes it, `/c/x`. */
export function portable(path: string): string {
  const drive = DRIVE.exec(path)?.[1];
  const slashed = drive ? `/${drive.toLowerCase()}/${path.slice(3).replaceAll('\\', '/')}` : path;
  return slashed.normalize('NFC');
}

export function resolvePath(cwd: string, path: string): string {
  if (path.startsWith('$')) return posix.join(UNKNOWN_FOLDER, path);
  return posix.resolve('/', portable(cwd), portable(path));
}

export function isWithin(folder: string, path: string): boolean {
  return path === folder || path.startsWith(folder === '/' ? folder : `${folder}/`);
}

/** Relative to the repository, or nothing for a path outside it. */
export function inRepository(path: string, { root, rootAlias = root, ignoreCase }: Situation): string | undefined {
  const top = [root, rootAlias]
    .map((folder) => resolvePath('/', folder))
    .find((folder) => (ignoreCase ? isWithin(folder.toLowerCase(), path.toLowerCase()) : isWithin(folder, path)));
  return top === undefined ? undefined : path.slice(top.length).replace(/^\//, '');
}

export function shownPath(path: string, situation: Situation): string {
  return inRepository(path, situation) || path;
}
