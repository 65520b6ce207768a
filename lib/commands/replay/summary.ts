import type { Guard, Moment } from '../../guards/schema.ts';
import { momentsOf } from '../../guards/traits.ts';

type Counts = { chances: number; stopped: number; waived: number };
type Noun = [one: string, many: string];

const NOUNS: Partial<Record<Moment, Noun>> = {
  edit: ['edit', 'edits'],
  commit: ['commit', 'commits'],
  push: ['push', 'pushes'],
  pr: ['PR', 'PRs'],
};

/** "would have stopped 9 of your last 14 PRs", or what else there is to say. */
export function summaryOf(guards: Guard[], { chances, stopped, waived }: Counts, sessions: number): string {
  if (sessions === 0) return 'no past session to try it on';
  const moments = [...new Set(guards.flatMap(momentsOf))];
  if (moments.every((moment) => moment === 'finish')) {
    return 'holds up the end of a turn, which is not replayed';
  }
  const within = `in your last ${sessions === 1 ? 'session' : `${figure(sessions)} sessions`}`;
  if (chances === 0) return `would have stopped nothing ${within}`;
  // A ban on some files is told nothing of the edits and commits of others.
  const bansFiles = guards.some(({ forbid }) => forbid?.some(({ path }) => path));
  const [one, many] = nounOf(bansFiles ? ['run'] : moments);
  const asked = waived > 0 ? `, and let through ${figure(waived)} that you asked for` : '';
  // Such a guard is told only of the calls that break it, so there is no whole to compare them with.
  if (chances === stopped + waived && one === 'call') {
    return `would have stopped ${figure(stopped)} ${stopped === 1 ? one : many} ${within}${asked}`;
  }
  if (chances === 1) return `would ${stopped ? 'have' : 'not have'} stopped your last ${one}`;
  return `would have stopped ${stopped ? figure(stopped) : 'none'} of your last ${figure(chances)} ${many}${asked}`;
}

function nounOf(moments: Moment[]): Noun {
  const nouns = moments.map((moment) => NOUNS[moment]);
  if (!nouns.every((noun) => noun !== undefined)) return ['call', 'calls'];
  return [nouns.map(([one]) => one).join(' or '), nouns.map(([, many]) => many).join(' and ')];
}

function figure(count: number): string {
  return count.toLocaleString('en');
}
