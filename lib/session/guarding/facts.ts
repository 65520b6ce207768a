import { existsSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import type { Context } from '../../commands/context.ts';
import type { Facts } from '../../guards/facts.ts';
import type { Guard } from '../../guards/schema.ts';
import { readIfAllowed, rootFor } from '../../project/confined.ts';
import { branchAt, commonDirOf, findOuterCheckout, realPath } from '../../project/git.ts';
import { LIMITS } from '../../rules/limits.ts';

const SKILL_CHARS = 20_000;

/** What the disk can tell these guards. Each fact is looked up only when a judge asks for it. */
export async function factsOf(context: Context, guards: Guard[]): Promise<Facts> {
  const { root, cwd } = context;
  const git = guards.some(needsGit) ? (await import('./git-status.ts')).gitFacts(native) : {};
  return {
    ...git,
    root,
    // The host spells paths as the user reached them, which may be through a link.
    rootAlias: join(cwd, relative(realPath(cwd), root)),
    home: process.env.HOME ?? process.env.USERPROFILE,
    ignoreCase: process.platform !== 'linux',
    branch: (folder) => branchAt(native(folder)),
    isOtherProject: (folder) => ![undefined, repositoryAt(root)].includes(repositoryAt(native(folder))),
    exists: (path) => existsSync(native(path)),
    fileText: (path) => smallFileText(context, native(path)),
    skillText: (name) => skillText(name, context),
  };
}

function needsGit(guard: Guard): boolean {
  return (
    guard.kind === 'order' ||
    (guard.kind === 'path' && guard.actions.some((action) => action === 'commit' || action === 'modify'))
  );
}

/** Judges write `C:\x` as `/c/x`. */
function native(path: string): string {
  return process.platform === 'win32' ? path.replace(/^\/([a-z])(?:\/|$)/, '$1:/') : path;
}

function repositoryAt(folder: string): string | undefined {
  const checkout = findOuterCheckout(folder);
  return checkout && commonDirOf(checkout);
}

function smallFileText(context: Context, path: string): string | undefined {
  return readIfAllowed(path, { root: rootFor(context, resolve(path)), limit: LIMITS.guardedChars });
}

function skillText(name: string, context: Context): string | undefined {
  const path = name.replaceAll(':', '/');
  const files = [context.configDir, join(context.root, '.claude')].flatMap((folder) => [
    join(folder, 'skills', path, 'SKILL.md'),
    join(folder, 'commands', `${path}.md`),
  ]);
  return files
    .map((file) => smallFileText(context, file))
    .find(Boolean)
    ?.slice(0, SKILL_CHARS);
}
