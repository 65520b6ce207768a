import { rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { configDirOf, storeHomeOf } from '../hosts/claude-code/folders.ts';
import { HOOKS } from '../hosts/claude-code/hook-table.ts';
import { readSettings, settingsFile } from '../hosts/claude-code/settings.ts';
import { missingPermissions, withOurHooks, withPermissions } from '../hosts/claude-code/setup/edit-settings.ts';
import { isMcpRegistered, registerMcp } from '../hosts/claude-code/setup/mcp.ts';
import { ALL_PERMISSIONS, type Permissions, RUNNER_PERMISSIONS } from '../hosts/claude-code/setup/permissions.ts';
import { addPowerShellCommand } from '../hosts/claude-code/setup/powershell.ts';
import { manualSetupOf, mcpCommand, runnerPath, runnerScripts } from '../hosts/installed.ts';
import { backUp } from '../store/backups.ts';
import { cachePath } from '../store/cache.ts';
import { writeDefaultConfig } from '../store/config.ts';
import type { Env } from '../store/context.ts';
import { writeAtomic } from '../store/files.ts';
import { checkFormat, stampFormat } from '../store/format.ts';
import { withLock } from '../store/lock.ts';
import { readReceipt, writeReceipt } from './receipt.ts';
import { buildRelease, SOURCE, switchTo } from './release.ts';
import { planSkills, writeSkills } from './skills.ts';

/** `warm` sends tool events to the MCP server. Left out, it stays as it was. */
export type InstallOptions = { dryRun?: boolean; mcp?: boolean; warm?: boolean };

export type Installed = {
  store: string;
  runner: string;
  settings: string;
  settingsChanged: boolean;
  backup?: string;
  hooks: string[];
  /** Those added this time. */
  permissions: Permissions;
  mcp: boolean;
  warm: boolean;
  skills: string[];
  /** The user's own skills with the name of one of ours. */
  skillsKept: string[];
};

/** Safe to repeat, and to interrupt: the settings are written last, once all that they point to is in place. */
export async function install(env: Env, options: InstallOptions = {}): Promise<Installed> {
  const home = storeHomeOf(env);
  const configDir = configDirOf(env);
  checkFormat(home);
  const warm = options.warm ?? manualSetupOf(env) === 'warm';
  const mcp = warm || Boolean(options.mcp) || isMcpRegistered(env);
  const planned = plan(home, configDir, mcp, warm);
  if (options.dryRun) return planned.outcome;
  const release = await buildRelease(home);
  return withLock(home, () => {
    // The host may have rewritten its settings during the build.
    const { outcome, skills, text, next } = plan(home, configDir, mcp, warm);
    stampFormat(home);
    writeDefaultConfig(home);
    writeSkills(skills);
    switchTo(home, release);
    // The caches hold what the earlier release worked out.
    rmSync(cachePath(home), { recursive: true, force: true, maxRetries: 5 });
    for (const [name, script] of Object.entries(runnerScripts(home))) {
      writeAtomic(join(dirname(outcome.runner), name), script, { mode: 0o700 });
    }
    addPowerShellCommand(env, home, configDir);
    if (mcp) registerMcp(env, mcpCommand(home));
    const backup =
      outcome.settingsChanged && text !== undefined ? backUp(home, outcome.settings, new Date()) : undefined;
    const receipt = readReceipt(home, configDir) ?? { permissions: { allow: [], ask: [] }, original: backup };
    const all = (list: keyof Permissions): string[] => [
      ...new Set([...receipt.permissions[list], ...outcome.permissions[list]]),
    ];
    writeReceipt(home, configDir, { ...receipt, permissions: { allow: all('allow'), ask: all('ask') } });
    if (outcome.settingsChanged) writeAtomic(outcome.settings, next);
    return { ...outcome, backup };
  });
}

type Plan = { outcome: Installed; skills: ReturnType<typeof planSkills>; text?: string; next: string };

function plan(home: string, configDir: string, mcp: boolean, warm: boolean): Plan {
  const file = settingsFile(configDir);
  const { text, settings } = readSettings(file);
  const permissions = missingPermissions(settings, mcp ? ALL_PERMISSIONS : RUNNER_PERMISSIONS);
  const next = withPermissions(withOurHooks(text ?? '', home, warm), permissions);
  const skills = planSkills(SOURCE, home, configDir);
  const outcome = {
    ...{ store: home, runner: runnerPath(home), settings: file, settingsChanged: next !== text },
    hooks: HOOKS.map(({ event }) => event),
    permissions,
    mcp,
    warm,
    skills: skills.filter(({ isOurs }) => isOurs).map(({ name }) => name),
    skillsKept: skills.filter(({ isOurs }) => !isOurs).map(({ name }) => name),
  };
  return { outcome, skills, text, next };
}
