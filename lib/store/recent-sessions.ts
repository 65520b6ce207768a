import { statSync } from 'node:fs';
import { type Context, statePath } from './context.ts';
import { listNames } from './files.ts';
import { openSession, type SessionRecord } from './session.ts';

export type TypedPrompt = SessionRecord<'prompt'> & { session: string };

const SEARCHED_SESSIONS = 200;

/** What the user typed in this project: this session first, then the latest others, each newest first. */
export function recentPrompts(context: Context): TypedPrompt[] {
  const others = recentSessions(context.home).filter((id) => id !== context.session);
  return [context.session, ...others.slice(0, SEARCHED_SESSIONS)].flatMap((session) =>
    openSession(context, session)
      .read('prompt')
      .filter(({ project }) => project === context.slug)
      .map((prompt) => ({ ...prompt, session }))
      .reverse(),
  );
}

/** Session ids, the most recently active first. */
export function recentSessions(home: string): string[] {
  return listNames(statePath(home, 'sessions'))
    .map((name) => ({
      name,
      time: statSync(statePath(home, 'sessions', name), { throwIfNoEntry: false })?.mtimeMs ?? 0,
    }))
    .sort((a, b) => b.time - a.time)
    .map(({ name }) => name.replace(/\.ndjson$/, ''));
}
