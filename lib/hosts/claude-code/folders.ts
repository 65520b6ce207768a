import { join, resolve } from 'node:path';
import { type Env, userHome } from '../../store/context.ts';

/** Claude Code's config folder. */
export function configDirOf(env: Env): string {
  return resolve(env.CLAUDE_CONFIG_DIR || join(userHome(env), '.claude'));
}

/** The store lies in the config folder, unless the user has moved it. */
export function storeHomeOf(env: Env): string {
  return env.INSTINCTS_HOME ? resolve(env.INSTINCTS_HOME) : join(configDirOf(env), 'instincts');
}

/** The folder that the session was started in, which the host tells to its hooks and MCP servers. */
export function launchDirOf(env: Env): string | undefined {
  return env.CLAUDE_PROJECT_DIR || undefined;
}

export function skillFile(configDir: string, name: string): string {
  return join(configDir, 'skills', name, 'SKILL.md');
}
