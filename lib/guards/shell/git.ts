import { isWithin, resolvePath, UNKNOWN_FOLDER } from '../paths.ts';
import type { Situation } from '../situation.ts';
import { hasFlag, type Options, optionsOf, valuesOf } from './options.ts';
import { innermost, type Step } from './step.ts';

/** A git step: `operands` follow the subcommand, and `folder` allows for `git -C`. */
export type Git = { subcommand: string; operands: string[]; folder: string; options: Options };

/** `git push --all` reaches whichever branch is protected. */
export const EVERY_BRANCH = '*';

const CREATING = ['-b', '-B', '-c', '-C', '--create', '--force-create', '--orphan'];
/** What `git check-ref-format` refuses. */
const NO_BRANCH_NAME = /^[./]|\/$|\/\.|[*?[: \\]|\.lock$/;
/** With any other flag, `git branch` lists, deletes or configures. */
const BESIDE_NEW_BRANCH = /^(?:git-.|-[fqt]|--(?:force|quiet|track|no-track|create-reflog|no-pager))$/;

export function gitOf(step: Step): Git | undefined {
  if (innermost(step)[0] !== 'git') return undefined;
  const options = optionsOf(innermost(step));
  const [subcommand = '', ...operands] = options.operands;
  return { subcommand, operands, options, folder: valuesOf(options, 'git-C').reduce(resolvePath, step.cwd) };
}

/** The branches that a step would change, allowing for each checkout earlier in the line. Empty when unknown. */
export function branchesChangedBy(step: Step, steps: Step[], situation: Situation): string[] {
  const git = gitOf(step);
  const current = branchAt(git?.folder ?? step.cwd, steps.slice(0, steps.indexOf(step)), situation);
  const named = git?.subcommand === 'push' ? pushedBy(git) : ['HEAD'];
  return named.flatMap((branch) => (branch === 'HEAD' || branch === '@' ? (current ?? []) : branch));
}

/** The branch that a step makes, or renames one to. */
export function branchMadeBy(step: Step): string | undefined {
  const git = gitOf(step);
  if (!git) return undefined;
  const { subcommand, operands, options } = git;
  if (['checkout', 'switch', 'worktree'].includes(subcommand)) return valuesOf(options, ...CREATING)[0];
  if (subcommand === 'stash') return operands[0] === 'branch' ? operands[1] : undefined;
  if (subcommand !== 'branch') return undefined;
  if (hasFlag(options, '-m', '-M', '--move', '-c', '-C', '--copy')) return operands.at(-1);
  return [...options.flags.keys()].every((flag) => BESIDE_NEW_BRANCH.test(flag)) ? operands[0] : undefined;
}

/** A repository that the line itself has just made, to try something out. */
export function isInScratchRepository(step: Step, steps: Step[]): boolean {
  const folder = gitOf(step)?.folder;
  if (!folder) return false;
  return steps.slice(0, steps.indexOf(step)).some((earlier) => {
    const git = gitOf(earlier);
    const made = git?.subcommand === 'init' && resolvePath(git.folder, git.operands[0] ?? '.');
    return made && made !== steps[0]?.cwd && isWithin(made, folder);
  });
}

function pushedBy({ operands, options }: Git): string[] {
  if (hasFlag(options, '--all', '--mirror', '--branches')) return [EVERY_BRANCH];
  const refspecs = operands.slice(1);
  if (refspecs.length === 0) return hasFlag(options, '--tags') ? [] : ['HEAD'];
  return refspecs.map((refspec) => refspec.slice(refspec.indexOf(':') + 1).replace(/^\+?(?:refs\/heads\/)?/, ''));
}

function branchAt(folder: string, earlier: Step[], situation: Situation): string | undefined {
  const branchOnDisk = (path: string): string | undefined =>
    isWithin(UNKNOWN_FOLDER, path) ? undefined : situation.branch?.(path);
  const original = branchOnDisk(folder);
  let branch = original;
  for (const step of earlier) {
    const git = gitOf(step);
    if (innermost(step).slice(0, 3).join(' ') === 'gh pr checkout') branch = undefined;
    if (!git) continue;
    if (git.subcommand === 'worktree' || git.subcommand === 'clone') {
      const path = git.operands[1];
      if (path && isWithin(resolvePath(git.folder, path), folder))
        branch = valuesOf(git.options, '-b', '-B')[0] ?? git.operands[2];
    } else if (branchOnDisk(git.folder) === original) {
      // Two work trees of a repository are never on one branch, so this is the same tree.
      branch = branchAfter(git, branch, situation);
    }
  }
  return branch;
}

function branchAfter(
  { subcommand, operands, options, folder }: Git,
  before: string | undefined,
  situation: Situation,
): string | undefined {
  if (subcommand === 'branch' && hasFlag(options, '-m', '-M', '--move'))
    return operands.length === 1 || operands[0] === before ? operands.at(-1) : before;
  if (subcommand !== 'checkout' && subcommand !== 'switch') return before;
  const [created] = valuesOf(options, ...CREATING);
  if (created) return created;
  if (hasFlag(options, '-d', '--detach')) return undefined;
  const [target] = operands;
  if (!target) return before;
  if (hasFlag(options, '-t', '--track')) return target.replace(/^(?:refs\/)?(?:remotes\/)?[^/]+\//, '');
  if (subcommand === 'switch') return target;
  const restoresFiles =
    operands.length > 1 ||
    options.beforeDashes === 1 ||
    hasFlag(options, '-p', '--patch', '--ours', '--theirs') ||
    NO_BRANCH_NAME.test(target);
  if (restoresFiles || target === 'HEAD') return before;
  if (options.beforeDashes !== undefined || !situation.exists?.(resolvePath(folder, target))) return target;
  // Git prefers a branch to a path of the same name.
  const isBranch = situation.exists(resolvePath(situation.root, `.git/refs/heads/${target}`));
  return isBranch ? target : before;
}
