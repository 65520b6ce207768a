import { wildcardCovers } from '../globs.ts';
import { isWithin, resolvePath } from '../paths.ts';
import type { Changes, Situation } from '../situation.ts';
import { touchesOf } from './files.ts';
import { type Git, gitOf } from './git.ts';
import { hasFlag } from './options.ts';
import type { Step } from './step.ts';

/** `named` are the paths that the line gives to `git add` or `git commit`, and `committed` all that its commits hold. */
export type Staging = { named: string[]; committed: string[]; commits: boolean; changed: string[] };

const NO_CHANGES: Changes = { staged: [], modified: [], untracked: [] };
const EXCLUDING = /^:(?:[!^]|\(exclude\))/;

/** Plays a line's `git add`, `reset` and `commit` over the present status, since most commits stage as they go. */
export function stagingOf(steps: Step[], situation: Situation): Staging {
  const commit = steps.map(gitOf).find((git) => git?.subcommand === 'commit');
  const changes = (commit && situation.changes?.(commit.folder)) || NO_CHANGES;
  const [staged, modified, untracked] = [changes.staged, changes.modified, changes.untracked].map(
    (paths) => new Set(paths.map((path) => resolvePath('/', path))),
  ) as [Set<string>, Set<string>, Set<string>];
  const changed = [...staged, ...modified, ...untracked];
  const named: string[] = [];
  const committed: string[] = [];

  for (const step of steps) {
    for (const { path, action, added } of touchesOf(step)) {
      const ignored = path.endsWith('/.gitignore') || path.endsWith('/info/exclude');
      const lines = ignored ? (added ?? '').split('\n').filter(Boolean) : [];
      if (action === 'delete') drop([modified, untracked], (file) => isWithin(path, file));
      else if (ignored) drop([untracked], (file) => lines.some((line) => isIgnoredBy(line, file)));
      else if (action !== 'read' && !modified.has(path) && !staged.has(path)) untracked.add(path);
    }
    const git = gitOf(step);
    if (!git || hasFlag(git.options, '--dry-run')) continue;
    const covers = coverageOf(git);
    if (git.subcommand === 'add' && !hasFlag(git.options, '-n')) {
      const candidates = hasFlag(git.options, '-u', '--update') ? [...modified] : [...modified, ...untracked];
      for (const file of candidates.filter(covers)) staged.add(file);
      named.push(...pathsOf(git));
    } else if (git.subcommand === 'commit') {
      const all = hasFlag(git.options, '-a', '--all');
      const only = git.operands.length > 0;
      committed.push(...(only ? [...staged, ...modified].filter(covers) : [...staged, ...(all ? modified : [])]));
      named.push(...pathsOf(git));
    } else if (unstages(git)) {
      drop(git.subcommand === 'reset' ? [staged] : [staged, modified], covers);
    }
  }
  return { named, committed, commits: commit !== undefined, changed };
}

function unstages({ subcommand, options }: Git): boolean {
  if (subcommand === 'reset') return !hasFlag(options, '--soft');
  return subcommand === 'rm' || subcommand === 'restore';
}

function pathsOf({ operands, folder }: Git): string[] {
  const paths = operands.filter((operand) => !EXCLUDING.test(operand) && !operand.startsWith('HEAD'));
  return paths.map((path) => (path === ':/' ? '/' : resolvePath(folder, path)));
}

/** Whether the step's pathspecs take in a file. None at all takes in every file. */
function coverageOf(git: Git): (file: string) => boolean {
  const included = pathsOf(git);
  const excluded = git.operands
    .filter((operand) => EXCLUDING.test(operand))
    .map((operand) => resolvePath(git.folder, operand.replace(EXCLUDING, '')));
  const within = (paths: string[], file: string): boolean =>
    paths.some((path) => isWithin(path, file) || wildcardCovers(path, file));
  return (file) => (included.length === 0 || within(included, file)) && !within(excluded, file);
}

function isIgnoredBy(line: string, file: string): boolean {
  const name = line.trim().replace(/^\/|\/$/g, '');
  return `${file}/`.includes(`/${name}/`) || wildcardCovers(`**/${name}`, file);
}

function drop(sets: Set<string>[], test: (file: string) => boolean): void {
  for (const set of sets) for (const file of set) if (test(file)) set.delete(file);
}
