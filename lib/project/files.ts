import { spawnSync } from 'node:child_process';
import { type Dirent, existsSync, lstatSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import ignore, { type Ignore } from 'ignore';
import { LIMITS } from '../rules/limits.ts';
import { Refusal } from '../rules/refusal.ts';
import { requireText } from './text.ts';

/** `path` is relative to the root, with forward slashes. */
export type ListedFile = { path: string; bytes: number };

type IgnoreFile = { folder: string; rules: Ignore; telltale: RegExp };

const GIT_OUTPUT_BYTES = 256 * 1024 * 1024;

/**
 * The regular files below `root` that git does not ignore, sorted by path. Links are never followed, and folders
 * named in `skipped` are never entered. With `names`, only the files of those names are listed.
 */
export function listFiles(root: string, skipped: readonly string[], names?: string[]): ListedFile[] {
  const skip = new Set(['.git', ...skipped]);
  const paths = askGit(root, skip) ?? walk(root, skip);
  refuseTooMany(root, paths);
  const wanted = names ? paths.filter((path) => names.includes(path.slice(path.lastIndexOf('/') + 1))) : paths;
  return wanted.sort().flatMap((path) => measure(root, path));
}

/** Git also knows the user's global excludes, and which ignored files are tracked all the same. */
function askGit(root: string, skip: Set<string>): string[] | undefined {
  if (!existsSync(join(root, '.git'))) return undefined;
  const excludes = [...skip].map((folder) => `--exclude=${folder}/`);
  // A repository's own config can name a program as its file monitor.
  const listing = ['-c', 'core.fsmonitor=false', 'ls-files', '-z', '--cached', '--others', '--exclude-standard'];
  const git = spawnSync('git', ['-C', root, ...listing, ...excludes], {
    encoding: 'utf8',
    maxBuffer: GIT_OUTPUT_BYTES,
  });
  if (git.status !== 0) return undefined;
  const isKept = (path: string): boolean =>
    !path.split('/').some((part, at, parts) => at < parts.length - 1 && skip.has(part));
  // A file with a merge conflict is listed once for each side.
  return [...new Set(git.stdout.split('\0'))].filter((path) => path !== '' && isKept(path));
}

function walk(root: string, skip: Set<string>): string[] {
  const paths: string[] = [];
  const pending = [{ folder: '', inherited: [] as IgnoreFile[] }];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { folder, inherited } = next;
    const entries = entriesOf(join(root, folder));
    const hasRules = entries.some((entry) => entry.name === '.gitignore' && entry.isFile());
    const ignores = hasRules ? [...readIgnoreFile(root, folder), ...inherited] : inherited;
    for (const entry of entries) {
      const path = folder + entry.name;
      if (entry.isFile() && !isIgnored(path, ignores)) paths.push(path);
      if (entry.isDirectory() && !skip.has(entry.name) && !isIgnored(`${path}/`, ignores)) {
        pending.push({ folder: `${path}/`, inherited: ignores });
      }
    }
    refuseTooMany(root, paths);
  }
  return paths;
}

/** The nearest .gitignore that speaks of a path decides. */
function isIgnored(path: string, ignores: IgnoreFile[]): boolean {
  for (const { folder, rules, telltale } of ignores) {
    if (!telltale.test(path)) continue;
    const { ignored, unignored } = rules.test(path.slice(folder.length));
    if (ignored || unignored) return ignored;
  }
  return false;
}

function readIgnoreFile(root: string, folder: string): IgnoreFile[] {
  try {
    const text = requireText(join(root, folder, '.gitignore'), { root, limit: LIMITS.sourceFileBytes });
    // Without that option a file named `...` is taken for a path that leaves the folder, and throws.
    return [{ folder, rules: ignore({ allowRelativePaths: true }).add(text), telltale: telltaleOf(text) }];
  } catch {
    return [];
  }
}

/** Matches any path that holds the longest plain run of some pattern. Most hold none, and skip hundreds of regexes. */
function telltaleOf(gitignore: string): RegExp {
  const patterns = gitignore.split('\n').filter((line) => line.trim() !== '' && !line.startsWith('#'));
  const longestRun = (pattern: string): string => {
    const runs = pattern.replace(/\[.*\]|\[.*/, '*').match(/[\w.-]+/g) ?? [];
    return runs.toSorted((a, b) => b.length - a.length)[0] ?? '';
  };
  return new RegExp(patterns.map((pattern) => longestRun(pattern).replaceAll('.', '\\.')).join('|'), 'i');
}

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

/** Git also lists links, submodules and files deleted since the last commit. */
function measure(root: string, path: string): ListedFile[] {
  try {
    const stats = lstatSync(`${root}/${path}`);
    return stats.isFile() ? [{ path, bytes: stats.size }] : [];
  } catch {
    return [];
  }
}

function refuseTooMany(root: string, paths: string[]): void {
  if (paths.length <= LIMITS.listedFiles) return;
  throw new Refusal(
    `${root} holds more than ${LIMITS.listedFiles} files. Run this in one project, or add the rest to .gitignore.`,
  );
}
