// What the instruction files of a working tree held when they were last read. Hooks load this, so it stays small.
import { hash } from '../../rules/hash.ts';
import { type Context, projectStatePath } from '../context.ts';
import { readOwn } from '../files.ts';

export type Seen = {
  /** The files and folders to watch, and their fingerprint. */
  paths: string[];
  fingerprint: string;
  /** The files below the top, as of the last walk of the tree. */
  nested: string[];
  /** The ids of all lines, and of those that the agent wrote. */
  lines: string[];
  byAgent: string[];
};

type Tree = Pick<Context, 'home' | 'slug' | 'root'>;

export function readSeen(tree: Tree): Seen | undefined {
  const seen = readOwn<Seen>(seenFile(tree));
  return Array.isArray(seen?.paths) ? seen : undefined;
}

export function seenFile(tree: Tree): string {
  return projectStatePath(tree, `written-${hash(tree.root)}.json`);
}
