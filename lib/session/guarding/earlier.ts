// `did` and `changed` go on from the progress saved in the session file, so a long session costs no more than a short one.

import { usesFact } from '../../guards/guard.ts';
import { progressKey } from '../../guards/history/progress.ts';
import { trackedBy } from '../../guards/history/tracked.ts';
import type { Guard } from '../../guards/schema.ts';
import type { Situation } from '../../guards/situation.ts';
import type { SessionLog } from '../../store/session.ts';

export type Earlier = Required<Pick<Situation, 'earlier' | 'resume' | 'typedSkills'>> & {
  /** Saves the progress that judging has made. */
  save(): void;
};

/** The session's calls that these guards have still to read. */
export function earlierFor(guards: Guard[], log: SessionLog, root: string): Earlier {
  const keys = guards.flatMap(trackedBy).map((test) => progressKey(test, root));
  const saved = (keys.length > 0 && log.latest('progress', 1)[0]?.guards) || {};
  // Such a guard asks whether the session itself made the file.
  const needsAll = guards.some((guard) => usesFact(guard, 'new'));
  const skipped = needsAll ? 0 : Math.min(...keys.map((key) => saved[key]?.calls ?? 0));
  const resume = { guards: { ...saved }, skipped };
  return {
    earlier: needsAll || keys.length > 0 ? log.after('call', skipped) : [],
    resume,
    typedSkills: () => log.read('prompt').flatMap(({ text }) => (text.startsWith('/') ? text : [])),
    save() {
      if (keys.some((key) => resume.guards[key] !== saved[key])) log.append('progress', { guards: resume.guards });
    },
  };
}
