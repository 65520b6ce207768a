// Finds the lines of one kind in a session's log. A long session's is megabytes, so a process that answers many
// events remembers where the lines lie, and searches only what has been added since.
import { closeSync, openSync, readSync, statSync } from 'node:fs';

/** Byte offsets in the file. */
export type Span = { at: number; end: number };

/** `ending` is the text just before `searched`, which tells a file that has grown from one that was replaced. */
type Found = { spans: Span[]; searched: number; ending: string };

export type SessionLines = { size: number; spansOf(kind: string): Span[]; textsOf(spans: Span[]): string[] };

const ENDING_BYTES = 256;
/** Enough for every kind in a few sessions. */
const MOST_REMEMBERED = 64;
/** For more lines than this, one read of them all is quicker than a read of each. */
const MANY_LINES = 500;
const NOTHING: Found = { spans: [], searched: 0, ending: '' };
const remembered = new Map<string, Found>();

/** The file as it is now. One that cannot be read has no lines. */
export function openLines(file: string): SessionLines {
  const { size, identity } = describe(file);
  let [tailAt, tail]: [number, Buffer] = [size, Buffer.alloc(0)];
  const bytesFrom = (at: number): Buffer => {
    if (at < tailAt) [tailAt, tail] = [at, read(file, [{ at, end: size }])[0] ?? Buffer.alloc(0)];
    return tail.subarray(at - tailAt);
  };
  const holds = ({ searched, ending }: Found): boolean =>
    bytesFrom(searched - ending.length).toString('latin1', 0, ending.length) === ending;
  return {
    size,
    spansOf(kind) {
      const key = `${kind} ${identity}`;
      const last = remembered.get(key);
      const known = last && holds(last) ? last : NOTHING;
      const from = known.searched - known.ending.length;
      const bytes = bytesFrom(from);
      const spans = known.spans.concat(spansIn(bytes, known.ending.length, kind, from));
      // The last line may still be on its way.
      const whole = bytes.lastIndexOf('\n') + 1;
      const searched = from + whole;
      const ending = bytes.toString('latin1', Math.max(0, whole - ENDING_BYTES), whole);
      if (remembered.size > MOST_REMEMBERED) remembered.clear();
      if ((spans.at(-1)?.end ?? 0) < searched) remembered.set(key, { spans, searched, ending });
      return spans;
    },
    textsOf(spans) {
      const first = spans[0]?.at ?? size;
      if (first < tailAt && spans.length <= MANY_LINES) return read(file, spans).map(String);
      const bytes = bytesFrom(first);
      return spans.map(({ at, end }) => bytes.toString('utf8', at - first, end - first));
    },
  };
}

/** A line that was cut short is left out. `offset` is where `bytes` begin in the file. */
function spansIn(bytes: Buffer, start: number, kind: string, offset: number): Span[] {
  // In this encoding a character is a byte.
  const text = bytes.toString('latin1');
  const opening = `{"t":"${kind}",`;
  const spans: Span[] = [];
  for (let at = text.indexOf(opening, start); at >= 0; ) {
    const newline = text.indexOf('\n', at);
    const end = newline < 0 ? text.length : newline;
    const isWhole = (at === 0 || text[at - 1] === '\n') && (text[end - 1] === '}' || text[end - 1] === '\r');
    if (isWhole) spans.push({ at: offset + at, end: offset + end });
    at = text.indexOf(opening, end);
  }
  return spans;
}

function describe(file: string): { size: number; identity: string } {
  try {
    const stats = statSync(file, { throwIfNoEntry: false });
    return { size: stats?.size ?? 0, identity: `${stats?.ino} ${file}` };
  } catch {
    return { size: 0, identity: file };
  }
}

function read(file: string, spans: Span[]): Buffer[] {
  let fd: number | undefined;
  try {
    const opened = openSync(file, 'r');
    fd = opened;
    return spans.map(({ at, end }) => {
      const bytes = Buffer.allocUnsafe(end - at);
      return bytes.subarray(0, readSync(opened, bytes, 0, bytes.length, at));
    });
  } catch {
    return [];
  } finally {
    if (fd !== undefined) closeSync(fd);
  }
}
