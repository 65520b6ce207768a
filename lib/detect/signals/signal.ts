import type { PastCall } from '../../guards/call.ts';

/** At this score a signal is worth a model's attention. docs/history.md has the rates on real sessions. */
export const SIGNIFICANT = 0.5;

/** Twice is coincidence. */
export const ENOUGH_TIMES = 3;

/** Something the user did rather than said. It becomes a rule only when /learn words it. */
export type Signal = {
  /** The same in every session. */
  id: string;
  kind: 're-edit' | 'refusal' | 'sequence' | 'preference';
  /** The confidence ladder that it climbs. */
  evidence: 'implicit' | 'pattern';
  summary: string;
  /** Times in this session. */
  count: number;
  /** With the project's earlier sessions. */
  total: number;
  /** From 0 to 1. */
  significance: number;
  examples: string[];
  /** Evidence keys: one for each implicit objection, and one for a session's habit. */
  keys: string[];
};

/** A prompt or a finished call, as the session file keeps it. */
export type Moment = { text: string } | Pick<PastCall, 'tool' | 'action' | 'command' | 'path'>;

export function scoreOf(...parts: number[]): number {
  const sum = parts.reduce((total, part) => total + part, 0);
  return Math.round(Math.min(1, Math.max(0, sum)) * 100) / 100;
}

export function times(count: number): string {
  return count === 1 ? 'once' : `${count} times`;
}
