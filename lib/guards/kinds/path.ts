import { posix } from 'node:path';
import type { Activity } from '../activity.ts';
import { matchesGlobs, wildcardCovers } from '../globs.ts';
import { isWithin, resolvePath, shownPath } from '../paths.ts';
import type { PathGuard } from '../released-schema.ts';
import type { Touch } from '../shell/files.ts';
import { stagingOf } from '../shell/staging.ts';
import type { Situation } from '../situation.ts';
import type { Breach, Verdict } from './verdict.ts';

const DOES = { edit: 'edits', delete: 'deletes', read: 'reads', commit: 'would commit' };

export function judgePath(guard: PathGuard, activity: Activity, situation: Situation): Verdict {
  const isProtected = (path: string): boolean =>
    matchesGlobs(guard.paths, path, situation) && !matchesGlobs(guard.except, path, situation);
  const breach = (action: keyof typeof DOES, path: string, advice?: string): Breach => ({
    what: `${DOES[action]} ${shownPath(path, situation)}`,
    advice,
    narrowing: shownPath(path, situation),
    subject: { kind: 'file', action, path: shownPath(path, situation), globs: guard.paths },
  });

  const breaches = activity.touches.flatMap((touch) => {
    const path = [touch.path, ...alsoReachedBy(touch, guard, situation)].find(isProtected);
    const action = touch.action === 'read' || touch.action === 'delete' ? touch.action : 'edit';
    return path && isForbidden({ ...touch, path }, guard, situation) ? breach(action, path) : [];
  });
  if (!guard.actions.includes('commit')) return { breaches, followed: false };

  const { named, committed, commits, changed } = stagingOf(activity.steps, situation);
  const advice = 'Stage the other files by name, and unstage this one if it is staged.';
  for (const path of new Set([...named, ...committed].filter(isProtected)))
    breaches.push(breach('commit', path, advice));
  return { breaches, followed: commits && changed.some(isProtected) };
}

function isForbidden({ action, path, removed }: Touch, { actions }: PathGuard, situation: Situation): boolean {
  if (action === 'read' || action === 'delete') return actions.includes(action);
  if (actions.includes('edit')) return true;
  const exists = removed ? true : situation.exists?.(path);
  if (!exists) return exists === false && actions.includes('create');
  return actions.includes('modify') && !isNew(path, situation);
}

/** A migration that is still being written is not yet one of the existing ones. */
function isNew(path: string, situation: Situation): boolean {
  const createdHere = situation.earlier?.some(
    (call) => call.action === 'write' && resolvePath(call.cwd, call.path ?? '') === path,
  );
  return (
    createdHere === true &&
    (situation.changes?.(posix.dirname(path))?.untracked ?? []).some((file) => resolvePath('/', file) === path)
  );
}

/** Protected files that a wildcard (`cat .env*`) or the deletion of a folder above them would reach. */
function alsoReachedBy({ path, action }: Touch, { paths }: PathGuard, situation: Situation): string[] {
  // The shell's `*` leaves out names that start with a dot.
  const seesHidden = posix.basename(path).startsWith('.');
  return paths
    .flatMap((glob) => [
      resolvePath(situation.root, glob.replace(/^\/|\/\*\*$/g, '')),
      resolvePath(posix.dirname(path), glob),
    ])
    .filter((file) => seesHidden || action === 'delete' || !posix.basename(file).startsWith('.'))
    .filter(
      (file) =>
        (wildcardCovers(path, file) || (action === 'delete' && isWithin(path, file))) && situation.exists?.(file),
    );
}
