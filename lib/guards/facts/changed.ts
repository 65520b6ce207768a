import { involvesNoCode, isListed, progressAt } from '../history/progress.ts';
import { inRepository } from '../paths.ts';
import { stagingOf } from '../shell/staging.ts';
import type { Situation } from '../situation.ts';
import type { Action, Fact, Reading } from './fact.ts';

/** Files in the commit, the branch or the turn. A required change also counts if it is elsewhere in the work on the branch. */
export const changed: Fact<'changed'> = {
  moments: ['run', 'branch', 'commit', 'push', 'pr', 'finish'],
  read(globs, action, situation, { test, part, guard }) {
    const tracked = { changed: globs, ignore: test.ignore };
    const progress = progressAt(action, tracked, situation);
    const { changedAt } = progress;
    const among = (paths: string[]): Reading => {
      const path = paths.find((file) => isListed(globs, file, situation));
      return readingOf(globs, path && (inRepository(path, situation) ?? path));
    };
    if (part === 'require') {
      if (involvesNoCode(action, progress, tracked, situation, guard)) return undefined;
      return changedAt === undefined ? among(workOnBranch(action.cwd, situation)) : readingOf(globs, globs[0]);
    }
    if (action.moment === 'finish')
      return readingOf(globs, changedAt !== undefined && changedAt >= (action.since ?? '') ? globs[0] : undefined);
    const paths = filesOf(action, situation);
    if (paths) return among(paths);
    // Git could not tell, so what the session edited stands in, unless the commit may really hold no file.
    const mayBeEmpty = action.step?.forms.flat().some((word) => /^--(?:amend|allow-empty)$/.test(word));
    return changedAt === undefined || mayBeEmpty ? undefined : readingOf(globs, globs[0]);
  },
  describe: (globs) => `a change to ${globs.map((glob) => `\`${glob}\``).join(' or ')}`,
};

function readingOf(globs: string[], found: string | undefined): Reading {
  if (found) return { holds: true, detail: `\`${found}\` has changed` };
  const check = globs.find((glob) => !glob.startsWith('!')) ?? '**';
  return {
    holds: false,
    detail: `nothing in \`${check}\` has changed`,
    advice: `Add or update \`${check}\` first.`,
    subject: { kind: 'skip', check },
  };
}

function filesOf({ moment, activity, cwd }: Action, situation: Situation): string[] | undefined {
  if (moment === 'run' || moment === 'branch') return workOnBranch(cwd, situation);
  const { committed } = stagingOf(activity.steps, situation);
  const files = [...committed, ...(moment === 'commit' ? [] : (situation.branchFiles?.(cwd) ?? []))];
  // A commit or pull request is never empty, so git could not tell.
  return files.length > 0 ? files : undefined;
}

function workOnBranch(folder: string, { changes, branchFiles }: Situation): string[] {
  return [...Object.values(changes?.(folder) ?? {}).flat(), ...(branchFiles?.(folder) ?? [])];
}
