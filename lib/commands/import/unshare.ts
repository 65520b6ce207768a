import { basename, join } from 'node:path';
import type { Draft } from '../../store/draft.ts';
import type { PastEdit } from '../../store/history.ts';
import { readEditedFile } from '../../store/rule-folder.ts';

/**
 * For undoing `share`: takes the team file out of the repository, and returns the edits that are left to reverse.
 * The file is kept in the store, since it may have been edited since.
 */
export function unshare(draft: Draft, edits: PastEdit[]): PastEdit[] {
  const { home, root, now } = draft.context;
  const shared = draft.rules.filter((rule) => rule.scope === 'team' && edits.some(({ id }) => id === rule.id));
  for (const { file } of shared) {
    const backup = join(home, 'backups', 'unshared', `${now.getTime()}-${basename(file)}`);
    draft.steps.push({ write: backup, content: readEditedFile(file, root) }, { remove: file });
  }
  return edits.filter(({ scope }) => scope !== 'team');
}
