/** The thing that a user would have to ask for to make a call right. */
export type Subject =
  | { kind: 'command'; pattern: string; branch?: string }
  | { kind: 'file'; action: 'edit' | 'delete' | 'read' | 'commit'; path: string; globs: string[] }
  | { kind: 'text'; text: string }
  | { kind: 'skip'; check: string };

/** One way in which a call breaks a guard. `what` goes on from "It", and `narrowing` is the `except` that would allow it. */
export type Breach = { what: string; advice?: string; narrowing?: string; subject: Subject };

/** With no breach, `followed` says whether the rule had a chance to apply. */
export type Verdict = { breaches: Breach[]; followed: boolean };
