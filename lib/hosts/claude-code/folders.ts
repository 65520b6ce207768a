import { join, resolve } from 'node:path';

export type Env = Record<string, string | undefined>;

/** Read from the environment, because loading `node:os` costs a hook time. */
export function userHome(env: Env): string {
  const home = process.platform === 'win32' ? env.USERPROFILE : env.HOME;
  if (!home) throw new Error('HOME is not set. Set it, or CLAUDE_CONFIG_DIR.');
  return home;
}

/** Claude Code's config folder. */
export function configDirOf(env: Env): string {
  return resolve(env.CLAUDE_CONFIG_DIR || join(userHome(env), '.claude'));
}
