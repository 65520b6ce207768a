import { oneLine } from '../../rules/body.ts';
import { meaningOf } from '../../rules/meaning.ts';
import { compare } from '../../rules/similarity.ts';
import { readLibrary } from '../../store/library.ts';
import { pausedIn } from '../../store/pause.ts';
import { type Hint, lettersOf } from './past-rules.ts';

const ENOUGH_SESSIONS = 3;
const MOST_SHOWN = 10;

/** Words that the detector is unsure of, but that the user has typed in session after session. Shown, never saved. */
export type RepeatedHint = { text: string; project: string; root: string; sessions: number };

export function repeatedHintsIn(hints: Hint[]): RepeatedHint[] {
  const groups = new Map<string, { hint: Hint; sessions: Set<string> }>();
  for (const hint of hints) {
    const key = `${hint.project.root}\n${lettersOf(hint.clause)}`;
    groups.set(key, { hint, sessions: (groups.get(key)?.sessions ?? new Set<string>()).add(hint.session) });
  }
  return [...groups.values()]
    .filter(({ hint, sessions }) => sessions.size >= ENOUGH_SESSIONS && !pausedIn(hint.project) && !isRule(hint))
    .sort((one, other) => other.sessions.size - one.sessions.size)
    .slice(0, MOST_SHOWN)
    .map(({ hint: { clause, project }, sessions }) => ({
      text: oneLine(clause),
      project: project.slug,
      root: project.root,
      sessions: sessions.size,
    }));
}

function isRule({ project, clause }: Hint): boolean {
  const meaning = meaningOf(clause);
  return readLibrary(project).rules.some((rule) => compare(meaning, rule.meaning).relation === 'same');
}
