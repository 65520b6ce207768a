import { clip } from '../../rules/body.ts';
import { LIMITS } from '../../rules/limits.ts';
import { redact } from '../../rules/secrets.ts';
import { isRecord, type Payload } from './payload.ts';

/** A finished tool call, without file contents or output. */
export type FinishedCall = {
  id?: string;
  tool: string;
  command?: string;
  path?: string;
  /** The name given to the Skill tool. */
  skill?: string;
  cwd: string;
  ok: boolean;
  /** Still running when the call returned, so `ok` says nothing about the command. */
  background?: boolean;
  /** The subagent that made it. */
  agent?: string;
};

/** Like a heredoc, this is a file's contents. */
const ECHOED_TO_FILE =
  /\b(echo|printf) (?:'[^']*'|"(?:\\[\s\S]|[^"\\])*"|[^\n|;&<>'"()])+(?=>(?!&)|\| ?(?:sudo )?tee\b)/g;

export function finishedCallOf(payload: Payload): FinishedCall {
  const { tool_input: input, tool_response: response, tool_name: tool = '' } = payload;
  const moved = isRecord(response) && response.backgroundTaskId !== undefined;
  const command = textOf(input.command);
  return {
    id: payload.tool_use_id,
    tool,
    command: command && loggable(command),
    path: textOf(input.file_path ?? input.notebook_path)?.slice(0, LIMITS.commandChars),
    skill: textOf(input.skill)?.slice(0, 100),
    cwd: payload.cwd,
    ok: payload.hook_event_name !== 'PostToolUseFailure' && !(isRecord(response) && response.interrupted === true),
    background: input.run_in_background === true || moved || tool === 'Monitor' || undefined,
    agent: payload.agent_id,
  };
}

/** Redacted before the last cut, which could otherwise leave half a secret that no pattern knows. */
function loggable(command: string): string {
  const head = withoutHeredocs(command).slice(0, LIMITS.commandChars * 2);
  return clip(redact(head.replace(ECHOED_TO_FILE, (_, program) => `${program} … `)), LIMITS.commandChars);
}

/** A heredoc is usually a file's contents. Its closing line stays, so that the command still parses. */
function withoutHeredocs(command: string): string {
  if (!command.includes('<<')) return command;
  const open: string[] = [];
  const kept = command.split('\n').filter((line) => {
    if (open.length > 0) return line.trim() === open[0] && open.shift();
    for (const [, word = ''] of line.matchAll(/(?<!<)<<-? {0,3}["'\\]?([A-Za-z_][\w.-]{0,60})/g)) open.push(word);
    return true;
  });
  return kept.join('\n');
}

function textOf(value: unknown): string | undefined {
  return typeof value === 'string' ? value : undefined;
}
