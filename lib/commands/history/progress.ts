import type { Problem } from '../../rules/refusal.ts';
import type { Tally } from '../../store/transcripts.ts';
import type { PastSession } from './projects.ts';

/** Told often, with the share of a stage that is done, from 0 to 1. */
export type Progress = (stage: string, share: number) => void;

export type ReadReport = {
  sessions: number;
  bytes: number;
  skippedLines: { torn: number; overlong: number };
  problems: Problem[];
};

/** For `tally.onRead`, while these sessions are read. */
export function progressOf(stage: string, sessions: PastSession[], tally: Tally, onProgress?: Progress): () => void {
  const total = sessions.reduce((sum, { transcript }) => sum + transcript.bytes, 1);
  return () => onProgress?.(stage, Math.min(1, tally.bytes / total));
}

export function reportOf(sessions: PastSession[], { bytes, torn, overlong, problems }: Tally): ReadReport {
  return { sessions: sessions.length, bytes, skippedLines: { torn, overlong }, problems };
}
