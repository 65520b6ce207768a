import { typedText } from '../detect/typed.ts';
import type { PastCall } from '../guards/call.ts';
import { acceptedBy, carriesOn, isGoAhead } from '../guards/request/offer.ts';
import type { Exchange, Situation } from '../guards/situation.ts';
import type { SessionLog, SessionRecord } from '../store/session.ts';

/** This much of a skill's instructions counts as what the user asked for. */
export const SKILL_CHARS = 20_000;

/** A request lapses with the third prompt after it. A mere go-ahead is not counted. */
const OPEN_FOR_PROMPTS = 3;
const MOST_TURNS = 12;

export type Said = SessionRecord<'prompt' | 'answer' | 'stop' | 'guard'>;

/** Everything since the user last spoke. The host's own messages and "continue" start no turn. */
export type Turn = Pick<Situation, 'prompts' | 'lastMessage' | 'pending'> & {
  records: Said[];
  /** The last few turns before this one, oldest first. */
  before: Said[][];
  since: string;
};

type CallsSince = (ts: string) => PastCall[];

export function turnOf(log: SessionLog): Turn {
  return lastTurnIn(log.read('prompt', 'answer', 'stop', 'guard'), (ts) => log.since('call', ts));
}

/** An answer to the agent's question, or a plan that the user accepted, is a request but never evidence for a rule. */
export function requestsIn(answers: Record<string, string>): string[] {
  return Object.entries(answers).map(([question, answer]) => `${acceptedBy(answer, question)}\n${typedText(answer)}`);
}

/** The records come from the session's log, or in a replay from its transcript. */
export function lastTurnIn(all: Said[], callsSince: CallsSince): Turn {
  const openings: { index: number; text: string; offer?: string }[] = [];
  let running: string | undefined;
  let offer: string | undefined;
  for (const [index, record] of all.entries()) {
    if (record.t === 'stop') [running, offer] = [undefined, record.offer];
    if (record.t !== 'prompt') continue;
    const isMidTurn = running !== undefined && record.turn === running;
    if (!isMidTurn) openings.push({ index, text: record.text, offer });
    [running, offer] = [record.turn, undefined];
  }
  // From the end, so that the words of a long session's older prompts are not read again.
  const startsTurn = ({ text, offer }: (typeof openings)[number]): boolean => Boolean(offer) || !carriesOn(text);
  const turns: typeof openings = [];
  let prompts = 0;
  for (const opening of openings.toReversed()) {
    if (prompts === OPEN_FOR_PROMPTS || turns.length === MOST_TURNS) break;
    if (!startsTurn(opening)) continue;
    turns.unshift(opening);
    if (!isGoAhead(opening.text)) prompts++;
  }
  const { index: start = 0, offer: lastMessage } = turns.at(-1) ?? {};
  const records = all.slice(start);
  const pending = (turns.length > 0 ? turns : [{ index: 0, offer: undefined }]).flatMap(({ index, offer }, at) => {
    const end = turns[at + 1]?.index ?? all.length;
    return exchangesIn(all.slice(index, end), offer, all[end]?.ts, callsSince);
  });
  const since = records[0]?.t === 'prompt' ? records[0].ts : '';
  const starts = turns.map(({ index }) => index);
  const before = starts.slice(1).map((end, at) => all.slice(starts[at], end));
  return { prompts: wordsIn(records).map(({ text }) => text), lastMessage, pending, records, before, since };
}

/** `end` is when the next turn began. */
function exchangesIn(
  turn: Said[],
  offer: string | undefined,
  end: string | undefined,
  callsSince: CallsSince,
): Exchange[] {
  const said = wordsIn(turn);
  return said.map(({ text, ts: from }, index) => {
    const next = said[index + 1];
    const until = next?.ts ?? end;
    return {
      text,
      offer: index === 0 ? offer : undefined,
      calls: () => callsSince(from).filter(({ ts = '' }) => until === undefined || ts <= until),
      isOver: end !== undefined,
    };
  });
}

function wordsIn(records: Said[]): SessionRecord<'prompt' | 'answer'>[] {
  return records.filter((record) => record.t === 'prompt' || record.t === 'answer');
}
