// `replay`: what guards would have stopped in past sessions.

import type { CallStep, Step } from '../../detect/signals/step.ts';
import { pastCallsOf } from '../../guards/call.ts';
import { enforcementOf } from '../../guards/enforcement.ts';
import { keywordsOf } from '../../guards/keywords.ts';
import type { Guard } from '../../guards/schema.ts';
import { clip, oneLine } from '../../rules/body.ts';
import { LIMITS } from '../../rules/limits.ts';
import { Refusal } from '../../rules/refusal.ts';
import { redact } from '../../rules/secrets.ts';
import { skillOnDisk, smallFileText } from '../../session/guarding/situation.ts';
import type { Context } from '../../store/context.ts';
import { findRule } from '../../store/find-rule.ts';
import { type FolderWin, folderWins, outsideLostFolders } from '../../store/folder-rules.ts';
import { readLibrary } from '../../store/library.ts';
import { newTally, type Tally, transcriptsOf } from '../../store/transcripts.ts';
import {
  type PastSession,
  type Progress,
  pastSessions,
  progressOf,
  projectFinder,
  type ReadReport,
  reportOf,
  treeOf,
} from './past-sessions.ts';
import { type Replayed, replaySession } from './session.ts';
import { summaryOf } from './summary.ts';

const KEPT_EXAMPLES = 5;

export type Replay = {
  /** Calls that the guard had to judge. */
  chances: number;
  stopped: number;
  /** Let through because the user had asked for them. */
  waived: number;
  /** "would have stopped 9 of your last 14 PRs" */
  summary: string;
  /** The latest calls that it would have stopped, newest first. */
  examples: { ts: string; session: string; call: string; why: string }[];
};

export type Guarded = { id: string; guards: Guard[] };

export type ReplayReport = ReadReport & { replays: (Replay & { id: string; rule: string; enforces: string })[] };

/** Replays one rule, or every active rule that has a guard, over this project's sessions. */
export function replayRules(context: Context, reference?: string, onProgress?: Progress): ReplayReport {
  const { rules } = readLibrary(context);
  const chosen = reference === undefined ? rules.filter(({ active }) => active) : [findRule(rules, reference)];
  const guarded = chosen.filter(({ guards }) => guards.length > 0);
  if (reference !== undefined && chosen[0] && guarded.length === 0) {
    const { id, unarmed } = chosen[0];
    throw new Refusal(`${id} has no guard to replay${unarmed ? `: ${unarmed}` : ''}. See "instincts help guard".`);
  }
  const wins = folderWins(rules);
  const { found, ...report } = replayHistory(
    context,
    guarded.map((rule) => whereItHolds(rule, wins)),
    onProgress,
  );
  const replays = guarded.flatMap(({ id, text, guards }) => {
    const replay = found.get(id);
    return replay ? { id, rule: text, enforces: enforcementOf(text, guards).enforces, ...replay } : [];
  });
  return { ...report, replays };
}

/** A stored rule's guards as the hook has them: without the folders in which another rule wins. */
export function whereItHolds({ id, guards }: Guarded, wins: FolderWin[]): Guarded {
  return { id, guards: guards.map((guard) => outsideLostFolders(guard, id, wins)) };
}

/** The same for guards that need not be stored, by their `id`. */
export function replayGuards(context: Context, guarded: Guarded[]): Map<string, Replay> {
  return replayHistory(context, guarded).found;
}

/** Reads all of this project's sessions, unless there is no guard to judge them by. */
export function replayHistory(
  context: Context,
  guarded: Guarded[],
  onProgress?: Progress,
): ReadReport & { found: Map<string, Replay> } {
  const tally = newTally();
  const sessions = guarded.length > 0 ? sessionsOf(context, tally) : [];
  tally.onRead = progressOf('Replaying', sessions, tally, onProgress);
  const found = replayOver(context, sessions, guarded, tally);
  return { ...reportOf(sessions, tally), found };
}

export function replayOver(
  context: Context,
  sessions: PastSession[],
  guarded: Guarded[],
  tally: Tally,
): Map<string, Replay> {
  // Without `unless_asked` a requested call is told from one that the rule was never about.
  const rules = guarded.flatMap(({ id, guards }) =>
    guards.map((guard) => ({
      id,
      guard: 'unless_asked' in guard ? { ...guard, unless_asked: false } : guard,
      keywords: keywordsOf(guard),
    })),
  );
  const replays = new Map<string, Replay>(
    guarded.map(({ id }) => [id, { chances: 0, stopped: 0, waived: 0, summary: '', examples: [] }]),
  );
  const replayed = replayerOf(context, rules);
  const read = transcriptsOf(context).reader(tally);
  for (const { transcript, folder } of sessions) {
    for (const { rule, outcome, step, what } of replayed(read(transcript), folder)) {
      const replay = replays.get(rule.id);
      if (!replay) continue;
      replay.chances++;
      if (outcome === 'excepted') replay.waived++;
      if (outcome === 'broken') countStop(replay, step, what);
    }
  }
  for (const { id, guards } of guarded) {
    const replay = replays.get(id);
    if (replay) replay.summary = summaryOf(guards, replay, sessions.length);
  }
  return replays;
}

/** Gives a function that judges the steps of a session which began in `folder`. */
export function replayerOf(
  context: Context,
  rules: Replayed[],
): (steps: Iterable<Step>, folder: string) => ReturnType<typeof replaySession> {
  return (steps, folder) => {
    const trees = new Map<string, string>();
    const rootOf = (cwd: string): string =>
      trees.get(cwd) ?? (trees.set(cwd, treeOf(context, cwd, folder)).get(cwd) as string);
    return replaySession(
      steps,
      rules,
      rootOf,
      (name) => skillOnDisk(name, context),
      (path) => smallFileText(context, path),
    );
  };
}

function sessionsOf(context: Context, { problems }: Tally): PastSession[] {
  return pastSessions(context, projectFinder(context), problems).filter(({ project }) => project === context);
}

function countStop(replay: Replay, step: CallStep, what: string): void {
  replay.stopped++;
  const example = {
    ts: new Date(step.ts).toISOString(),
    session: step.session,
    call: shownCall(step),
    why: redact(what),
  };
  replay.examples = [example, ...replay.examples].sort((a, b) => b.ts.localeCompare(a.ts)).slice(0, KEPT_EXAMPLES);
}

export function shownCall(step: CallStep): string {
  return clip(oneLine(redact(callText(step))), 160);
}

/** The command, or the tool with its file. Not redacted. */
export function callText({ call }: CallStep): string {
  const { command, path = '' } = pastCallsOf(call, { ok: true })[0] ?? {};
  return command?.slice(0, LIMITS.commandChars) || `${call.tool} ${path}`;
}
