import type { OnGiveUp } from '../../guards/findings.ts';
import type { Reply } from '../../hosts/claude-code/reply.ts';
import { recordFault } from '../../store/faults.ts';
import type { Armed } from './armed.ts';

const MOST_NAMED = 3;

/** Collects the guards that gave up. `report` tells the user, and leaves the same for `doctor`. */
export function watchGiveUps(home: string, what: string): { onGiveUp: OnGiveUp<Armed>; report(): Reply } {
  const idsByCause = new Map<string, Set<string>>();
  return {
    onGiveUp: ({ id }, why) => idsByCause.set(why, (idsByCause.get(why) ?? new Set<string>()).add(id)),
    report() {
      const lines = [...idsByCause].map(([why, ids]) => {
        const more = ids.size > MOST_NAMED ? ` and ${ids.size - MOST_NAMED} more` : '';
        return `could not check ${what} against ${[...ids].slice(0, MOST_NAMED).join(', ')}${more}: ${why}`;
      });
      for (const line of lines) recordFault(home, 'guard', line);
      return { notice: lines.map((line) => `Instincts ${line}.`).join('\n') };
    },
  };
}
