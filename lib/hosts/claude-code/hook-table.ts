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
