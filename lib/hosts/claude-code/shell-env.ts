import { appendFileSync } from 'node:fs';
import { shellQuote } from '../../rules/command-line.ts';
import type { Env } from '../../store/context.ts';

/** Puts the runner on the Bash tool's PATH, and tells it where the session was launched. */
export function exportToShell(env: Env, binDir: string): void {
  if (!env.CLAUDE_ENV_FILE) return;
  const lines = [`export PATH=${shellQuote(shellPath(binDir))}:"$PATH"`];
  if (env.CLAUDE_PROJECT_DIR) lines.push(`export INSTINCTS_LAUNCH_DIR=${shellQuote(env.CLAUDE_PROJECT_DIR)}`);
  appendFileSync(env.CLAUDE_ENV_FILE, `\n${lines.join('\n')}\n`);
}

/** As Git Bash spells a Windows path. A drive's colon would split PATH. */
export function shellPath(path: string): string {
  const drive = /^([A-Za-z]):[\\/]/.exec(path)?.[1];
  return drive ? `/${drive.toLowerCase()}/${path.slice(3).replaceAll('\\', '/')}` : path;
}
