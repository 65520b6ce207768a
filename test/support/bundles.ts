// The hooks and the runner as the installer bundles them. The first test file to need one builds it for the whole run.
import { existsSync, mkdtempSync, renameSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { REPO, removeScratchDirs, scratchDir } from './scratch.ts';

/** Vitest's global set-up. Outside Vitest, the first bundle calls it. */
export function setup() {
  process.env.TEST_BUNDLES = scratchDir();
  symlinkSync(join(REPO, 'node_modules'), join(process.env.TEST_BUNDLES, 'node_modules'));
  return removeScratchDirs;
}

export const bundledHooks = () => built('bundleHooks');

/** Gives the runner's entry point. */
export const bundledRunner = async () => join(await built('bundleRunner'), 'run.mjs');

const builds = {};

function built(name) {
  if (!process.env.TEST_BUNDLES) setup();
  builds[name] ??= build(name, join(process.env.TEST_BUNDLES, name));
  return builds[name];
}

async function build(name, dir) {
  if (existsSync(dir)) return dir;
  const draft = mkdtempSync(dir);
  await (await import('../../lib/install/bundle.ts'))[name](REPO, draft);
  try {
    renameSync(draft, dir);
  } catch (error) {
    // Another test file finished first.
    if (!existsSync(dir)) throw error;
  }
  return dir;
}
