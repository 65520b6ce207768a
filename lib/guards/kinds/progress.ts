// What a session's calls amount to for an order guard. Each call is read once, and moves the progress on.

import { posix } from 'node:path';
import { clip } from '../../rules/body.ts';
import { hash } from '../../rules/hash.ts';
import { type Activity, pastActivityOf } from '../activity.ts';
import type { PastCall } from '../call.ts';
import { DOCUMENTATION, matchesGlobs } from '../globs.ts';
import { inRepository } from '../paths.ts';
import type { OrderGuard } from '../released-schema.ts';
import { type Touch, touchesOf } from '../shell/files.ts';
import { innermost, type Step } from '../shell/step.ts';
import type { Progress, Situation, SituationWithParser, Standing } from '../situation.ts';
import { runsCheck } from './checks.ts';

/** A command line or file edit, with the steps known to have succeeded. */
type Episode = Pick<Activity, 'steps' | 'touches'> & { passed: Step[]; failed?: boolean; ts?: string };

/** A replay judges many calls of one session, whose list grows but never changes. */
const progressBySession = new WeakMap<PastCall[], Record<string, Progress>>();
const episodes = new WeakMap<PastCall, Episode>();

/** Guards with the same key share their progress, and one that is edited starts again. */
export function progressKey({ run, changed, ignore }: OrderGuard, root: string): string {
  return hash(JSON.stringify([run, changed, ignore, root]));
}

export function progressOf(guard: OrderGuard, situation: SituationWithParser): Progress {
  const { earlier = [], resume } = situation;
  const known = resume?.guards ?? progressBySession.get(earlier) ?? {};
  progressBySession.set(earlier, known);
  const key = progressKey(guard, situation.root);
  let progress = known[key] ?? { calls: 0, checks: [] };
  for (const call of earlier.slice(progress.calls - (resume?.skipped ?? 0))) {
    progress = progressAfter(episodeOf(call, situation), progress, guard, situation);
    // Kept call by call, so that what was read is not lost if time runs out.
    known[key] = progress;
  }
  return progress;
}

export function progressAfter(episode: Episode, before: Progress, guard: OrderGuard, situation: Situation): Progress {
  const { steps, touches, ts = '' } = episode;
  const edits = (steps.length > 0 ? steps.flatMap(sourceEditsOf) : touches).filter(({ action }) => action !== 'read');
  const needsRun = isCode(guard, situation);
  const checks = (guard.run ?? []).map((check, at) => {
    const { standing = 'missing', command } = before.checks[at] ?? {};
    const run = steps.findLast((step) => runsCheck(check, step));
    return {
      standing: standingAfter(episode, standing, check, needsRun),
      command: run ? clip(run.forms[0]?.join(' ') ?? '', 200) : command,
    };
  });
  return {
    calls: before.calls + 1,
    checks,
    edited: before.edited || edits.some(({ path }) => inRepository(path, situation)),
    codeEditedAt: edits.some(needsRun) ? ts : before.codeEditedAt,
    changed: before.changed || makesChange(guard, edits, episode.passed, situation),
  };
}

export function isCode({ ignore = DOCUMENTATION }: OrderGuard, situation: Situation): (touch: Touch) => boolean {
  return ({ path, action }) =>
    action !== 'read' && !!inRepository(path, situation) && !matchesGlobs(ignore, path, situation);
}

function standingAfter(
  { steps, touches, passed, failed }: Episode,
  before: Standing,
  check: string,
  needsRun: (touch: Touch) => boolean,
): Standing {
  let standing = steps.length === 0 && before !== 'missing' && touches.some(needsRun) ? 'stale' : before;
  for (const step of steps) {
    if (!runsCheck(check, step)) {
      if (standing !== 'missing' && sourceEditsOf(step).some(needsRun)) standing = 'stale';
    } else if (passed.includes(step)) standing = 'passed';
    else if (failed && step === steps.at(-1)) standing = 'failed';
    else if (standing !== 'passed') standing = failed ? 'missing' : 'hidden';
  }
  return standing;
}

function makesChange({ changed = [] }: OrderGuard, edits: Touch[], passed: Step[], situation: Situation): boolean {
  // A generator such as `changeset` writes the file without naming it.
  const generators = changed.map((glob) => posix.dirname(glob).replace(/^\W+/, '')).filter(Boolean);
  return (
    passed.some((step) => generators.includes(innermost(step)[0] ?? '') && innermost(step)[1] !== 'status') ||
    edits.some(({ path, action }) => action !== 'delete' && matchesGlobs(changed, path, situation))
  );
}

/** Clearing `dist` or `coverage`, or saving a program's output, changes no source. */
function sourceEditsOf(step: Step): Touch[] {
  const [program = ''] = innermost(step);
  const savesOutput = (touch: Touch): boolean =>
    touch.added === undefined &&
    !/^(?:cat|tee|sed|awk|jq)$/.test(program) &&
    step.redirects.some(({ path }) => path === touch.path);
  return touchesOf(step).filter((touch) =>
    touch.action === 'delete' ? posix.extname(touch.path) !== '' : !savesOutput(touch),
  );
}

function episodeOf(call: PastCall, situation: SituationWithParser): Episode {
  const known = episodes.get(call);
  if (known) return known;
  const { ok, background, ts } = call;
  const { steps, touches, proven } = pastActivityOf(call, situation);
  const episode = { steps, touches: ok ? touches : [], passed: ok && !background ? proven : [], failed: !ok, ts };
  episodes.set(call, episode);
  return episode;
}
