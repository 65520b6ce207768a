// What Claude Code sends a hook, as a neutral event. Checked by hand: zod would add a sixth to every hook's run time.
import type { HookEvent } from '../../session/event.ts';
import { callOf, promptsAmong, resultOf, scheduledBy } from './call.ts';
import { type Fields, fieldsOf, isFields, stringOf } from './transcripts/fields.ts';

export type Payload = Fields & { session_id: string; cwd: string };

type EventTypes = {
  SessionStart: 'session-start';
  SubagentStart: 'subagent-start';
  UserPromptSubmit: 'prompt';
  PreToolUse: 'before-call';
  PostToolUse: 'after-call';
  PostToolUseFailure: 'after-call';
  Stop: 'turn-end';
};

export type HookName = keyof EventTypes;
export type EventOf<Name extends HookName> = Extract<HookEvent, { type: EventTypes[Name] }>;

export function checkPayload(payload: unknown): Payload {
  if (!isFields(payload)) throw new Error('standard input was not a JSON object');
  for (const field of ['session_id', 'cwd']) {
    if (!stringOf(payload[field])) throw new Error(`the payload has no ${field}`);
  }
  return payload as Payload;
}

export function eventOf(name: HookName, payload: Payload): HookEvent {
  const text = (field: string): string | undefined => stringOf(payload[field]) || undefined;
  const common = { transcript: text('transcript_path'), agent: text('agent_id') };
  switch (name) {
    case 'SessionStart':
      return { ...common, type: 'session-start', source: text('source') ?? 'startup' };
    case 'SubagentStart':
      return { ...common, type: 'subagent-start' };
    case 'UserPromptSubmit':
      return {
        ...common,
        type: 'prompt',
        text: text('prompt') ?? '',
        author: authorOf(text('source')),
        turn: text('prompt_id'),
      };
    case 'Stop': {
      const scheduled = promptsAmong([payload.session_crons].flat().map((cron) => fieldsOf(cron).prompt));
      const message = text('last_assistant_message') ?? '';
      return { ...common, type: 'turn-end', message, wasHeldUp: payload.stop_hook_active === true, scheduled };
    }
  }
  const call = callOf(text('tool_name') ?? '', fieldsOf(payload.tool_input), payload.cwd, text('tool_use_id'));
  if (name === 'PreToolUse') return { ...common, type: 'before-call', call };
  const durationMs = typeof payload.duration_ms === 'number' ? payload.duration_ms : undefined;
  const result = { ...resultOf(call, payload.tool_response, name === 'PostToolUseFailure'), durationMs };
  return { ...common, type: 'after-call', call, result, scheduled: scheduledBy(call) };
}

/** A prompt that came through the SDK may be the user's or a scheduled one, like one that names no source. */
function authorOf(source = 'sdk'): 'user' | 'machine' | undefined {
  if (source === 'sdk') return undefined;
  return source === 'user' ? 'user' : 'machine';
}
