// Turns a call into the moments that a guard can be about.
import type { Activity } from './activity.ts';
import type { Call } from './call.ts';
import type { Action } from './facts/fact.ts';
import { existed } from './facts/new.ts';
import { MOMENT_COMMANDS, testsOf, usesFact } from './guard.ts';
import { inRepository, resolvePath } from './paths.ts';
import type { Guard, Moment } from './schema.ts';
import { type Touch, touchesOf } from './shell/files.ts';
import { branchMadeBy, gitOf, isInScratchRepository } from './shell/git.ts';
import { matchesCommand } from './shell/pattern.ts';
import type { Step } from './shell/step.ts';
import type { Situation } from './situation.ts';

/** Returns the actions of the call that a guard is about. Only a global guard follows a command into another project. */
export function actionsIn(
  call: Call,
  activity: Activity,
  situation: Situation,
): (guard: Guard, isGlobal: boolean) => Action[] {
  const line = call.kind === 'shell' ? call.command : undefined;
  const shared = { tool: call.tool, cwd: resolvePath('/', call.cwd), call, activity, line };
  const steps = activity.steps.filter((step) => !isInScratchRepository(step, activity.steps));
  let ownSteps: Step[] | undefined;
  let stepByTouch: Step[] | undefined;

  return (guard, isGlobal) =>
    guard.on.flatMap((moment): Action[] => {
      if (moment === 'finish') return [];
      if (moment === 'tool') return [{ ...shared, moment }];
      if (moment === 'read' || moment === 'edit' || moment === 'create' || moment === 'delete') {
        stepByTouch ??= line === undefined ? [] : activity.steps.flatMap((step) => touchesOf(step).map(() => step));
        return activity.touches.flatMap((touch, index) =>
          isTouchAt(moment, touch, situation) ? { ...shared, moment, touch, step: stepByTouch?.[index] } : [],
        );
      }
      ownSteps ??= steps.filter((step) => isInThisProject(step, situation));
      return (isGlobal ? steps : ownSteps)
        .filter((step) => isStepAt(moment, step, guard))
        .map((step) => ({ ...shared, moment, step, cwd: step.cwd }));
    });
}

function isTouchAt(moment: Moment, touch: Touch, situation: Situation): boolean {
  if (touch.action === 'read' || touch.action === 'delete') return touch.action === moment;
  return moment === 'edit' || (moment === 'create' && existed(touch, situation) === false);
}

function isStepAt(moment: Moment, step: Step, guard: Guard): boolean {
  if (moment === 'run') return true;
  if (moment === 'branch') return branchMadeBy(step) !== undefined;
  return commandsAt(moment, guard).some((pattern) => matchesCommand(pattern, step));
}

/** A ban on committing a file also stops staging it, and a rule on a pull request's text also holds when that is edited. */
export function commandsAt(moment: Moment, guard: Guard): string[] {
  const commands = MOMENT_COMMANDS[moment] ?? [];
  if (moment === 'pr' && usesFact(guard, 'message') && !usesFact(guard, 'did', 'changed', 'command'))
    return [...commands, 'gh pr edit', 'glab mr update'];
  const bansFiles = !guard.require && testsOf(guard).every((test) => Object.keys(test).join() === 'path');
  return moment === 'commit' && bansFiles ? [...commands, 'git add'] : commands;
}

/** "Use pnpm here" says nothing about `cd ../other && npm install`. */
function isInThisProject(step: Step, situation: Situation): boolean {
  const folder = gitOf(step)?.folder ?? step.cwd;
  return inRepository(folder, situation) !== undefined || !situation.isOtherProject?.(folder);
}
