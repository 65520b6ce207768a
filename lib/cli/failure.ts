import type { Env } from '../hosts/claude-code/folders.ts';
import { codeOf, messageOf } from '../rules/refusal.ts';

const UNWRITABLE = ['EROFS', 'EACCES', 'EPERM'];

/** What went wrong and what to do. Only a fault of our own gets a stack. */
export function explainFailure(error: unknown, env: Env): string {
  const code = codeOf(error);
  const message = messageOf(error);
  if (code === 'ENOSPC' || code === 'EDQUOT')
    return `${message}\nThe disk is full. Nothing was lost; free some space and try again.`;
  if (code && UNWRITABLE.includes(code) && env.CLAUDECODE) {
    return (
      `${message}\nIf Claude Code's sandbox is on, it keeps this command from writing the store. Use the instincts ` +
      'MCP tools instead: the user can add them by running "instincts install --mcp" in a terminal.'
    );
  }
  const isExpected = code !== undefined || !(error instanceof Error) || error.name === 'Refusal';
  return isExpected ? message : (error.stack ?? message);
}
