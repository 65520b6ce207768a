import { readFileSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { hash } from '../rules/hash.ts';
import { listNames, writeAtomic } from './files.ts';

const KEPT_FOR_A_FILE = 10;
/** Every worktree that is synced brings files of its own. */
const KEPT_IN_A_FOLDER = 200;

/** Copies a file of the user's into the store before we change it. Keeps its first copy and the latest ones. */
export function backUp(home: string, file: string, now: Date, folder = ''): string {
  const dir = join(home, 'backups', folder);
  const prefix = `${basename(file).replace(/^\./, '')}.${hash(file).slice(0, 6)}.`;
  const backup = join(dir, prefix + now.toISOString().replaceAll(':', '-'));
  const earlier = listNames(dir).filter((name) => name.startsWith(prefix));
  for (const name of earlier.slice(1, 2 - KEPT_FOR_A_FILE)) rmSync(join(dir, name), { force: true });
  const byAge = listNames(dir).sort((a, b) => stampOf(a).localeCompare(stampOf(b)));
  for (const name of byAge.slice(0, 1 - KEPT_IN_A_FOLDER)) rmSync(join(dir, name), { force: true });
  writeAtomic(backup, readFileSync(file));
  return backup;
}

function stampOf(name: string): string {
  return name.slice(-'2000-01-01T00-00-00.000Z'.length);
}
