// Which files an import reads.

import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { confine, rootFor } from '../../project/confined.ts';
import { realPath } from '../../project/git.ts';
import { identityOf, normaliseRemote } from '../../project/identity.ts';
import { requireText } from '../../project/text.ts';
import { isFields } from '../../rules/fields/keys.ts';
import { LIMITS } from '../../rules/limits.ts';
import type { Context } from '../../store/context.ts';
import { userHome } from '../../store/context.ts';
import { listNames, readOwn } from '../../store/files.ts';
import { memoryFolderOf } from '../../store/instruction-files.ts';

const IMPORTABLE = /\.(?:md|json|ya?ml)$/i;
/** Indexes and other files that lie among rules and are none. */
const NOT_RULES = /^(?:(?:instincts|memory|readme|claude|agents)\.md|(?:projects?|personal|config)\.json)$/i;
const HOOKIFY = /^hookify\..+\.local\.md$/i;
const MAX_DEPTH = 3;

/** What other tools keep for this project, and for the user as a whole. Other projects' rules are left alone. */
export function findSources(context: Context): string[] {
  const claude = join(context.root, '.claude');
  const own = listNames(claude).filter((name) => name === 'instincts.json' || HOOKIFY.test(name));
  const folders = [
    join(claude, 'homunculus', 'instincts'),
    memoryFolderOf(context),
    ...eccHomes(context).flatMap((home) =>
      [...eccProjects(home, context.root), home].map((dir) => join(dir, 'instincts')),
    ),
  ];
  return [
    ...new Set([...own.map((name) => join(claude, name)), ...folders.flatMap((folder) => filesIn(context, folder))]),
  ];
}

/** The files of a folder that may hold rules. Of a `.claude` folder, only those named as such. */
export function filesIn(context: Context, folder: string, depth = MAX_DEPTH): string[] {
  const names = listNames(folder);
  // The folder stands for its files, so that reading it reports the cause once.
  if (names.length > 0 && isRefused(context, folder)) return [folder];
  return names.flatMap((name) => {
    const path = join(folder, name);
    if (basename(folder) === '.claude') return /^instincts.*\.json$/.test(name) || HOOKIFY.test(name) ? [path] : [];
    if (IMPORTABLE.test(name)) return NOT_RULES.test(name) ? [] : [path];
    return depth > 0 && name !== 'archive' && name !== 'node_modules' ? filesIn(context, path, depth - 1) : [];
  });
}

/** A path written as one of the project's has to stay inside it. Any other is the user's, and may lead anywhere. */
export function readSource(context: Context, file: string): string {
  return requireText(file, { root: rootFor(context, file), limit: LIMITS.importBytes });
}

function isRefused(context: Context, folder: string): boolean {
  const root = rootFor(context, folder);
  try {
    if (root) confine(folder, root);
    return false;
  } catch {
    return true;
  }
}

function eccHomes({ host: { configDir }, env }: Context): string[] {
  const data = env.XDG_DATA_HOME || join(userHome(env), '.local', 'share');
  const homes = [env.CLV2_HOMUNCULUS_DIR, join(data, 'ecc-homunculus'), join(configDir, 'homunculus')];
  return [...homes, join(userHome(env), '.claude', 'homunculus')].filter((home): home is string =>
    existsSync(home ?? ''),
  );
}

/** everything-claude-code records each project's root and remote, in one registry or in the project's own folder. */
function eccProjects(home: string, root: string): string[] {
  const registry = readOwn<Record<string, unknown>>(join(home, 'projects.json')) ?? {};
  const ours = identityOf(root);
  return listNames(join(home, 'projects')).flatMap((id) => {
    const folder = join(home, 'projects', id);
    const entry = registry[id] ?? readOwn(join(folder, 'project.json'));
    if (!isFields(entry)) return [];
    const sameRoot =
      typeof entry.root === 'string' && entry.root !== '' && [root, ours.root].includes(realPath(entry.root));
    const sameRemote = ours.remote !== undefined && normaliseRemote(String(entry.remote)) === ours.remote;
    return sameRoot || sameRemote ? [folder] : [];
  });
}
