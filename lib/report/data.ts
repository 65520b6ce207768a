import type { Evidence, Scope } from '../rules/schema.ts';

export type Report = {
  /** The project's name, or "All projects". */
  title: string;
  now: number;
  rules: ReportRule[];
  /** Files that could not be read, in the user's words. */
  problems: string[];
};

export type ReportRule = {
  id: string;
  text: string;
  why?: string;
  scope: Scope;
  /** Set when the report covers several projects. */
  project?: string;
  category: string;
  /** `shadowed`: a rule of a nearer scope on the same subject applies instead. */
  state: 'active' | 'candidate' | 'shadowed' | 'archived';
  guarded: boolean;
  /** After decay. */
  confidence: number;
  /** Oldest first, to be joined by straight lines: a jump is two points at one time. */
  history: Point[];
  evidence: Evidence[];
  /** Counts of sessions. */
  outcomes: { followed: number; stopped: number; excepted: number };
  review: { reason: string; command: string }[];
};

export type Point = { time: number; confidence: number };

/** Zero before the rule existed. */
export function confidenceOn({ history }: ReportRule, time: number): number {
  const index = history.findLastIndex((point) => point.time <= time);
  const [from, to] = [history[index], history[index + 1]];
  if (!from) return 0;
  if (!to) return from.confidence;
  return from.confidence + ((to.confidence - from.confidence) * (time - from.time)) / (to.time - from.time);
}

/** When the user put the rule into words, oldest first. */
export function timesSaid({ evidence }: ReportRule): number[] {
  return evidence
    .filter(({ kind, voided }) => !voided && (kind === 'stated' || kind === 'correction'))
    .map(({ ts }) => Date.parse(ts))
    .filter((time) => !Number.isNaN(time))
    .sort((a, b) => a - b);
}
