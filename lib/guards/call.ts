/** A tool call, in the same form whichever agent made it. Paths may be relative to `cwd`. */
export type Call = {
  /** The host's own name for the tool. An MCP tool is `mcp__<server>__<tool>`. */
  tool: string;
  cwd: string;
  id?: string;
} & (
  | { kind: 'shell'; command: string; dialect?: 'powershell'; background?: boolean }
  | { kind: 'edit'; edits: FileEdit[] }
  | { kind: 'read'; path: string }
  /** `name` is the skill that it runs, or the type of subagent that it starts. */
  | { kind: 'other'; input: Record<string, unknown>; role?: ToolRole; name?: string }
);

/** What a tool is for, where every agent has one like it. */
export type ToolRole = 'skill' | 'subagent' | 'question' | 'plan' | 'schedule' | 'web' | 'worktree';

export type FileEdit =
  | { action: 'write'; path: string; added: string }
  /** `everywhere` replaces each occurrence of `removed`, rather than the first. */
  | { action: 'patch'; path: string; removed: string; added: string; everywhere?: boolean }
  | { action: 'delete'; path: string };

/** How a call that ran has ended. */
export type CallResult = {
  ok: boolean;
  /** Still running when the call returned, so `ok` says nothing about the command. */
  background?: boolean;
  durationMs?: number;
  /** The whole of the edited file as it was before, where the host gives it. */
  textBefore?: string;
  /** Whether a write made a new file, where the host says. */
  created?: boolean;
  /** By question, what the user chose. */
  answers?: Record<string, string>;
};
