import type { PastCall } from './call.ts';
import type { ShellParser } from './shell/step.ts';

export type Standing = 'passed' | 'missing' | 'stale' | 'failed' | 'hidden';

/** What the first `calls` calls of a session amount to for one order guard. */
export type Progress = {
  calls: number;
  /** For each of the guard's checks: how it stands, the command that last ran it, and whether it ever passed. */
  checks: { standing: Standing; command?: string; ever?: boolean }[];
  /** Any file of the repository was edited. */
  edited?: boolean;
  /** When code was last edited. Empty if that call has no time. */
  codeEditedAt?: string;
  /** When a file in `changed` was last written. */
  changedAt?: string;
};

/** What `git status` shows, as absolute paths. Deletions are left out. */
export type Changes = { staged: string[]; modified: string[]; untracked: string[] };

/** One thing that the user said, with the agent's `offer` that it answers. */
export type Exchange = {
  text: string;
  offer?: string;
  /** The calls that followed, up to the user's next words. */
  calls?: () => PastCall[];
  /** It belongs to an earlier turn. */
  isOver?: boolean;
};

/** What a judge may know beside the call. A fact that is missing never counts against the call. */
export type Situation = {
  /** The top of the work tree. */
  root: string;
  /** Another spelling of `root`, through a symbolic link. */
  rootAlias?: string;
  home?: string;
  /** The file system takes `A` and `a` for the same name. */
  ignoreCase?: boolean;
  branch?: (directory: string) => string | undefined;
  /** The folder lies in another repository, where only global rules hold. */
  isOtherProject?: (directory: string) => boolean;
  changes?: (directory: string) => Changes | undefined;
  /** Files that the branch has changed since it left the default branch. */
  branchFiles?: (directory: string) => string[] | undefined;
  /** Each file's text in the last commit, followed through a rename, or in the index. */
  gitTexts?: (directory: string, paths: string[], from: 'HEAD' | 'index') => (string | undefined)[] | undefined;
  exists?: (path: string) => boolean;
  fileText?: (path: string) => string | undefined;
  /** What the user typed in this turn, oldest first. A skill appears as typed: `/commit`. */
  prompts?: string[];
  /** The prompts of the whole session that invoke a skill. */
  typedSkills?: () => string[];
  /** The instructions of a skill or slash command. */
  skillText?: (name: string) => string | undefined;
  /** The agent's last message before this turn, which a "yes" answers. */
  lastMessage?: string;
  /** What the user said in this turn and the few before it, where a request may still be open. */
  pending?: Exchange[];
  /** The session's finished calls, oldest first. */
  earlier?: PastCall[];
  /** Progress to go on from, by `progressKey`; judging brings it up to date. `earlier` lacks the first `skipped` calls. */
  resume?: { guards: Record<string, Progress>; skipped: number };
  /** Is told why a guard could not look at all of the call. */
  giveUp?: (why: string) => void;
  /** Nothing waits for the verdict, so only a user's regex is timed. A time limit costs a thread for each call. */
  unhurried?: boolean;
};

/** The shell parser is passed in with the situation, because a hook loads it only for a command that needs it. */
export type SituationWithParser = Situation & { parseShell: ShellParser };
