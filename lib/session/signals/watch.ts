// The part of the signals that runs in every hook. It only looks for a reason to load the rest.
import { statSync } from 'node:fs';
import type { Payload } from '../../hosts/claude-code/payload.ts';
import type { Reply } from '../../hosts/claude-code/reply.ts';
import { scanTail } from '../../hosts/claude-code/transcripts/tail.ts';
import type { Context } from '../../store/context.ts';
import { recordFault } from '../../store/faults.ts';
import type { SessionLog } from '../../store/session.ts';
import type { SessionContext } from '../views/views.ts';

/** A change later than this after the agent's edit is the user's own work, not a reaction. */
export const RE_EDIT_MS = 120_000;

/** Searching this much again costs less than noting that it was searched. */
const RESCANNED_BYTES = 48 * 1024;
const WATCHED_CALLS = 40;
const EDIT_TOOLS = ['Edit', 'Write'];

/** A file that changed, at the time `changed`, soon after the agent edited it. */
export type Touched = { path: string; changed: number; agent?: string };

/** The host has no event for a refusal, so the next hook of any kind finds it in the transcript. */
export async function hearRefusals(payload: Payload, context: SessionContext): Promise<Reply | undefined> {
  const file = payload.transcript_path;
  if (!file || payload.agent_id) return undefined;
  try {
    const from = context.log.latest('scanned', 1)[0]?.end ?? 0;
    const { start, end, mayHoldAct } = scanTail(file, from);
    if (mayHoldAct || end - start > RESCANNED_BYTES)
      context.log.append('scanned', { end, paused: !!context.head.paused });
    if (!mayHoldAct || context.head.paused) return undefined;
    return await (await import('./refusals.ts')).recordRefusals(payload, context, file, start);
  } catch (error) {
    recordFault(context.home, 'signals', error);
    return undefined;
  }
}

export async function noticeReEdits(context: Context, log: SessionLog, transcript: string | undefined): Promise<void> {
  try {
    const touched = transcript ? touchedFiles(log) : [];
    if (transcript && touched.length > 0) (await import('./re-edits.ts')).recordReEdits(context, transcript, touched);
  } catch (error) {
    recordFault(context.home, 'signals', error);
  }
}

/** Each change is given once. */
export function touchedFiles(log: SessionLog): Touched[] {
  const calls = log.latest('call', WATCHED_CALLS);
  const lastEdits = new Map(
    calls.filter(({ tool, ok }) => ok && EDIT_TOOLS.includes(tool)).map((call) => [call.path, call]),
  );
  return [...lastEdits.values()].flatMap(({ path = '', ts, agent }) => {
    const changed = statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    const delay = changed - Date.parse(ts);
    if (delay < 1 || delay > RE_EDIT_MS) return [];
    // The commonest cause by far is the command that ended next.
    const next = calls.find((call) => Date.parse(call.ts) >= changed);
    return !next?.command && log.once(`touched ${changed} ${path}`) ? { path, changed, agent } : [];
  });
}
