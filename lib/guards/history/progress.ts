// What a session's calls amount to for a `did` or a `changed`. Each call is read once, and moves the progress on.

import { posix } from 'node:path';
import { clip } from '../../rules/body.ts';
import { hash } from '../../rules/hash.ts';
import { isCommandClass, isInClass, runsCheck } from '../command-classes.ts';
import type { Action } from '../facts/fact.ts';
import { DOCUMENTATION, matchesGlobs } from '../globs.ts';
import { inRepository, resolvePath } from '../paths.ts';
import type { Guard } from '../schema.ts';
import type { Touch } from '../shell/files.ts';
import { stagingOf } from '../shell/staging.ts';
import { innermost, type Step, stepsProvenBefore } from '../shell/step.ts';
import type { Progress, Situation, SituationWithParser, Standing } from '../situation.ts';
import { type Episode, episodeOf, sourceEditsOf } from './episode.ts';
import { isCommandItem, isDoneIn } from './items.ts';
import { stepsInside, stepsOfCommitHook } from './scripts.ts';
import { isChainShownToPass, isShownToPass } from './shown.ts';
import type { Tracked } from './tracked.ts';

/** A replay judges many calls of one session, whose list grows but never changes. */
const progressBySession = new WeakMap<object, Record<string, Progress>>();

/** Tests with the same key share their progress, and one that is edited starts again. */
export function progressKey({ did, changed, ignore }: Tracked, root: string): string {
  return hash(JSON.stringify({ did, changed, ignore, root }));
}

export function progressOf(test: Tracked, situation: SituationWithParser): Progress {
  const { earlier = [], resume } = situation;
  const known = resume?.guards ?? progressBySession.get(earlier) ?? {};
  progressBySession.set(earlier, known);
  const key = progressKey(test, situation.root);
  let progress = known[key] ?? { calls: 0, checks: [] };
  for (const call of earlier.slice(Math.max(0, progress.calls - (resume?.skipped ?? 0)))) {
    progress = progressAfter(episodeOf(call, situation), progress, test, situation);
    // Kept call by call, so that what was read is not lost if time runs out.
    known[key] = progress;
  }
  return progress;
}

/** The progress once the commands before this one in its line have run, and a commit's own hook. */
export function progressAt(
  { step, activity, moment }: Action,
  test: Tracked,
  situation: SituationWithParser,
): Progress {
  const before = progressOf(test, situation);
  if (!step) return before;
  const steps = activity.steps.slice(0, Math.max(0, activity.steps.indexOf(step)));
  const hook = moment === 'commit' && test.did ? stepsOfCommitHook(step, situation) : [];
  const checks = hook.filter((inner) => test.did?.some((item) => surelyRuns(item, inner)));
  const episode = { steps: [...steps, ...checks], touches: [], passed: [...stepsProvenBefore(step), ...checks] };
  return progressAfter(episode, before, test, situation);
}

/** Nothing is required of a turn that edited no code, or of a commit of documentation alone, unless the guard is about that. */
export function involvesNoCode(
  action: Action,
  progress: Progress,
  test: Tracked,
  situation: Situation,
  guard?: Guard,
): boolean {
  if (guard?.when?.some(({ changed }) => changed?.some((glob) => namesDocumentation(glob, situation)))) return false;
  const { codeEditedAt, edited } = progress;
  if (action.moment === 'finish') return codeEditedAt === undefined || codeEditedAt < (action.since ?? '');
  if (action.moment !== 'commit' || codeEditedAt !== undefined) return false;
  const { committed } = stagingOf(action.activity.steps, situation);
  if (committed.some((path) => isCode(test, situation)({ path, action: 'patch' }))) return false;
  return edited === true || committed.length > 0;
}

/** `!x` excludes, and exclusions alone mean any other file of the repository. */
export function isListed(globs: string[], path: string, situation: Situation): boolean {
  const wanted = globs.filter((glob) => !glob.startsWith('!'));
  const excluded = globs.filter((glob) => glob.startsWith('!')).map((glob) => glob.slice(1));
  const isWanted = wanted.length > 0 ? matchesGlobs(wanted, path, situation) : !!inRepository(path, situation);
  return isWanted && !matchesGlobs(excluded, path, situation);
}

