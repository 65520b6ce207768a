import type { Activity } from '../activity.ts';
import { describeCheck } from '../describe.ts';
import { FINISH } from '../finish.ts';
import { matchesGlobs } from '../globs.ts';
import type { OrderGuard } from '../released-schema.ts';
import { isInScratchRepository } from '../shell/git.ts';
import { matchesCommand } from '../shell/pattern.ts';
import { stagingOf } from '../shell/staging.ts';
import { stepsProvenBefore } from '../shell/step.ts';
import type { Progress, Situation, SituationWithParser, Standing } from '../situation.ts';
import { isNamedCheck } from './checks.ts';
import { isCode, progressAfter, progressOf } from './progress.ts';
import type { Breach, Verdict } from './verdict.ts';

const WHY: Record<Exclude<Standing, 'passed'>, string> = {
  missing: 'has not passed in this session',
  stale: 'has not passed since the last code edit',
  failed: 'failed when it last ran',
  hidden: 'ran in a way that could hide a failure (a pipe, `;`, `||` or the background)',
};

export function judgeOrder(guard: OrderGuard, activity: Activity, situation: SituationWithParser): Verdict {
  for (const [index, step] of activity.steps.entries()) {
    const moment = guard.before.find((pattern) => pattern !== FINISH && matchesCommand(pattern, step));
    if (!moment || guard.except?.some((pattern) => matchesCommand(pattern, step))) continue;
    if (isInScratchRepository(step, activity.steps)) continue;
    const lineSoFar = { steps: activity.steps.slice(0, index), touches: [], passed: stepsProvenBefore(step) };
    const progress = progressAfter(lineSoFar, progressOf(guard, situation), guard, situation);
    if (moment === 'git commit' && commitsNoCode(guard, activity, progress, situation)) break;
    const breaches = [...missingRuns(guard, progress), ...missingChange(guard, progress, step.cwd, situation)];
    return {
      followed: true,
      breaches: breaches.map((breach) => ({ ...breach, what: `runs \`${moment}\`, but ${breach.what}` })),
    };
  }
  return { breaches: [], followed: false };
}

/** The end of a turn is held up only if code was edited `since` the turn began. */
export function judgeFinish(guard: OrderGuard, since: string, situation: SituationWithParser): Verdict {
  const progress = guard.before.includes(FINISH) ? progressOf(guard, situation) : undefined;
  if (progress?.codeEditedAt === undefined || progress.codeEditedAt < since) return { breaches: [], followed: false };
  return {
    followed: true,
    breaches: [...missingRuns(guard, progress), ...missingChange(guard, progress, situation.root, situation)],
  };
}

function missingRuns(guard: OrderGuard, { checks }: Progress): Breach[] {
  return (guard.run ?? []).flatMap((check, at): Breach[] => {
    const { standing = 'missing', command: lastRun } = checks[at] ?? {};
    if (standing === 'passed') return [];
    const command = describeCheck((isNamedCheck(check) && lastRun) || check);
    const name = isNamedCheck(check) ? `a run of ${describeCheck(check)}` : command;
    const advice = `Run ${command} in the foreground, with no pipe after it, and go on once it passes.`;
    return [{ what: `${name} ${WHY[standing]}`, advice, subject: { kind: 'skip', check } }];
  });
}

function missingChange({ changed }: OrderGuard, progress: Progress, folder: string, situation: Situation): Breach[] {
  if (!changed || progress.changed) return [];
  const onDisk = [
    ...Object.values(situation.changes?.(folder) ?? {}).flat(),
    ...(situation.branchFiles?.(folder) ?? []),
  ];
  if (onDisk.some((path) => matchesGlobs(changed, path, situation))) return [];
  const [check = ''] = changed;
  return [
    {
      what: `nothing in \`${check}\` has changed`,
      advice: `Add or update \`${check}\` first.`,
      subject: { kind: 'skip', check },
    },
  ];
}

/** A commit of documentation alone needs no test run. */
function commitsNoCode(guard: OrderGuard, { steps }: Activity, progress: Progress, situation: Situation): boolean {
  if (progress.codeEditedAt !== undefined) return false;
  const { committed } = stagingOf(steps, situation);
  if (committed.some((path) => isCode(guard, situation)({ path, action: 'patch' }))) return false;
  return progress.edited === true || committed.length > 0;
}
