// A rule of the user's for one folder wins there over a wider rule that it opposes. Both stay in force.
import { compileGuards } from '../guards/compile.ts';
import { outsideFolder } from '../guards/exception.ts';
import { named } from '../guards/mention.ts';
import type { Guard } from '../guards/schema.ts';
import { stopsText } from '../guards/traits.ts';
import { liveEvidence } from '../rules/confidence.ts';
import type { Place } from '../rules/place.ts';
import { compare } from '../rules/similarity.ts';
import type { Rule } from './rule.ts';

type Wide = Pick<Rule, 'id' | 'text' | 'meaning' | 'place' | 'guards'>;

/** In `folder`, `narrow` holds instead of `wide`. With `command`, it takes only that one out of what `wide` bans. */
export type FolderWin = { narrow: Rule; wide: Wide; folder: string; command?: string };

/** With `unstored`, also where those would lose. */
export function folderWins(rules: Rule[], unstored: Wide[] = []): FolderWin[] {
  const live = rules.filter(({ active }) => active);
  return live.flatMap((narrow) => {
    const { place } = narrow;
    if (!place || !isUsersOwn(narrow)) return [];
    return [...live, ...unstored]
      .filter((wide) => !wide.place || place.path.startsWith(`${wide.place.path}/`))
      .flatMap((wide) => {
        const win = { narrow, wide, folder: place.path };
        if (compare(place.meaning, (wide.place ?? wide).meaning).relation === 'opposite') return win;
        const command = chosenButBanned(place, wide);
        return command ? { ...win, command } : [];
      });
  });
}

/** A guard of the rule `id`, without the folders in which another rule wins. */
export function outsideLostFolders(guard: Guard, id: string, wins: FolderWin[]): Guard {
  const lost = wins.filter(({ wide }) => wide.id === id);
  return lost.reduce((rest, { folder, command }) => outsideFolder(rest, folder, command), guard);
}

/** What to tell the user about a rule that has just come into force. */
export function folderLines(rules: Rule[], rule: Rule): string[] {
  const others = rules.filter((other) => other.id !== rule.id && (rule.place || other.place));
  return folderWins([...others, rule]).flatMap(({ narrow, wide, folder }) => {
    if (narrow === rule) return `In ${folder} it overrides ${named(wide)}, which still holds elsewhere.`;
    return wide === rule ? `In ${folder}, ${named(narrow)} overrides it.` : [];
  });
}

/** "Never use npm or yarn" is not the opposite of "use npm", and would still stop it. */
function chosenButBanned({ text, meaning }: Place, wide: Wide): string | undefined {
  if (!(wide.place ?? wide).meaning.bans.terms.some((term) => meaning.wants.terms.includes(term))) return undefined;
  // From its words, since the agent may have added to its guards.
  const chosen = compileGuards(text).flatMap(({ instead }) => instead ?? []);
  return chosen.find((command) => wide.guards.some((guard) => stopsText(guard, command)));
}

/** To stop less than before takes the user's own word, not a repository's file or the agent's report. */
export function isUsersOwn({ scope, instinct }: Rule): boolean {
  if (scope === 'team') return false;
  const isConfirmed = liveEvidence(instinct).some(({ kind }) => kind === 'confirmed');
  return isConfirmed || ['prompt', 'user', 'backfill'].includes(instinct.source ?? 'user');
}