/** The glob is read as a path, with the first of any alternatives. */
function namesDocumentation(glob: string, situation: Situation): boolean {
  const path = resolvePath(situation.root, glob.replace(/^\/|\{|,[^}]*\}/g, ''));
  return !glob.startsWith('!') && matchesGlobs(DOCUMENTATION, path, situation);
}

function progressAfter(episode: Episode, before: Progress, test: Tracked, situation: SituationWithParser): Progress {
  const { steps, touches, call } = episode;
  const ts = call?.ts ?? '';
  const summary = call?.ok && !call.background ? call.summary : undefined;
  const edits = (steps.length > 0 ? steps.flatMap(sourceEditsOf) : touches).filter(({ action }) => action !== 'read');
  const needsRun = isCode(test, situation);
  const checks = (test.did ?? []).map((item, at): Progress['checks'][number] => {
    const { standing = 'missing', command, ever } = before.checks[at] ?? {};
    if (!isCommandItem(item)) return { standing: isDoneIn(item, episode, situation) ? 'passed' : standing };
    const runs = steps.filter(
      (step) => runsCheck(item, step) || stepsInside(step, situation).some((inner) => surelyRuns(item, inner)),
    );
    const passed = runs.filter(
      (step) =>
        episode.passed.includes(step) ||
        (summary && (isShownToPass(step, item, steps, summary) || isChainShownToPass(step, steps, summary, situation))),
    );
    return {
      standing: standingAfter({ ...episode, passed }, runs, standing, needsRun),
      command: runs.length > 0 ? clip(runs.at(-1)?.forms[0]?.join(' ') ?? '', 200) : command,
      ever: ever || passed.length > 0 || undefined,
    };
  });
  const isChanged = test.changed && makesChange(test.changed, edits, episode.passed, situation);
  return {
    calls: before.calls + 1,
    checks,
    edited: before.edited || edits.some(({ path }) => inRepository(path, situation)),
    codeEditedAt: edits.some(needsRun) ? ts : before.codeEditedAt,
    changedAt: isChanged ? ts : before.changedAt,
  };
}

/** Inside a script, a name such as `format:check` gets no benefit of the doubt. */
function surelyRuns(item: string, step: Step): boolean {
  return isCommandClass(item) ? isInClass(item, step) : runsCheck(item, step);
}

function isCode({ ignore = DOCUMENTATION }: Tracked, situation: Situation): (touch: Touch) => boolean {
  return ({ path, action }) =>
    action !== 'read' && !!inRepository(path, situation) && !matchesGlobs(ignore, path, situation);
}

function standingAfter(
  { steps, touches, passed, failed }: Episode,
  runs: Step[],
  before: Standing,
  needsRun: (touch: Touch) => boolean,
): Standing {
  let standing = steps.length === 0 && before !== 'missing' && touches.some(needsRun) ? 'stale' : before;
  for (const step of steps) {
    if (!runs.includes(step)) {
      if (standing !== 'missing' && sourceEditsOf(step).some(needsRun)) standing = 'stale';
    } else if (passed.includes(step)) standing = 'passed';
    else if (failed && step === steps.at(-1)) standing = 'failed';
    else if (standing !== 'passed') standing = failed ? 'missing' : 'hidden';
  }
  return standing;
}

function makesChange(globs: string[], edits: Touch[], passed: Step[], situation: Situation): boolean {
  // A generator such as `changeset` writes the file without naming it.
  const generators = globs.map((glob) => posix.dirname(glob).replace(/^[^\w!]+/, '')).filter(Boolean);
  return (
    passed.some((step) => generators.includes(innermost(step)[0] ?? '') && innermost(step)[1] !== 'status') ||
    edits.some(({ path, action }) => action !== 'delete' && isListed(globs, path, situation))
  );
}
