// The files that an action changes, before and after it.
import { LIMITS } from '../../rules/limits.ts';
import { DOCUMENTATION, matchesGlobs } from '../globs.ts';
import { inRepository, shownPath } from '../paths.ts';
import type { Guard, Test } from '../schema.ts';
import type { Touch } from '../shell/files.ts';
import { gitOf } from '../shell/git.ts';
import { hasFlag } from '../shell/options.ts';
import { stagingOf } from '../shell/staging.ts';
import type { Situation } from '../situation.ts';
import type { Action } from './fact.ts';
import { readText, splitItems, type TextItem } from './text.ts';

/** Unless `whole`, the texts are only the part that is replaced and what replaces it. A new file has no `before`. */
export type Versions = { path: string; before?: string; after: string; whole: boolean };

type Scope = { test: Test; guard?: Guard };

/** Leaves out the files that the guard does not concern, and those whose text cannot be told. */
export function versionsOf(action: Action, situation: Situation, scope: Scope): Versions[] {
  const { touch, activity } = action;
  if (action.moment === 'commit') return committed(action, situation, scope);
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

/** A commit's files against the last commit. Those that it deletes are left out. */
function committed({ step, activity }: Action, situation: Situation, scope: Scope): Versions[] {
  const git = step && gitOf(step);
  if (!git) return [];
  const paths = [...new Set(stagingOf(activity.steps, situation).committed)].filter(
    (path) => isInScope(path, situation, scope) && isNamed(path, situation, scope),
  );
  const old = paths.length > 0 ? situation.gitTexts?.(git.folder, paths, 'HEAD') : undefined;
  if (!old) return [];
  const stagesMore =
    git.operands.length > 0 ||
    hasFlag(git.options, '-a', '--all') ||
    activity.steps.some((each) => gitOf(each)?.subcommand === 'add');
  const staged = stagesMore ? undefined : situation.gitTexts?.(git.folder, paths, 'index');
  return paths.flatMap((path, index) => {
    const onDisk = (): string | undefined =>
      editsOf(path, activity.touches).reduce(applied, situation.fileText?.(path));
    const after = stagesMore ? onDisk() : staged?.[index];
    const isText = after !== undefined && after.length <= LIMITS.guardedChars && !after.includes('\0');
    return isText ? { path, before: old[index], after, whole: true } : [];
  });
}

/** A commit has many files, and the text must be in one that the guard's `path` takes in. */
function isNamed(path: string, situation: Situation, { test, guard }: Scope): boolean {
  const takes = ({ path: items = [] }: Test): boolean => {
    const { wanted, excluded } = splitItems(items);
    const matches = (item: TextItem): boolean =>
      typeof item === 'string'
        ? matchesGlobs([item], path, situation)
        : readText([item], shownPath(path, situation), situation)?.holds === true;
    return !excluded.some(matches) && (wanted.length === 0 || wanted.some(matches));
  };
  return takes(test) && (guard?.when?.some(takes) ?? true);
}

function editsOf(path: string, touches: Touch[]): Touch[] {
  return touches.filter((touch) => touch.path === path && touch.action !== 'read' && touch.action !== 'delete');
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
  const edits = editsOf(path, all);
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
