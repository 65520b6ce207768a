import { posix } from 'node:path';
import { type Activity, pastActivityOf } from '../activity.ts';
import type { PastCall } from '../call.ts';
import { type Touch, touchesOf } from '../shell/files.ts';
import { innermost, type Step } from '../shell/step.ts';
import type { SituationWithParser } from '../situation.ts';
import { stepsEchoed } from './echoes.ts';

/** A finished call, or the first part of a command line, with the steps known to have succeeded. */
export type Episode = Pick<Activity, 'steps' | 'touches'> & {
  passed: Step[];
  failed?: boolean;
  call?: PastCall;
};

const episodes = new WeakMap<PastCall, Episode>();

export function episodeOf(call: PastCall, situation: SituationWithParser): Episode {
  const known = episodes.get(call);
  if (known) return known;
  const { ok, background, summary, command = '' } = call;
  const { steps, touches, proven } = pastActivityOf(call, situation);
  const echoed = summary?.echoed ? stepsEchoed(summary.echoed, command, steps, situation.parseShell) : [];
  const episode = {
    steps,
    touches: ok ? touches : [],
    passed: ok && !background ? [...proven, ...echoed] : [],
    failed: !ok,
    call,
  };
  episodes.set(call, episode);
  return episode;
}

/** Clearing `dist` or `coverage`, or saving a program's output, changes no source. */
export function sourceEditsOf(step: Step): Touch[] {
  const [program = ''] = innermost(step);
  const savesOutput = (touch: Touch): boolean =>
    touch.added === undefined &&
    !/^(?:cat|tee|sed|awk|jq)$/.test(program) &&
    step.redirects.some(({ path }) => path === touch.path);
  return touchesOf(step).filter((touch) =>
    touch.action === 'delete' ? posix.extname(touch.path) !== '' : !savesOutput(touch),
  );
}
