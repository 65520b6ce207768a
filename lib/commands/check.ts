import { shellCall } from '../guards/call.ts';
import { describeGuard } from '../guards/describe.ts';
import { judge } from '../guards/judge.ts';
import { realPath } from '../project/git.ts';
import { LIMITS } from '../rules/limits.ts';
import { Refusal } from '../rules/refusal.ts';
import { holdingIn } from '../session/guarding/armed.ts';
import { earlierFor } from '../session/guarding/earlier.ts';
import { situationOf } from '../session/guarding/situation.ts';
import { turnOf } from '../session/turn.ts';
import { viewsOf } from '../session/views/rebuild.ts';
import type { Context } from '../store/context.ts';
import { readLibrary } from '../store/library.ts';
import { openSession } from '../store/session.ts';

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
export async function checkCommand(context: Context, command: string): Promise<Checked> {
  if (command.length > LIMITS.guardedChars)
    throw new Refusal(`The command is longer than ${LIMITS.guardedChars} characters, which guards do not judge.`);
  const library = readLibrary(context);
  const guards = holdingIn(context.session, viewsOf(context, library, () => false).guards);
  const log = openSession(context);
  const { prompts, lastMessage, pending } = turnOf(log);
  const armed = guards.map(({ guard }) => guard);
  const disk = await situationOf(context, armed);
  const call = shellCall(command, realPath(context.cwd));
  const { earlier, resume } = earlierFor(armed, log, context.root);
  const situation = { ...disk, prompts, lastMessage, pending, earlier, resume };
  const unchecked: Checked['unchecked'] = [];
  const findings = judge(guards, call, situation, ({ id }, why) => unchecked.push({ id, why })).map(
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
