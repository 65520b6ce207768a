// Work that one process leaves for another: a file an item, so that no lock is needed and none is taken twice.
import { join } from 'node:path';
import { statePath } from './context.ts';
import { listNames, readOwn, writeAtomic } from './files.ts';

/** An item with the name of one that is still waiting replaces it. Items come out in the order of their names. */
export function enqueue(dir: string, name: string, item: object): void {
  writeAtomic(join(dir, `${name}.json`), JSON.stringify(item), { durable: false });
}

export function waiting<T>(dir: string): { file: string; item: T | undefined }[] {
  return listNames(dir).map((name) => ({ file: join(dir, name), item: readOwn<T>(join(dir, name)) }));
}

/** Where a prompt leaves the rules that it found when the lock is held for too long. */
export function inboxDir(home: string): string {
  return statePath(home, 'inbox');
}

export function hasInbox(home: string): boolean {
  return listNames(inboxDir(home)).length > 0;
}
