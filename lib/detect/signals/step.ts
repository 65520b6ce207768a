import type { Call, CallResult } from '../../guards/call.ts';

type Origin = {
  /** The same in every copy of the record. */
  id: string;
  session: string;
  /** Milliseconds since 1970. */
  ts: number;
  cwd: string;
  branch?: string;
  /** Set inside a subagent. */
  agent?: string;
  /** Met before, in the session that this one was forked or resumed from. It is context, and counts for nothing. */
  copy?: boolean;
};

export type Prompt = Origin & {
  kind: 'prompt';
  /** As the prompt hook gets it: a skill reads `/name arguments`, and wrapper tags are still in place. */
  text: string;
  /** A `plan` is the agent's text, which the user approved. */
  via: 'prompt' | 'mid-turn' | 'refusal' | 'plan';
};

export type Reply = Origin & { kind: 'reply'; text: string };

/** The instructions of the skill that the prompt before it invoked. */
export type Skill = Origin & { kind: 'skill'; name: string; text: string };

/** A tool call with its end. `ts` is when the agent made it. */
export type CallStep = Origin & {
  kind: 'call';
  call: Call;
  ended: number;
  /** `refused` by the user, `blocked` by a hook or a setting. An `invalid` call reached neither. */
  outcome: 'ok' | 'failed' | 'refused' | 'blocked' | 'invalid' | 'interrupted';
  /** Set if the call ran. */
  result?: CallResult;
  /** The user changed the edit before they accepted it. */
  amended?: boolean;
  /** What the user typed while refusing. */
  feedback?: string;
};

/** One thing that happened in a session. */
export type Step = Prompt | Skill | Reply | CallStep;
