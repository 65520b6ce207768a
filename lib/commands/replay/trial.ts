// Tries new guards on the latest sessions, so that one which is wider than its rule shows before it gets in the way.

import type { Step } from '../../detect/signals/step.ts';
import { keywordsOf } from '../../guards/keywords.ts';
import type { Guard } from '../../guards/schema.ts';
import type { Context } from '../../store/context.ts';
import { newTally } from '../../store/transcripts.ts';
import { latestSessions } from './past-sessions.ts';
import { callText, replayerOf, shownCall } from './replay.ts';

const MAX_SESSIONS = 20;
const BUDGET_MS = 1_000;
const EXAMPLES = 3;
/** A rule is mostly stated because it was broken, so some stops are expected. These count different calls. */
const MUCH = { stops: 15, ofCalls: 50, share: 0.15 };

export type Trial = {
  sessions: number;
  calls: number;
  stopped: number;
  /** Different calls that would have been stopped, redacted, from the latest sessions. */
  examples: string[];
  /** So much would have been stopped that the user should decide. */
  stopsMuch: boolean;
};

export async function tryOnHistory(where: Context, guards: Guard[]): Promise<Trial> {
  // A hook's context comes without the reader of transcripts.
  const context = { ...where, transcripts: await where.host.transcripts() };
  const deadline = performance.now() + BUDGET_MS;
  const latest = latestSessions(context, MAX_SESSIONS, deadline - BUDGET_MS / 2);
  const read = context.transcripts.reader(newTally());
  const replay = replayerOf(
    context,
    guards.map((guard) => ({ id: 'trial', guard, keywords: keywordsOf(guard) })),
  );
  const counts = { sessions: 0, calls: 0, stopped: 0 };
  const [calls, stops, examples] = [new Set<string>(), new Set<string>(), new Set<string>()];

  function* counted(steps: Iterable<Step>): Generator<Step> {
    for (const step of steps) {
      if (step.kind === 'call' && !step.copy && step.outcome !== 'invalid') {
        counts.calls++;
        calls.add(callText(step));
      }
      yield step;
      if (counts.calls >= MUCH.ofCalls && performance.now() > deadline) return;
    }
  }

  for (const { transcript, folder } of latest) {
    if (counts.sessions > 0 && performance.now() > deadline) break;
    counts.sessions++;
    for (const { rule, outcome, step } of replay(counted(read(transcript)), folder)) {
      if (outcome !== 'broken') continue;
      counts.stopped++;
      // After one stop the agent would have taken the missing step, and the session's later calls would have passed.
      stops.add(rule.guard.require?.some(({ did }) => did) ? transcript.file : callText(step));
      if (examples.size < EXAMPLES) examples.add(shownCall(step));
    }
  }
  const stopsMuch = counts.calls >= MUCH.ofCalls && stops.size >= Math.max(MUCH.stops, MUCH.share * calls.size);
  return { ...counts, examples: [...examples], stopsMuch };
}
