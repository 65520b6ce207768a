// What plugin/start.sh runs while a part of the plugin has no bundle. The bundles go into the plugin's own folder,
// which Claude Code replaces at each update.
import { existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

/** plugin/source/, or the clone that it links to. */
const SOURCE = fileURLToPath(new URL('../..', import.meta.url));

/** Bundling a part takes less time than loading its source once. */
export async function startUnbuilt([root = '', part, script, ...args]: string[]): Promise<void> {
  const [bundle, source] =
    part === 'hooks' ? [`hooks/${script}.cjs`, `hooks/${script}.ts`] : ['runner/run.mjs', 'lib/cli/run.ts'];
  const isBuilt = await build(root, part === 'hooks' ? part : 'runner');
  process.argv.splice(2, Number.POSITIVE_INFINITY, ...args);
  await import(pathToFileURL(isBuilt ? join(root, 'build', bundle) : join(SOURCE, source)).href);
}

/** A part appears whole or not at all, however many sessions start at once. False if it is still missing. */
async function build(root: string, part: 'hooks' | 'runner'): Promise<boolean> {
  const target = join(root, 'build', part);
  const draft = `${target}-${process.pid}`;
  try {
    mkdirSync(draft, { recursive: true });
    const { bundleHooks, bundleRunner } = await import('./bundle.ts');
    await (part === 'hooks' ? bundleHooks : bundleRunner)(SOURCE, draft);
    renameSync(draft, target);
  } catch {
    // Another session was first, or the folder is read-only, and then the source goes on being run.
    rmSync(draft, { recursive: true, force: true });
  }
  return existsSync(target);
}
