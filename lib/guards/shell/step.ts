/** One program that a command line would run. */
export type Step = {
  /** Program and arguments, from the outermost wrapper inwards: `sudo npx tsc`, `npx tsc`, `tsc`. */
  forms: string[][];
  /** For each form, its program as written: `.venv/bin/python`. */
  written?: string[];
  /** The variables that the line sets for it. */
  env?: Record<string, string>;
  cwd: string;
  redirects: { path: string; mode: 'read' | 'write' | 'append' }[];
  /** Its standard input, where the line spells it out. */
  input?: string;
  pipedFrom?: Step;
  /** It follows another command, after `&&`, `||`, `;` or a new line. */
  chained?: boolean;
  /** It runs only if these have succeeded. */
  after?: Proof;
};

/** A chain rather than a list, so that a long `&&` line costs linear time. */
export type Proof = { steps: Step[]; earlier?: Proof };

/** `proven` are the steps that must have succeeded if the whole line did. */
export type Script = {
  steps: Step[];
  proven: Step[];
  /** Why part of the line was not read. */
  unread?: string;
};

/** Where a command line starts. */
export type Start = { cwd: string; root?: string; home?: string; dialect?: 'powershell' };

export type ShellParser = (command: string, start: Start) => Script;

/** The script that switches to a Python virtual environment. */
export const ACTIVATE = /(?:bin|scripts)\/activate(?:\.\w+)?$/i;

/** The program itself, without its wrappers. */
export function innermost(step: Step): string[] {
  return step.forms.at(-1) ?? [];
}

export function stepsProvenBefore(step: Step): Step[] {
  const steps: Step[][] = [];
  for (let proof = step.after; proof; proof = proof.earlier) steps.push(proof.steps);
  return steps.flat();
}

/** What a step prints, where that can be told without running it. */
export function outputOf(step: Step): string | undefined {
  const [program, ...args] = innermost(step);
  if (program === 'tee' || (program === 'cat' && args.every((arg) => arg === '-'))) return step.input;
  if (program !== 'echo' && program !== 'printf') return undefined;
  const words = args.filter((arg, index) => index > 0 || !/^-[neE]+$/.test(arg));
  return words.join(' ').replaceAll('\\n', '\n');
}
