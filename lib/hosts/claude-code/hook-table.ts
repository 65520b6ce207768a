export type HookRow = {
  event: string;
  /** The file in hooks/, without `.ts`. */
  script: string;
  matcher?: string;
  /** Seconds. Without one, a hung hook would stall the session for ten minutes. */
  timeout: number;
};

const GITHUB_TOOLS = '(create|update|merge)_pull_request|push_files|create_or_update_file|delete_file';
const GUARDED_TOOLS = `^(Bash|Monitor|PowerShell|Edit|MultiEdit|Write|NotebookEdit|Read|Grep|mcp__.+__(${GITHUB_TOOLS}))$`;

export const HOOKS: HookRow[] = [
  { event: 'SessionStart', script: 'session-start', timeout: 20 },
  { event: 'UserPromptSubmit', script: 'user-prompt-submit', timeout: 15 },
  { event: 'PreToolUse', script: 'pre-tool-use', matcher: GUARDED_TOOLS, timeout: 10 },
  { event: 'Stop', script: 'stop', timeout: 10 },
  { event: 'PostToolUse', script: 'post-tool-use', matcher: '*', timeout: 10 },
  { event: 'PostToolUseFailure', script: 'post-tool-use', matcher: '*', timeout: 10 },
  { event: 'SubagentStart', script: 'subagent-start', timeout: 10 },
];
