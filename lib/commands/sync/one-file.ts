import type { Env } from '../../hosts/claude-code/folders.ts';
import type { Context } from '../../store/context.ts';
import { type SyncResult, sync } from './sync.ts';

export type Suggestion = { preference: string; action: 'add' | 'remove'; recommended: true; file: string };

type Request = { file?: string; minConfidence: number; write: boolean };

/** The sync that an agent may ask for: one file, by default the project's CLAUDE.md, and never by force. */
export async function syncInstructionFile(
  context: Context,
  env: Env,
  { file, minConfidence, write }: Request,
): Promise<SyncResult & { suggestions: Suggestion[] }> {
  const where = file ? { file } : { to: ['claude' as const], level: 'project' as const };
  const result = await sync(context, env, { ...where, minConfidence }, () => write);
  const suggestions = result.files.flatMap(({ path, added, removed }) => [
    ...added.map((preference): Suggestion => ({ preference, action: 'add', recommended: true, file: path })),
    ...removed.map((preference): Suggestion => ({ preference, action: 'remove', recommended: true, file: path })),
  ]);
  return { ...result, suggestions };
}
