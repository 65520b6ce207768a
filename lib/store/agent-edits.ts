import { existsSync, realpathSync } from 'node:fs';
import { pastActivityOf } from '../guards/activity.ts';
import { parseShell } from '../guards/shell/steps.ts';
import type { Context } from './context.ts';
import { recentSessions } from './recent-sessions.ts';
import { openSession } from './session.ts';

const SEARCHED_SESSIONS = 200;

/** The real paths of the files that the agent has written, by tool or by shell, in the sessions still on record. */
export function filesEditedByAgent(context: Context, names: string[]): Set<string> {
  const { home, root } = context;
  const calls = recentSessions(home)
    .slice(0, SEARCHED_SESSIONS)
    .flatMap((session) => openSession(context, session).read('call'))
    // Parsing every command of every session would be slow, and only these files are in question.
    .filter(({ command = '', path = '' }) => names.some((name) => command.includes(name) || path.endsWith(name)));
  const written = calls
    .flatMap((call) => pastActivityOf(call, { root, parseShell }).touches)
    .filter(({ action, path }) => action !== 'read' && existsSync(path));
  return new Set(written.map(({ path }) => realpathSync.native(path)));
}
