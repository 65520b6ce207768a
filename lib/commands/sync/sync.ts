import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import type { TargetName } from '../../formats/sync/targets.ts';
import type { Problem } from '../../rules/refusal.ts';
import type { Context } from '../../store/context.ts';
import type { Level } from '../../store/synced.ts';
import { applySync, changesFile } from './apply.ts';
import type { Change } from './change.ts';
import { notesOn, shownPath } from './notes.ts';
import { type Plan, planSync, type SyncRequest } from './plan.ts';

export type SyncedFile = {
  file: string;
  /** As the user is shown it: relative if it is in the project. */
  path: string;
  target: TargetName;
  level: Level;
  status: 'created' | 'updated' | 'deleted' | 'unchanged';
  rules: number;
  added: string[];
  removed: string[];
  diff: string;
  backup?: string;
};

export type SyncResult = {
  /** False for a dry run, and when the user declined. */
  written: boolean;
  /** How many rules apply and could be synced. */
  activeRules: number;
  files: SyncedFile[];
  notes: string[];
  problems: Problem[];
};

/** Writes the rules that apply into instruction files, if `approve` agrees once it has seen the changes. */
export async function sync(
  context: Context,
  request: SyncRequest,
  approve: (preview: SyncResult) => boolean | Promise<boolean>,
): Promise<SyncResult> {
  const plan = planSync(context, request);
  const preview = previewOf(context, request, plan);
  if (!(await approve(preview))) return preview;
  const { problems, backups } = await applySync(context, plan);
  const files = preview.files
    .filter(({ file }) => !problems.some((problem) => problem.file === file))
    .map((synced) => ({ ...synced, backup: backups.get(synced.file) }));
  return { ...preview, written: true, files, problems };
}

function previewOf(context: Context, request: SyncRequest, plan: Plan): SyncResult {
  const present = plan.changes.filter(({ before, after }) => (before ?? after) !== undefined);
  return {
    written: false,
    activeRules: plan.rules.project.length + plan.rules.user.length,
    files: present.map((change) => describe(shownPath(context, change.file), change)),
    notes: notesOn(context, request, plan),
    problems: plan.problems,
  };
}

function describe(path: string, change: Change): SyncedFile {
  const { file, target, level, before, after, entries, added, removed } = change;
  const options = { context: 2, headerOptions: FILE_HEADERS_ONLY, stripTrailingCr: true };
  const diff = changesFile(change)
    ? createTwoFilesPatch(path, path, before ?? '', after ?? '', undefined, undefined, options)
    : '';
  return { file, path, target, level, status: statusOf(change), rules: entries.length, added, removed, diff };
}

function statusOf({ before, after }: Change): SyncedFile['status'] {
  if (before === after) return 'unchanged';
  if (before === undefined) return 'created';
  return after === undefined ? 'deleted' : 'updated';
}

export type Suggestion = { preference: string; action: 'add' | 'remove'; recommended: true; file: string };

type Request = { file?: string; minConfidence: number; write: boolean };

/** The sync that an agent may ask for: one file, by default the project's CLAUDE.md, and never by force. */
export async function syncInstructionFile(
  context: Context,
  { file, minConfidence, write }: Request,
): Promise<SyncResult & { suggestions: Suggestion[] }> {
  const where = file ? { file } : { to: ['claude' as const], level: 'project' as const };
  const result = await sync(context, { ...where, minConfidence }, () => write);
  const suggestions = result.files.flatMap(({ path, added, removed }) => [
    ...added.map((preference): Suggestion => ({ preference, action: 'add', recommended: true, file: path })),
    ...removed.map((preference): Suggestion => ({ preference, action: 'remove', recommended: true, file: path })),
  ]);
  return { ...result, suggestions };
}
