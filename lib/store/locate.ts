import { agentOf } from '../hosts/agents.ts';
import { configDirOf, type Env } from '../hosts/claude-code/folders.ts';
import { rootOf } from '../project/root.ts';
import { type Context, storeHomeOf } from './context.ts';
import { checkFormat } from './format.ts';
import { findProject } from './projects.ts';

/** The place of a command or an MCP call. */
export function contextOf(env: Env, cwd: string, now = new Date()): Context {
  const home = storeHomeOf(env);
  checkFormat(home);
  const project = findProject(home, rootOf(cwd, env.INSTINCTS_LAUNCH_DIR ?? env.CLAUDE_PROJECT_DIR));
  const session = env.CLAUDE_CODE_SESSION_ID || 'terminal';
  return { home, configDir: configDirOf(env), cwd, ...project, now, session, actor: agentOf(env) ? 'agent' : 'user' };
}
