import { statePath } from './context.ts';
import { listNames } from './files.ts';

/** Where a prompt leaves its lessons when the lock is held for too long. */
export function inboxDir(home: string): string {
  return statePath(home, 'inbox');
}

export function hasInbox(home: string): boolean {
  return listNames(inboxDir(home)).length > 0;
}
