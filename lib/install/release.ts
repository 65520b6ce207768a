// The installed copy. Each release is built beside the last and a link is swapped, so that a hook that is running
// keeps loading files of its own release.
import * as fs from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { currentRelease, releasesDir } from '../hosts/installed.ts';
import { hash } from '../rules/hash.ts';
import { listNames, makeFolder, readOwn } from '../store/files.ts';
import { isRunning } from '../store/lock.ts';
import { bundleHooks, bundleRunner } from './bundle.ts';
import { dependencyFiles, filesUnder, ownFiles, type PackageFile } from './package-files.ts';

/** The package that this code is part of. */
export const SOURCE = fileURLToPath(new URL('../..', import.meta.url));

/** A complete copy of this package that is not yet in use. The present release, if it is whole and the same. */
export async function buildRelease(home: string): Promise<string> {
  // An installed copy keeps its bundles beside their sources.
  const own = ownFiles(SOURCE).filter(({ to }) => !/\.cjs(?:\.bytecode)?$/.test(to));
  const files = [...own, ...dependencyFiles(SOURCE)];
  const id = hash(own.map(({ from }) => fs.readFileSync(from, 'utf8')).join() + sizesOf(files)).slice(0, 8);
  const present = linkedRelease(home);
  if (present && basename(present).startsWith(id) && isWhole(present, files)) return present;
  const release = join(releasesDir(home), `${id}-${Date.now().toString(36)}-${process.pid}`);
  try {
    for (const { from, to } of files) copyPrivately(from, join(release, to));
    await Promise.all([bundleHooks(release, join(release, 'hooks')), bundleRunner(release, join(release, 'runner'))]);
    fs.writeFileSync(join(release, 'release.json'), JSON.stringify({ bundles: bundleSizes(release) }), { mode: 0o600 });
  } catch (error) {
    fs.rmSync(release, { recursive: true, force: true });
    throw error;
  }
  return release;
}

/** Puts a release in use. The one before stays, for hooks that are running; older ones and broken builds go. */
export function switchTo(home: string, release: string): void {
  const previous = linkedRelease(home);
  if (previous && basename(previous) === basename(release)) return;
  const link = `${currentRelease(home)}-new`;
  fs.rmSync(link, { force: true });
  if (process.platform === 'win32') {
    // A junction needs no privilege, but it cannot be renamed over another.
    fs.symlinkSync(release, link, 'junction');
    fs.rmSync(currentRelease(home), { force: true });
  } else {
    fs.symlinkSync(basename(release), link);
  }
  fs.renameSync(link, currentRelease(home));
  const kept = [release, previous ?? release].map((dir) => basename(dir));
  for (const name of listNames(releasesDir(home))) {
    const builder = /^[\da-f]{8}-\w+-(\d+)$/.exec(name)?.[1];
    if (!builder || kept.includes(name) || isRunning(Number(builder))) continue;
    fs.rmSync(join(releasesDir(home), name), { recursive: true, force: true });
  }
}

function linkedRelease(home: string): string | undefined {
  return fs.existsSync(currentRelease(home)) ? fs.realpathSync(currentRelease(home)) : undefined;
}

function isWhole(release: string, files: PackageFile[]): boolean {
  const copies = files.map(({ to }) => ({ from: join(release, to), to }));
  const recorded = readOwn<{ bundles: string }>(join(release, 'release.json'));
  return sizesOf(copies) === sizesOf(files) && recorded?.bundles === bundleSizes(release);
}

function bundleSizes(release: string): string {
  return sizesOf(['hooks', 'runner'].flatMap((name) => filesUnder(join(release, name), name)));
}

function sizesOf(files: PackageFile[]): string {
  return hash(files.map(({ from, to }) => `${to} ${fs.statSync(from, { throwIfNoEntry: false })?.size}`).join());
}

function copyPrivately(from: string, to: string): void {
  makeFolder(dirname(to));
  fs.copyFileSync(from, to, fs.constants.COPYFILE_FICLONE);
  fs.chmodSync(to, fs.statSync(from).mode & 0o100 ? 0o700 : 0o600);
}
