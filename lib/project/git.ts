// Reads .git directly: starting git would cost a hook more than all its other work.

import { realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { LIMITS } from '../rules/limits.ts';
import { readRegular } from './confined.ts';

export type Checkout = {
  /** The top of the working tree. */
  root: string;
  /** Holds this working tree's HEAD and index. */
  gitDir: string;
};

/** The nearest working tree at or above a folder. */
export function findCheckout(dir: string): Checkout | undefined {
  for (let root = dir; ; root = dirname(root)) {
    const gitDir = gitDirAt(root);
    if (gitDir) return { root, gitDir };
    if (dirname(root) === root) return undefined;
  }
}

/** Like `findCheckout`, but a submodule counts as part of the repository around it. */
export function findOuterCheckout(dir: string): Checkout | undefined {
  const checkout = findCheckout(dir);
  if (!checkout || !/[\\/]\.git[\\/](?:worktrees[\\/][^\\/]+[\\/])?modules[\\/]/.test(checkout.gitDir)) return checkout;
  return findOuterCheckout(dirname(checkout.root)) ?? checkout;
}

/** The folder that all worktrees of a repository share. */
export function commonDirOf({ gitDir }: Checkout): string {
  return realPath(resolve(gitDir, readGitFile(gitDir, 'commondir').trim() || '.'));
}

/** The first working tree of a repository, or the repository itself if it is bare. */
export function mainRootOf(checkout: Checkout): string {
  const common = commonDirOf(checkout);
  return basename(common) === '.git' ? dirname(common) : common;
}

/** The branch checked out at a folder. Undefined outside git and on a detached HEAD. */
export function branchAt(dir: string): string | undefined {
  const checkout = findCheckout(dir);
  const branch = checkout && /^ref: refs\/heads\/(.+)/.exec(readGitFile(checkout.gitDir, 'HEAD'))?.[1]?.trim();
  // A repository in the reftable format keeps this placeholder in HEAD.
  return branch === '.invalid' ? undefined : branch;
}

/** A worktree's git folder lies outside it, so these files are bound to no root. Empty if one cannot be read. */
export function readGitFile(dir: string, name: string): string {
  try {
    return readRegular(join(dir, name), LIMITS.gitFileBytes)?.toString() ?? '';
  } catch {
    return '';
  }
}

/** One spelling for a folder, whatever links and letter case led to it. A missing one stays as it is. */
export function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return resolve(path);
  }
}

function gitDirAt(root: string): string | undefined {
  const dotGit = join(root, '.git');
  try {
    const stats = statSync(dotGit, { throwIfNoEntry: false });
    if (!stats?.isFile()) return stats && dotGit;
  } catch {
    return undefined;
  }
  const target = /^gitdir: (.+)/.exec(readGitFile(root, '.git'))?.[1];
  return target && resolve(root, target.trim());
}
