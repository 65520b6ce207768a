export type HookRow = {
  event: string;
  /** The file in hooks/, without `.ts`. */
  script: string;
  matcher?: string;
  /** Seconds. Without one, a hung hook would stall the session for ten minutes. */
  timeout: number;
};

export const HOOKS: HookRow[] = [
  { event: 'SessionStart', script: 'session-start', timeout: 20 },
  { event: 'UserPromptSubmit', script: 'user-prompt-submit', timeout: 15 },
  { event: 'PreToolUse', script: 'pre-tool-use', matcher: '*', timeout: 10 },
  { event: 'Stop', script: 'stop', timeout: 10 },
  { event: 'PostToolUse', script: 'post-tool-use', matcher: '*', timeout: 10 },
  { event: 'PostToolUseFailure', script: 'post-tool-use', matcher: '*', timeout: 10 },
  { event: 'SubagentStart', script: 'subagent-start', timeout: 10 },
];

/** The tool of our MCP server that answers hooks. It is not listed, so the model cannot call it. */
export const HOOK_TOOL = 'answer_hook';

/** How the names of our MCP tools begin when the plugin has started the server. */
export const PLUGIN_TOOL = 'mcp__plugin_instincts_instincts__';

/** Our MCP tools that read, or add checked evidence. */
export const UNPROMPTED_TOOLS = ['get_learned_preferences', 'suggest_claudemd_update', 'record_rule', 'check_command'];

const ORIGIN = ['hook_event_name', 'session_id', 'cwd', 'transcript_path', 'agent_id'];
const CALL = ['tool_name', 'tool_input', 'tool_use_id'];

/** The events that the server can answer, and the fields of each that payload.ts reads. */
const WARM_FIELDS: Record<string, string[]> = {
  PreToolUse: CALL,
  PostToolUse: [...CALL, 'tool_response', 'duration_ms'],
  PostToolUseFailure: [...CALL, 'duration_ms'],
  Stop: ['last_assistant_message', 'stop_hook_active', 'session_crons'],
};

export const WARM_EVENTS = /* @__PURE__ */ Object.keys(WARM_FIELDS);

export type WarmHook = {
  type: 'mcp_tool';
  server: string;
  tool: string;
  input: Record<string, string>;
  timeout: number;
};

/** The entry that sends one of `WARM_EVENTS` to our MCP server, which the host knows as `server`. */
export function warmHook(event: string, server: string): WarmHook {
  const [fields, row] = [WARM_FIELDS[event], HOOKS.find((hook) => hook.event === event)];
  if (!fields || !row) throw new Error(`${event} cannot be answered by the MCP server`);
  const input = Object.fromEntries([...ORIGIN, ...fields].map((field) => [field, `\${${field}}`]));
  return { type: 'mcp_tool', server, tool: HOOK_TOOL, input, timeout: row.timeout };
}
