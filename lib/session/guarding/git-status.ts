// Starting git is slow, so this is loaded only for guards that look at what a commit holds.
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { resolvePath } from '../../guards/paths.ts';
import type { Changes, Situation } from '../../guards/situation.ts';
import { findCheckout, realPath } from '../../project/git.ts';

const GIT_MS = 2_000;
const BASES = ['origin/HEAD', 'origin/main', 'origin/master', 'main', 'master'];

export function gitFacts(native: (path: string) => string): Pick<Situation, 'changes' | 'branchFiles'> {
  const oncePerTree = <Result>(read: (root: string) => Result): ((folder: string) => Result | undefined) => {
    const known = new Map<string, Result>();
    return (folder) => {
      const root = findCheckout(realPath(native(folder)))?.root;
      if (root && !known.has(root)) known.set(root, read(root));
      return root ? known.get(root) : undefined;
    };
  };
  return { changes: oncePerTree(changesIn), branchFiles: oncePerTree(branchFilesIn) };
}

function changesIn(root: string): Changes | undefined {
  const entries = git(root, ['status', '--porcelain', '-z', '--no-renames', '--untracked-files=all']);
  const having = (code: RegExp): string[] =>
    (entries ?? []).filter((entry) => code.test(entry)).map((entry) => absolute(root, entry.slice(3)));
  return entries && { staged: having(/^[AMT]/), modified: having(/^.[AMT]/), untracked: having(/^\?\?/) };
}

function branchFilesIn(root: string): string[] | undefined {
  for (const base of BASES) {
    const files = git(root, ['diff', '--name-only', '-z', '--diff-filter=d', `${base}...HEAD`, '--']);
    if (files) return files.map((file) => absolute(root, file));
  }
  return undefined;
}

/** Takes no lock on the index, and starts no monitor program that the repository's settings name. */
function git(cwd: string, args: string[]): string[] | undefined {
  // Loading this takes milliseconds, and most verdicts need no git.
  const { spawnSync }: typeof import('node:child_process') = createRequire(join(cwd, '.git'))('node:child_process');
  const options = { cwd, encoding: 'utf8', timeout: GIT_MS, maxBuffer: 64 * 1024 * 1024, windowsHide: true } as const;
  const { status, stdout } = spawnSync('git', ['--no-optional-locks', '-c', 'core.fsmonitor=false', ...args], options);
  return status === 0 ? stdout.split('\0').filter(Boolean) : undefined;
}

function absolute(root: string, file: string): string {
  return resolvePath('/', join(root, file));
}
