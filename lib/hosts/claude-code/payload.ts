import { readSync } from 'node:fs';
import { LIMITS } from '../../rules/limits.ts';
import { codeOf } from '../../rules/refusal.ts';

/** Checked by hand: zod would add a sixth to every hook's run time. */
const TEXT_FIELDS = [
  'hook_event_name',
  'transcript_path',
  'source',
  'prompt',
  'prompt_id',
  'permission_mode',
  'agent_id',
  'tool_name',
  'tool_use_id',
  'last_assistant_message',
] as const;

/** The code of the error for a tool call whose payload is past the limit. */
export const CALL_TOO_LARGE = 'ECALLTOOLARGE';
/** Of a payload past the limit, this much is kept to tell what it was. */
const OPENING_BYTES = 16 * 1024;

/** What Claude Code writes to a hook's standard input. */
export type Payload = { [Field in (typeof TEXT_FIELDS)[number]]?: string } & {
  session_id: string;
  cwd: string;
  /** Empty outside tool events. */
  tool_input: Record<string, unknown>;
  tool_response?: unknown;
  duration_ms?: unknown;
  stop_hook_active?: unknown;
  session_crons?: unknown;
};

export function parsePayload(text: string): Payload {
  if (text.trim() === '') throw new Error('standard input was empty, expected a JSON payload');
  const payload = parseQuietly(text);
  if (!isRecord(payload)) throw new Error('standard input was not a JSON object');
  for (const field of ['session_id', 'cwd']) {
    if (typeof payload[field] !== 'string' || !payload[field]) throw new Error(`the payload has no ${field}`);
  }
  for (const field of TEXT_FIELDS) if (typeof payload[field] !== 'string') payload[field] = undefined;
  if (!isRecord(payload.tool_input)) payload.tool_input = {};
  return payload as Payload;
}

/** Reads to the end even past the limit, so that the host's write does not fail. */
export function readStandardInput(): string {
  // Pages that are never written to cost nothing.
  const buffer = Buffer.allocUnsafeSlow(LIMITS.hookInputBytes + 1);
  let total = 0;
  for (;;) {
    const offset = total < buffer.length ? total : OPENING_BYTES;
    const read = whenReady(() => readSync(0, buffer, offset, buffer.length - offset, null));
    if (read === 0) break;
    total += read;
  }
  if (total > LIMITS.hookInputBytes) {
    const error = new Error(`standard input was too large: ${total} bytes, and the limit is ${LIMITS.hookInputBytes}`);
    const isCall = buffer.subarray(0, OPENING_BYTES).includes('"tool_name"');
    throw Object.assign(error, { code: isCall ? CALL_TOO_LARGE : undefined });
  }
  return buffer.toString('utf8', 0, total);
}

/** Repeats a read or write for as long as a non-blocking pipe is not ready. */
export function whenReady(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if (codeOf(error) === 'EOF') return 0;
      if (codeOf(error) !== 'EAGAIN') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The parser's own message would quote the input, which may hold a secret. */
function parseQuietly(text: string): unknown {
  try {
    return JSON.parse(text.charCodeAt(0) === 0xfeff ? text.slice(1) : text);
  } catch {
    throw new Error('standard input was not valid JSON');
  }
}
