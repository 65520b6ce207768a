// Lists the files that the program needs to run, wherever a package manager has put them.
import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Refusal } from '../rules/refusal.ts';

/** `to` is relative to the installed copy. */
export type PackageFile = { from: string; to: string };

type Manifest = { files?: string[]; dependencies?: object; optionalDependencies?: object };

const NEVER_RUN = /\.(?:map|d\.[cm]?ts)$/;

export function ownFiles(source: string): PackageFile[] {
  return ['package.json', ...(manifestOf(source).files ?? [])].flatMap((name) => filesUnder(join(source, name), name));
}

/** Production dependencies, at the top level unless another version is already there. */
export function dependencyFiles(source: string): PackageFile[] {
  const placed = new Map<string, string>();
  const queue = [{ from: source, to: '.' }];
  for (const parent of queue) {
    const { dependencies, optionalDependencies = {} } = manifestOf(parent.from);
    for (const name of Object.keys({ ...dependencies, ...optionalDependencies })) {
      const found = lookupPaths(parent.from, name).find((dir) => existsSync(join(dir, 'package.json')));
      if (!found && name in optionalDependencies) continue;
      if (!found) throw new Refusal(`The package ${name} is missing. Run "npm ci --omit=dev" in ${source}.`);
      const from = realpathSync(found);
      const visible = lookupPaths(parent.to, name).find((dir) => placed.has(dir));
      if (visible && placed.get(visible) === from) continue;
      const to = join(visible ? parent.to : '.', 'node_modules', name);
      placed.set(to, from);
      queue.push({ from, to });
    }
  }
  return [...placed].flatMap(([to, from]) => filesUnder(from, to));
}

export function filesUnder(from: string, to: string): PackageFile[] {
  const stats = statSync(from, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats && !NEVER_RUN.test(from) ? [{ from, to }] : [];
  const names = readdirSync(from).filter((name) => name !== 'node_modules');
  return names.sort().flatMap((name) => filesUnder(join(from, name), join(to, name)));
}

/** Where Node looks for a package, the nearest first. */
function lookupPaths(dir: string, name: string): string[] {
  return [join(dir, 'node_modules', name), ...(dirname(dir) === dir ? [] : lookupPaths(dirname(dir), name))];
}

function manifestOf(dir: string): Manifest {
  return JSON.parse(readFileSync(join(dir, 'package.json'), 'utf8'));
}
