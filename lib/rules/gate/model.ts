import type { Meaning } from '../meaning.ts';
import type { Instinct } from '../schema.ts';

export const STAGES = ['Format', 'Non-Contradiction', 'Testability', 'Holdout'] as const;

export type Result = 'PASS' | 'WARN' | 'FAIL' | 'NEEDS JUDGEMENT';
export type Verdict = 'APPROVED' | 'APPROVED WITH WARNINGS' | 'REJECTED' | 'NEEDS JUDGEMENT';

export type Finding = {
  result: Result;
  /** Why it failed, or what to look at. A stage that still needs judgement may have some already. */
  issues: string[];
  /** Remarks that do not affect the verdict. */
  notes?: string[];
  /** What only a reader can settle, each with the option that answers it. */
  questions?: string[];
};

export type Stage = Finding & { stage: number; name: (typeof STAGES)[number] };

export type Report = {
  verdict: Verdict;
  /** Those that ran: none after the first failure. */
  stages: Stage[];
  name: string;
  rule?: string;
  confidence?: number;
  failureMode?: string;
  /** Where the rule belongs, once stage 4 has run. */
  scope?: 'project' | 'global' | 'candidate-for-promotion';
  /** The rules to compare it with, the most alike first, while stage 2 needs judgement. */
  compareWith?: { id: string; rule: string }[];
};

/** A rule put before the gate. */
export type Proposal = {
  instinct: Instinct;
  /** The frontmatter keys that its author gave. Absent when the store keeps that record itself. */
  given?: string[];
  /** Its file's text, for the size limit. */
  file: string;
  target: 'project' | 'global';
  /** It is in the store already, in that scope. */
  stored?: boolean;
};

/** What the gate knows of a rule in the store. */
export type Known = { id: string; text: string; meaning: Meaning; instinct: Instinct };

/** `shown`: the guard stops the Wrong example and passes the Right one. */
export type Trial = { failure?: string; warning?: string; shown?: boolean };

export type GateContext = {
  /** Passed in, because guards lie in a layer above this one. */
  tryExamples(instinct: Instinct): Trial;
  /** The live rules that apply here, without the proposal itself. */
  others: Known[];
  /** The projects in which the user has this rule, or in which its evidence arose. */
  projects: string[];
  /** Sessions of this project since the rule became active. */
  sessions: number;
  /** This project's name, and a test for its files: a rule that names either is about this project. */
  project: { name: string; has(path: string): boolean };
};

/** The judgement of a model or a person. Each is checked before it counts. */
export type Answers = {
  /** `none`, or the id of a rule that it contradicts. */
  conflicts?: string;
  coveredBy?: string;
  overlaps?: string;
  /** A scenario, or `no`. */
  fires?: string;
  harm?: string;
  consistent?: boolean;
  contexts?: string[];
};

export function isApproved(verdict: Verdict): boolean {
  return verdict.startsWith('APPROVED');
}
