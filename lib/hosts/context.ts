import { rootOf } from '../project/root.ts';
import type { Context, Env } from '../store/context.ts';
import { checkFormat } from '../store/format.ts';
import { releaseNotices } from '../store/notices.ts';
import { findProject } from '../store/projects.ts';
import { agentOf } from './agents.ts';
import { launchDirOf, storeHomeOf } from './claude-code/folders.ts';
import { claudeCode } from './claude-code/host.ts';
import { transcriptsIn } from './claude-code/transcripts/transcripts.ts';

/** A command has told the user everything by the time it exits. */
const claimedNotices = new Set<string>();
process.once('exit', () => releaseNotices(claimedNotices));

/** The context of a command or an MCP call. */
export function contextOf(env: Env, cwd: string, now = new Date()): Context {
  const home = storeHomeOf(env);
  checkFormat(home);
  const project = findProject({ home, env }, rootOf(cwd, env.INSTINCTS_LAUNCH_DIR ?? launchDirOf(env)));
  const session = env.CLAUDE_CODE_SESSION_ID || 'terminal';
  const host = claudeCode(env);
  return {
    home,
    host,
    env,
    platform: process.platform,
    transcripts: transcriptsIn(host.configDir),
    claimedNotices,
    configDir: host.configDir,
    cwd,
    ...project,
    now,
    session,
    actor: agentOf(env) ? 'agent' : 'user',
  };
}
