import type { PastCall } from '../guards/call.ts';
import { acceptedBy, carriesOn, isGoAhead } from '../guards/request/offer.ts';
import type { Situation } from '../guards/situation.ts';

import type { SessionLog, SessionRecord } from '../store/session.ts';

/** This much of a skill's instructions counts as what the user asked for. */
export const SKILL_CHARS = 20_000;

export type Said = SessionRecord<'prompt' | 'answer' | 'stop' | 'guard'>;

/** Everything since the user last spoke. The host's own messages and "continue" start no turn. */
export type Turn = Pick<Situation, 'prompts' | 'lastMessage' | 'pending'> & { records: Said[]; since: string };

type CallsSince = (ts: string) => PastCall[];

export function turnOf(log: SessionLog): Turn {
  return lastTurnIn(log.read('prompt', 'answer', 'stop', 'guard'), (ts) => log.since('call', ts));
}

/** An answer to the agent's multiple-choice question is a request like any other, but never evidence for a rule. */
export function requestsIn(answers: Record<string, string>): string[] {
  return Object.entries(answers).map(([question, answer]) => `${acceptedBy(answer, question)}\n${answer}`);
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
  const { index: start = 0, offer: lastMessage } = openings.findLast(startsTurn) ?? {};
  /** The last turn that was more than a go-ahead. */
  const origin = openings.findLast((opening) => startsTurn(opening) && !isGoAhead(opening.text))?.index ?? 0;
  const records = all.slice(start);
  const since = records[0]?.t === 'prompt' ? records[0].ts : '';
  return {
    prompts: textsOf(records),
    lastMessage,
    pending: pendingIn(all.slice(origin, start), since, callsSince),
    records,
    since,
  };
}

function pendingIn(led: Said[], until: string, callsSince: CallsSince): Turn['pending'] {
  const from = led[0]?.ts;
  if (!from) return undefined;
  const calls = callsSince(from).filter(({ ts = '', ok }) => ok && ts <= until);
  return { prompts: textsOf(led), commands: calls.flatMap(({ command }) => command ?? []) };
}

function textsOf(records: Said[]): string[] {
  return records.flatMap((record) => (record.t === 'prompt' || record.t === 'answer' ? record.text : []));
}
