// What a session has seen and done. Append-only, since its hooks run in parallel and a rewrite would lose updates.
import type { Progress } from '../guard/facts.ts';
import type { FinishedCall } from '../host/call.ts';
import { hash } from '../instinct/hash.ts';
import { recordFault } from './faults.ts';
import { appendRecord, parseOwn, readText } from './files.ts';
import { statePath } from './place.ts';

/** Every kind of record. The writer redacts any text that came from outside. */
export type SessionRecords = {
  /** `text` is what the user typed, and `key` its evidence key. A message typed mid-turn repeats the `turn`. */
  prompt: { text: string; key: string; project: string; turn?: string };
  call: FinishedCall;
  /**
   * What the agent was told, by id; null retracts. `fresh` means that it has forgotten all before. `learned` outdates
   * the last stamp, which an undo would otherwise make current again.
   */
  told: { rules: Record<string, string | null>; stamp?: string; fresh?: boolean; learned?: boolean };
  /** A run of /learn has begun. */
  learning: { projectOnly: boolean };
  /** A rule that /learn proposed: its `id` if it was written, else the `reason`. `keys` are those of its evidence. */
  learned: { result: string; text: string; id?: string; from?: number; reason?: string; keys?: string[] };
  /** What a guard did, and what came of it. `why` is a hash of a denial's reason; `met` means that a check was run. */
  guard: {
    id: string;
    act: 'denied' | 'asked' | 'approved' | 'met' | 'held';
    call?: string;
    agent?: string;
    why?: string;
    narrowing?: string;
  };
  /** What the calls so far amount to for each order guard, so that none is read twice. */
  progress: { guards: Record<string, Progress> };
  /** A call came before the guards. Writing this shows that the user's latest words could be written too. */
  judged: { call?: string };
  /** The end of a turn, with the offer or question that closed it. */
  stop: { offer?: string };
  /** The user's answer to a multiple-choice question. */
  answer: { text: string };
  /** Something done at most once a session. */
  once: { key: string };
  /** The byte up to which the transcript has been searched for refusals. */
  scanned: { end: number; paused?: boolean };
};

type Kind = keyof SessionRecords;
export type SessionRecord<K extends Kind = Kind> = { [T in K]: { t: T; ts: string } & SessionRecords[T] }[K];

export type SessionLog = {
  /** The records of these kinds, oldest first. Other lines are not parsed. */
  read<K extends Kind>(...kinds: K[]): SessionRecord<K>[];
  /** The last few records of one kind, oldest first. */
  latest<K extends Kind>(kind: K, count: number): SessionRecord<K>[];
  /** The records of one kind after the first `skipped`. */
  after<K extends Kind>(kind: K, skipped: number): SessionRecord<K>[];
  /** The records of one kind from this time on. */
  since<K extends Kind>(kind: K, ts: string): SessionRecord<K>[];
  count(kind: Kind): number;
  /** False if the store is full or read-only, so that no later hook will see the record. */
  append<K extends Kind>(kind: K, record: SessionRecords[K]): boolean;
  /** True the first time that a session passes this key. */
  once(key: string): boolean;
};

export function openSession(home: string, id: string, now: Date): SessionLog {
  const file = statePath(home, 'sessions', `${/^[\w-]{1,80}$/.test(id) ? id : hash(id)}.ndjson`);
  let text: string | undefined;
  const load = (): string => (text ??= `\n${readText(file) ?? ''}\n`);
  const parse = <K extends Kind>(starts: number[]): SessionRecord<K>[] =>
    starts.flatMap((start) => parseOwn<SessionRecord<K>>(load().slice(start, load().indexOf('\n', start))) ?? []);
  const log: SessionLog = {
    read: (...kinds) => parse(kinds.flatMap((kind) => startsOf(load(), kind)).sort((a, b) => a - b)),
    latest: (kind, count) => parse(startsOf(load(), kind).slice(-count)),
    after: (kind, skipped) => parse(startsOf(load(), kind).slice(skipped)),
    since(kind, ts) {
      // Records open with their kind and time, so as text they sort by time.
      const opening = `{"t":"${kind}","ts":"${ts}`;
      return parse(startsOf(load(), kind).filter((start) => load().slice(start, start + opening.length) >= opening));
    },
    count: (kind) => startsOf(load(), kind).length,
    append(kind, fields) {
      const record = { t: kind, ts: now.toISOString(), ...fields };
      if (text !== undefined) text += `${JSON.stringify(record)}\n`;
      try {
        appendRecord(file, record);
        return true;
      } catch (error) {
        recordFault(home, 'session file', error);
        return false;
      }
    },
    once(key) {
      if (log.read('once').some((record) => record.key === key)) return false;
      log.append('once', { key });
      return true;
    },
  };
  return log;
}

/** Where each record of a kind starts. A line that was cut short is none. */
function startsOf(text: string, kind: Kind): number[] {
  const opening = `\n{"t":"${kind}",`;
  const starts: number[] = [];
  for (let at = text.indexOf(opening); at >= 0; ) {
    const end = text.indexOf('\n', at + 1);
    if (text[end - 1] === '}' || text[end - 1] === '\r') starts.push(at + 1);
    at = text.indexOf(opening, end);
  }
  return starts;
}
