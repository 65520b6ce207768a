import { describeGuard } from '../../guard/describe.ts';
import { judge } from '../../guard/judge.ts';
import { LIMITS } from '../../instinct/limits.ts';
import { Refusal } from '../../instinct/refusal.ts';
import { realPath } from '../../project/git.ts';
import { readLibrary } from '../../store/library.ts';
import { openSession } from '../../store/session.ts';
import type { Place } from '../place.ts';
import { viewsOf } from '../views/rebuild.ts';
import { holdingIn } from './armed.ts';
import { earlierFor } from './earlier.ts';
import { factsOf } from './facts.ts';
import { turnOf } from './turn.ts';

export type Checked = {
  stopped: boolean;
  paused: boolean;
  /** How many guards are armed here. */
  armed: number;
  findings: {
    id: string;
    rule: string;
    enforces: string;
    outcome: 'broken' | 'excepted' | 'followed';
    what: string;
    advice: string;
  }[];
  /** Guards that gave up. */
  unchecked: { id: string; why: string }[];
};

/** What the guards would say to a shell command now. Inside a session, its requests and passed checks count. */
export async function checkCommand(place: Place, command: string): Promise<Checked> {
  if (command.length > LIMITS.guardedChars)
    throw new Refusal(`The command is longer than ${LIMITS.guardedChars} characters, which guards do not judge.`);
  const library = readLibrary(place);
  const guards = holdingIn(place.session, viewsOf(place, library, () => false).guards);
  const log = openSession(place.home, place.session, place.now);
  const { prompts, lastMessage, pending } = turnOf(log);
  const armed = guards.map(({ guard }) => guard);
  const disk = await factsOf(place, armed);
  const call = { tool: 'Bash', input: { command }, cwd: realPath(place.cwd) };
  const { earlier, resume } = earlierFor(armed, log, place.root);
  const facts = { ...disk, prompts, lastMessage, pending, earlier, resume };
  const unchecked: Checked['unchecked'] = [];
  const findings = judge(guards, call, facts, ({ id }, why) => unchecked.push({ id, why })).map(
    ({ rule: { id, rule, guard }, outcome, what, advice }) => ({
      id,
      rule,
      enforces: describeGuard(guard),
      outcome,
      what,
      advice,
    }),
  );
  const stopped = findings.some(({ outcome }) => outcome === 'broken');
  return { stopped, paused: library.paused !== undefined, armed: guards.length, findings, unchecked };
}
