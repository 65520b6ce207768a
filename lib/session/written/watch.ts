// Looks at the instruction files around each prompt and call. Nothing more is loaded unless one has changed.
import { changedSince, isInstructionFile, readSeen } from '../../store/written/seen.ts';
import { isOvertaken, type WritingCall } from '../authorship/rule-files.ts';
import type { SessionContext } from '../views/views.ts';

/** Without `call`, whatever has changed is not the agent's work. */
export async function watchLines(context: SessionContext, call?: WritingCall): Promise<void> {
  const seen = context.head.paused ? undefined : readSeen(context);
  if (!seen) return;
  const changed = changedSince(seen);
  const named = Object.keys(seen.watched).filter((path) => call && isOvertaken(seen, call) && names(call, path));
  const unwatched = call?.paths.filter((path) => isInstructionFile(path) && !(path in seen.watched));
  const paths = [...changed, ...named, ...(unwatched ?? [])];
  if (paths.length === 0) return;
  await (await import('./follow.ts')).followInSession(context, paths, call);
}

function names({ command = '', paths }: WritingCall, path: string): boolean {
  const name = path.split(/[\\/]/).at(-1) ?? '';
  return name.endsWith('.md') && [command, ...paths].some((text) => text.includes(name));
}
