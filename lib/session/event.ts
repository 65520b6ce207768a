// What happens in a session, in the same form whichever agent runs it.
import type { Call, CallResult } from '../guards/call.ts';

type InSession = {
  /** The host's record of the session, which `Host.transcripts` reads. */
  transcript?: string;
  /** The subagent in which it happened. */
  agent?: string;
};

/** `source` is `startup`, `clear`, `resume` or `compact`. */
export type SessionStart = InSession & { type: 'session-start'; source: string };

export type SubagentStart = InSession & { type: 'subagent-start' };

export type Prompt = InSession & {
  type: 'prompt';
  text: string;
  /** Left out if the host does not say, when the agent may have scheduled the prompt. */
  author?: 'user' | 'machine';
  /** A message typed in the middle of a turn repeats this id. */
  turn?: string;
};

export type BeforeCall = InSession & { type: 'before-call'; call: Call };

export type AfterCall = InSession & {
  type: 'after-call';
  call: Call;
  result: CallResult;
  /** Prompts that the call schedules for the agent. */
  scheduled?: string[];
};

/** The user refused a call, or changed an edit before they accepted it. */
export type Refusal = InSession & {
  type: 'refusal';
  call: Call;
  /** The same each time that this refusal is reported. */
  id: string;
  amended?: boolean;
  /** What the user typed while refusing. */
  feedback?: string;
};

export type TurnEnd = InSession & {
  type: 'turn-end';
  /** The agent's last message. */
  message: string;
  /** A hook has already held this turn up. */
  wasHeldUp?: boolean;
  /** Prompts that wait on the agent's schedule. */
  scheduled?: string[];
};

export type HookEvent = SessionStart | SubagentStart | Prompt | BeforeCall | AfterCall | Refusal | TurnEnd;
