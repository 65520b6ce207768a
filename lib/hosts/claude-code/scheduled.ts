// The agent can schedule a prompt for itself, and the host later submits it as plain text, just like a typed one.
import { hash } from '../../rules/hash.ts';
import { isRecord, type Payload } from './payload.ts';

/** CronCreate and ScheduleWakeup, and the tools of MCP servers that do the same. */
const SCHEDULING_TOOL = /cron|schedul|wakeup|send_later/i;
/** The list at the end of a turn may cut a long prompt short, so only the opening is compared. */
const COMPARED_CHARS = 500;

/** How long after it was last seen on the schedule a prompt is still known. */
export const SCHEDULED_DAYS = 30;

/** The prompts that a tool call schedules. */
export function scheduledByCall(tool: string, input: Record<string, unknown>): string[] {
  return SCHEDULING_TOOL.test(tool) ? [input.prompt, input.message].filter(isText) : [];
}

/** The prompts that a tool event schedules, or that Stop lists as pending. */
export function scheduledIn({ tool_name = '', tool_input, session_crons }: Payload): string[] {
  const listed = Array.isArray(session_crons) ? session_crons.filter(isRecord).map(({ prompt }) => prompt) : [];
  return [...scheduledByCall(tool_name, tool_input), ...listed.filter(isText)];
}

/** Stands for a prompt within a session or a project. */
export function scheduleKey(within: string, prompt: string): string {
  return hash(`${within}\n${prompt.trim().slice(0, COMPARED_CHARS).replace(/\s/g, '')}`);
}

function isText(value: unknown): value is string {
  return typeof value === 'string' && value.trim() !== '';
}
