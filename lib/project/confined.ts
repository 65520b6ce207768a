// The one way to a file that may have come with a repository. A clone can hold a link to any file of the user's, a
// link to a device that never ends, or a file of any size.
import { readFileSync, readlinkSync, realpathSync, type Stats, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, sep } from 'node:path';
import { codeOf, messageOf, Refusal } from '../rules/refusal.ts';

/** `limit` is in bytes. Without `root` the file is the user's own, and may lie anywhere. */
export type Bounds = { root?: string; limit: number };

/** Markdown, or the older single rule file of some tool. */
const INSTRUCTION_FILE = /\.(?:md|mdc|markdown|\w+rules)$/i;
const MAX_LINKS = 40;

export class RefusedFile extends Refusal {
  reason: string;
  constructor(file: string, reason: string) {
    super(`${file}: ${reason}.`);
    this.reason = reason;
  }
}

/** For a caller that names the file itself. */
export function reasonOf(error: unknown): string {
  return error instanceof RefusedFile ? error.reason : messageOf(error);
}

/** Undefined if there is no such file. Throws `RefusedFile`, before reading anything. */
export function readBytes(file: string, { root, limit }: Bounds): Buffer | undefined {
  if (root && statsOf(file)) confine(file, root);
  return readRegular(file, limit);
}

/** `readBytes` without a root. Every hook reads git's files, and this way loads none of the code that follows links. */
export function readRegular(file: string, limit: number): Buffer | undefined {
  const stats = statsOf(file);
  if (!stats) return undefined;
  if (!stats.isFile()) throw new RefusedFile(file, 'is not a file');
  if (stats.size > limit) throw new RefusedFile(file, `is over the limit of ${limit / 1024} KB`);
  try {
    return readFileSync(file);
  } catch (error) {
    throw new RefusedFile(file, `cannot be read (${codeOf(error)})`);
  }
}

/** For a file that is only looked at in passing. Undefined if it is missing or refused. */
export function readIfAllowed(file: string, bounds: Bounds): string | undefined {
  try {
    return readBytes(file, bounds)?.toString();
  } catch {
    return undefined;
  }
}

/** The path to write to in place of `file`, which need not exist. Throws `RefusedFile`. */
export function writablePath(file: string, root?: string): string {
  const path = root ? confine(file, root) : followLinks(file);
  if (statsOf(file)?.isFile() === false) throw new RefusedFile(file, 'is not a file');
  return path;
}

/** Where a file or folder really lies. Throws `RefusedFile` unless that is among the project's own files. */
export function confine(file: string, root: string): string {
  const path = followLinks(file);
  const top = join(followLinks(root), sep);
  if (!(path + sep).startsWith(top)) throw new RefusedFile(file, 'leads outside the project');
  // Inside the project too there are files that no clone brought: git's config and hooks, or an `.env`.
  if (/(?:^|[\\/])\.git(?:[\\/]|$)/i.test(path.slice(top.length))) throw new RefusedFile(file, 'leads into .git');
  if (INSTRUCTION_FILE.test(file) && !INSTRUCTION_FILE.test(path)) {
    throw new RefusedFile(file, `links to ${basename(path)}, which is no instruction file`);
  }
  return path;
}

/** The `root` that binds a path: the project's if the path is written as one of its files, and else none. */
export function rootFor({ root, configDir }: { root: string; configDir: string }, file: string): string | undefined {
  const holds = (folder: string): boolean => (file + sep).startsWith(join(folder, sep));
  // In the home folder, the user's own settings lie inside the project.
  const isUsers = holds(configDir) && join(configDir, sep).startsWith(join(root, sep));
  return holds(root) && !isUsers ? root : undefined;
}

/** Where a write would land, even through links to files and folders that do not exist yet. */
export function followLinks(file: string): string {
  let links = 0;
  const follow = (path: string): string => {
    const real = attempt(() => realpathSync.native(path));
    if (real || dirname(path) === path) return real ?? path;
    const folder = follow(dirname(path));
    const entry = join(folder, basename(path));
    const target = attempt(() => readlinkSync(entry));
    if (target === undefined) return entry;
    if (++links > MAX_LINKS) throw new RefusedFile(file, 'is a loop of links');
    // Not `join`, which would cancel a `..` against a name that is itself a link.
    return follow(isAbsolute(target) ? target : folder + sep + target);
  };
  return follow(file);
}

function statsOf(file: string): Stats | undefined {
  try {
    return statSync(file, { throwIfNoEntry: false });
  } catch (error) {
    const code = codeOf(error);
    if (code === 'ENOTDIR') return undefined;
    throw new RefusedFile(file, code === 'ELOOP' ? 'is a loop of links' : `cannot be read (${code})`);
  }
}

function attempt(lookUp: () => string): string | undefined {
  try {
    return lookUp();
  } catch {
    return undefined;
  }
}
