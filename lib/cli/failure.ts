import type { Env } from '../commands/context.ts';
import { AGENTS } from '../hosts/agents.ts';
import { codeOf, messageOf } from '../rules/refusal.ts';

const UNWRITABLE = ['EROFS', 'EACCES', 'EPERM'];

/** What went wrong and what to do. Only a fault of our own gets a stack. */
export function explainFailure(error: unknown, env: Env): string {
  const code = codeOf(error);
  const message = messageOf(error);
  if (code === 'ENOSPC' || code === 'EDQUOT')
    return `${message}\nThe disk is full. Nothing was lost; free some space and try again.`;
  const agent = AGENTS.find(({ variable, sandboxed }) => sandboxed && env[variable]);
  if (code && UNWRITABLE.includes(code) && agent) {
    return (
      `${message}\nIf ${agent.name}'s sandbox is on, it keeps this command from writing the store. Use the instincts ` +
      'MCP tools instead: the user can add them by running "instincts install --mcp" in a terminal.'
    );
  }
  const isExpected = code !== undefined || !(error instanceof Error) || error.name === 'Refusal';
  return isExpected ? message : (error.stack ?? message);
}
