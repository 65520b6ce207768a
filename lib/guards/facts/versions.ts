// The files that an action changes, before and after it.
import { LIMITS } from '../../rules/limits.ts';
import { DOCUMENTATION, matchesGlobs } from '../globs.ts';
import { inRepository } from '../paths.ts';
import type { Guard, Test } from '../schema.ts';
import type { Touch } from '../shell/files.ts';
import type { Situation } from '../situation.ts';
import type { Action } from './fact.ts';

/** Unless `whole`, the texts are only the part that is replaced and what replaces it. A new file has no `before`. */
export type Versions = { path: string; before?: string; after: string; whole: boolean };

type Scope = { test: Test; guard?: Guard };

/** Leaves out the files that the guard does not concern, and those whose text cannot be told. */
export function versionsOf({ touch, activity }: Action, situation: Situation, scope: Scope): Versions[] {
  if (!touch || !isInScope(touch.path, situation, scope)) return [];
  // A file that is moved keeps its lines.
  const mayMove = activity.touches.some(({ action, added }) => action === 'write' && added === undefined);
  if (touch.action === 'delete' ? mayMove : touch.added === undefined) return [];
  const versions = edited(touch, activity.touches, situation);
  return versions ? [versions] : [];
}

/** Documentation counts only where the guard asks for it, and for a rule about code only by its file type. */
function isInScope(path: string, situation: Situation, { test, guard }: Scope): boolean {
  if (inRepository(path, situation) === undefined) return false;
  if (!matchesGlobs(DOCUMENTATION, path, situation)) return true;
  const named = [test, ...(guard?.when ?? [])]
    .flatMap((each) => each.path ?? [])
    .filter((glob) => typeof glob !== 'string' || !glob.startsWith('!'));
  const isCodeRule = test.in === 'code' || test.in === 'comments';
  return named.some((glob) => !isCodeRule || typeof glob !== 'string' || /\.[\w{},]+$/.test(glob));
}

/** An edit is read in its place, since it may lie inside a comment, and with the call's other edits of the file. */
function edited(touch: Touch, all: Touch[], situation: Situation): Versions | undefined {
  const { path, action, added = '', removed = '' } = touch;
  const before = situation.fileText?.(path)?.replaceAll('\r\n', '\n');
  const isUnread = before === undefined && situation.exists?.(path) === true;
  if (added.length > LIMITS.guardedChars || (isUnread && action === 'write')) {
    situation.giveUp?.(`the file is over ${LIMITS.guardedChars / 2 ** 20} MB, or cannot be read`);
    return undefined;
  }
  if (action === 'delete') return before === undefined ? undefined : { path, before, after: '', whole: true };
  const edits = all.filter((other) => other.path === path && other.action !== 'read' && other.action !== 'delete');
  const after = isUnread ? undefined : edits.reduce(applied, before ?? '');
  if (after !== undefined && edits.length > 0) return { path, before, after, whole: true };
  return { path, before: action === 'write' ? before : removed, after: added, whole: false };
}

/** Undefined if the edit's place in the text cannot be told. */
function applied(text: string | undefined, touch: Touch & { everywhere?: boolean }): string | undefined {
  const [added, removed] = [touch.added, touch.removed].map((part) => part?.replaceAll('\r\n', '\n'));
  if (touch.action === 'write') return added;
  if (text === undefined || added === undefined || touch.path.endsWith('.ipynb')) return undefined;
  if (removed === undefined || (removed === '' && text === '')) return text + added;
  if (removed === '' || !text.includes(removed)) return undefined;
  return touch.everywhere ? text.replaceAll(removed, () => added) : text.replace(removed, () => added);
}
