import { statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { editOf } from '../../detect/signals/actions.ts';
import { type Revision, revisionsOf } from '../../detect/signals/re-edit.ts';
import { resolvePath } from '../../guards/paths.ts';
import { readIfAllowed } from '../../project/confined.ts';
import { findCheckout, realPath } from '../../project/git.ts';
import { pathIn } from '../../project/root.ts';
import { hash } from '../../rules/hash.ts';
import { redact } from '../../rules/secrets.ts';
import type { Context } from '../../store/context.ts';
import { recordObjection } from '../../store/objections.ts';
import { recentSessions } from '../../store/recent-sessions.ts';
import { openSession } from '../../store/session.ts';
import type { Transcripts } from '../../store/transcripts.ts';
import { gitFacts } from '../guarding/git-status.ts';
import { RE_EDIT_MS, type Touched } from './touched.ts';

const LARGEST_FILE_BYTES = 512 * 1024;
/** Git moves HEAD, and another session logs its edit, within this long of writing the file. */
const SAME_MOMENT_MS = 2_000;
const PARALLEL_SESSIONS = 8;

/** Keeps those changes as signals that were the user's. Only the path is kept, never the text. */
export function recordReEdits(context: Context, transcripts: Transcripts, transcript: string, files: Touched[]): void {
  for (const file of files) {
    const { path, changed } = file;
    const shown = pathIn(context.root, realPath(path));
    if (!shown || revisionsIn(transcripts, transcript, file).length === 0) continue;
    if (isFromGit(file) || isFromOtherSession(context, file)) continue;
    const key = hash(`${path} ${changed}`);
    recordObjection(context, {
      kind: 're-edit',
      subject: editOf(path),
      key,
      session: context.session,
      example: redact(shown),
      file,
    });
  }
}

/** What was changed in the agent's text. Empty once the file has changed again. */
export function revisionsIn(
  transcripts: Transcripts,
  transcript: string,
  { path, changed, agent }: Touched,
): Revision[] {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats?.mtimeMs !== changed) return [];
  const text = readIfAllowed(path, { limit: LARGEST_FILE_BYTES });
  if (text === undefined) return [];
  const steps = transcripts.latestSteps(transcript, agent);
  return revisionsOf(steps, { path, changed, text }, changed - RE_EDIT_MS);
}

/** A checkout, reset, merge or stash moves HEAD. A restore leaves the file as git has it. */
function isFromGit({ path, changed }: Touched): boolean {
  const checkout = findCheckout(realPath(dirname(path)));
  if (!checkout) return false;
  const moved = statSync(join(checkout.gitDir, 'logs', 'HEAD'), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (moved >= changed && moved - changed < SAME_MOMENT_MS) return true;
  const changes = gitFacts((folder) => folder).changes?.(checkout.root);
  return (
    changes !== undefined &&
    !Object.values(changes)
      .flat()
      .includes(resolvePath('/', realPath(path)))
  );
}

function isFromOtherSession(context: Context, { path, changed }: Touched): boolean {
  const others = recentSessions(context.home).filter((id) => id !== context.session);
  return others
    .slice(0, PARALLEL_SESSIONS)
    .flatMap((id) => openSession(context, id).latest('call', 100))
    .some(
      ({ path: edited, action, ts }) =>
        edited === path && action !== 'read' && Math.abs(Date.parse(ts) - changed) < SAME_MOMENT_MS,
    );
}
