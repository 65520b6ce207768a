import { existsSync, lstatSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { configDirOf, storeHomeOf } from '../hosts/claude-code/folders.ts';
import { parseSettings, readSettings, settingsFile } from '../hosts/claude-code/settings.ts';
import {
  ourHooksIn,
  withoutEmptyContainers,
  withoutOurHooks,
  withoutPermissions,
} from '../hosts/claude-code/setup/edit-settings.ts';
import { unregisterMcp } from '../hosts/claude-code/setup/mcp.ts';
import { ALL_PERMISSIONS } from '../hosts/claude-code/setup/permissions.ts';
import { removePowerShellCommand } from '../hosts/claude-code/setup/powershell.ts';
import { releasesDir, runnerPath } from '../hosts/installed.ts';
import { backUp } from '../store/backups.ts';
import type { Env } from '../store/context.ts';
import { listNames, readText, writeAtomic } from '../store/files.ts';
import { type Receipt, readReceipt, receiptFile } from './receipt.ts';
import { SOURCE } from './release.ts';
import { planSkills, removeSkills } from './skills.ts';

export type Uninstalled = { store: string; settings: string; wasInstalled: boolean; skillsKept: string[] };

/** Takes out what the installer added. The rules stay. */
export function uninstall(env: Env): Uninstalled {
  const home = storeHomeOf(env);
  const configDir = configDirOf(env);
  const file = settingsFile(configDir);
  const { text, settings } = readSettings(file);
  const hasHooks = ourHooksIn(settings).length > 0;
  // Without a receipt, as when the store was deleted, our hooks show that the permissions are ours too.
  const receipt = readReceipt(home, configDir) ?? (hasHooks ? { permissions: ALL_PERMISSIONS } : undefined);
  const skills = planSkills(SOURCE, home, configDir);
  if (text !== undefined && receipt) restoreSettings(home, file, text, receipt);
  removePowerShellCommand(configDir);
  removeSkills(skills);
  unregisterMcp(env);
  rmSync(receiptFile(home, configDir), { force: true });
  if (!listNames(releasesDir(home)).some((name) => name.startsWith('receipt'))) {
    for (const dir of [dirname(runnerPath(home)), releasesDir(home)]) rmSync(dir, { recursive: true, force: true });
  }
  const skillsKept = skills.filter((skill) => !skill.isOurs && existsSync(skill.file)).map(({ name }) => name);
  return { store: home, settings: file, wasInstalled: receipt !== undefined, skillsKept };
}

function restoreSettings(home: string, file: string, text: string, receipt: Receipt): void {
  const original = receipt.original === undefined ? undefined : readText(receipt.original);
  const before = parseSettings(original ?? '');
  const stripped = withoutEmptyContainers(withoutPermissions(withoutOurHooks(text), receipt.permissions), before);
  if (stripped === text) return;
  backUp(home, file, new Date());
  // If nothing else has changed since, the file gets its very bytes back.
  if (!isDeepStrictEqual(parseSettings(stripped), before)) writeAtomic(file, stripped);
  else if (receipt.original === undefined && !lstatSync(file).isSymbolicLink()) rmSync(file);
  else writeAtomic(file, original ?? stripped);
}
