import { agentOf } from '../hosts/agents.ts';
import { claudeCode } from '../hosts/claude-code/host.ts';
import { rootOf } from '../project/root.ts';
import { type Context, type Env, storeHomeOf } from './context.ts';
import { checkFormat } from './format.ts';
import { findProject } from './projects.ts';

/** The place of a command or an MCP call. */
export function contextOf(env: Env, cwd: string, now = new Date()): Context {
  const home = storeHomeOf(env);
  checkFormat(home);
  const project = findProject(home, rootOf(cwd, env.INSTINCTS_LAUNCH_DIR ?? env.CLAUDE_PROJECT_DIR));
  const session = env.CLAUDE_CODE_SESSION_ID || 'terminal';
  const host = claudeCode(env);
  return {
    home,
    host,
    env,
    configDir: host.configDir,
    cwd,
    ...project,
    now,
    session,
    actor: agentOf(env) ? 'agent' : 'user',
  };
}
