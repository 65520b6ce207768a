// The PowerShell tool ignores CLAUDE_ENV_FILE, and a PATH in the `env` setting would replace the user's own. But the
// host adds each plugin's bin/ to that tool's PATH, and loads a plugin that lies among the skills.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Env } from '../../../store/context.ts';
import { listNames, writeAtomic } from '../../../store/files.ts';
import { runnerScripts } from '../../installed.ts';
import { readSettings, settingsFile } from '../settings.ts';

const MANIFEST = { name: 'instincts-command', description: 'Lets the PowerShell tool find the instincts command.' };

/** Does nothing where that tool is not in use. */
export function addPowerShellCommand(env: Env, home: string, configDir: string): void {
  const { CLAUDE_CODE_USE_POWERSHELL_TOOL: isOn } = {
    ...env,
    ...(readSettings(settingsFile(configDir)).settings.env as Env),
  };
  const dir = pluginDir(configDir);
  if (process.platform !== 'win32' && !isOn && listNames(dir).length === 0) return;
  for (const [name, script] of Object.entries(runnerScripts(home)))
    writeAtomic(join(dir, 'bin', name), script, { mode: 0o700 });
  writeAtomic(join(dir, '.claude-plugin', 'plugin.json'), `${JSON.stringify(MANIFEST, null, 2)}\n`);
}

export function removePowerShellCommand(configDir: string): void {
  rmSync(pluginDir(configDir), { recursive: true, force: true });
}

function pluginDir(configDir: string): string {
  return join(configDir, 'skills', MANIFEST.name);
}
