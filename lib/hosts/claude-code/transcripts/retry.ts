import { closeSync, existsSync, fstatSync, openSync, readSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

const TAIL_BYTES = 2 * 1024 * 1024;
/** The host writes its transcript a moment behind. */
const FLUSH_MS = 1_000;
const POLL_MS = 20;

/**
 * Whether the agent had seen a denial when it made this call. Two calls of one reply both come before the model sees
 * either result, and only the transcript says which calls share a reply. Without one, a second call is a retry.
 */
export async function hasSeenDenial(
  denial: { call?: string; ts: string },
  current: string,
  file: string,
): Promise<boolean> {
  if (!denial.call || denial.call === current || !existsSync(file)) return true;
  for (const started = Date.now(); ; await sleep(POLL_MS)) {
    const tail = tailOf(file);
    const [denied, now] = [replyOf(denial.call, tail), replyOf(current, tail)];
    if (now) return now !== denied;
    if (Date.now() > (denied ? started : Date.parse(denial.ts)) + FLUSH_MS || Date.now() > started + FLUSH_MS)
      return true;
  }
}

/** The id of the model's message that holds a tool call. */
function replyOf(call: string, tail: string): string | undefined {
  for (const line of tail.split('\n').filter((text) => text.includes(`"id":"${call}"`))) {
    try {
      const { type, message } = JSON.parse(line);
      if (type === 'assistant') return message.id;
    } catch {
      // A line that is cut, or still being written.
    }
  }
  return undefined;
}

function tailOf(file: string): string {
  const descriptor = openSync(file, 'r');
  try {
    const { size } = fstatSync(descriptor);
    const tail = Buffer.allocUnsafe(Math.min(size, TAIL_BYTES));
    return tail.toString('utf8', 0, readSync(descriptor, tail, 0, tail.length, size - tail.length));
  } finally {
    closeSync(descriptor);
  }
}
