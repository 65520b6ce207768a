import type { Subject } from '../request/subject.ts';

/** One way in which a call breaks a guard. `what` goes on from "It", and `narrowing` is the `except` that would allow it. */
export type Breach = { what: string; advice?: string; narrowing?: string; subject: Subject };

/** With no breach, `followed` says whether the rule had a chance to apply. */
export type Verdict = { breaches: Breach[]; followed: boolean };
