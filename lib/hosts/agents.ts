// Which agent runs a command, told by the variable that it sets in its shell.
import type { Env } from '../store/context.ts';

export type Agent = {
  name: string;
  variable: string;
  /** Our permission rules make it put the user's decisions to the user. */
  asksUser?: boolean;
  /** It may run commands in a sandbox that cannot write the store, and we can register our MCP server with it. */
  sandboxed?: boolean;
};

/**
 * The first match counts. An agent started by another has both variables, so the one that asks comes late. Left out
 * are those that an editor also sets in the user's own terminal, such as CURSOR_TRACE_ID.
 */
export const AGENTS: Agent[] = [
  { name: 'Codex', variable: 'CODEX_THREAD_ID' },
  { name: 'Codex', variable: 'CODEX_SANDBOX' },
  { name: 'Gemini CLI', variable: 'GEMINI_CLI' },
  { name: 'Copilot CLI', variable: 'COPILOT_CLI' },
  { name: 'OpenCode', variable: 'OPENCODE' },
  { name: 'Cursor', variable: 'CURSOR_AGENT' },
  { name: 'Cline', variable: 'CLINE_ACTIVE' },
  { name: 'Qwen Code', variable: 'QWEN_CODE' },
  { name: 'Amp', variable: 'AMP_CURRENT_THREAD_ID' },
  { name: 'Augment', variable: 'AUGMENT_AGENT' },
  { name: 'Claude Code', variable: 'CLAUDECODE', asksUser: true, sandboxed: true },
  // Any agent may set this one, Claude Code included.
  { name: 'an agent', variable: 'AI_AGENT' },
];

/** Undefined in the user's own terminal or script. */
export function agentOf(env: Env): Agent | undefined {
  return AGENTS.find(({ variable }) => env[variable]);
}
