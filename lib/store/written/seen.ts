// What the instruction files of a working tree held when they were last read. Hooks load this, so it stays small.
import { basename } from 'node:path';
import { hash } from '../../rules/hash.ts';
import { fingerprintOf } from '../cache.ts';
import { type Context, projectStatePath } from '../context.ts';
import { readOwn } from '../files.ts';

export type Seen = {
  at: number;
  /** The files and folders to watch, each with its fingerprint. */
  watched: Record<string, string>;
  /** The files below the top, and the day on which the tree was walked for them. */
  nested: string[];
  walked: string;
  /** Changes with the rules that are tied to lines. */
  ties: string;
  /** The ids of the lines that are no news to the user, and of those that the agent wrote. */
  lines: string[];
  byAgent: string[];
};

type Tree = Pick<Context, 'home' | 'slug' | 'root'>;

export const SEEN_PREFIX = 'written-';

export function readSeen(tree: Tree): Seen | undefined {
  const seen = readOwn<Seen>(seenFile(tree));
  return seen?.watched ? seen : undefined;
}

export function seenFile(tree: Tree): string {
  return projectStatePath(tree, `${SEEN_PREFIX}${hash(tree.root)}.json`);
}

export function changedSince({ watched }: Seen): string[] {
  return Object.keys(watched).filter((path) => fingerprintOf([path]) !== watched[path]);
}

export function isInstructionFile(path: string): boolean {
  return /^(?:claude|agents)(?:\.local)?\.md$/i.test(basename(path));
}
