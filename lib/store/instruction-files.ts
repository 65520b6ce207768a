// Which instruction files the host reads when a session starts. Each case here was measured on the real Claude Code.

import { existsSync, readdirSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { readBytes, rootFor } from '../project/confined.ts';
import { findCheckout, mainRootOf, realPath } from '../project/git.ts';
import { isInside } from '../project/root.ts';
import { LIMITS } from '../rules/limits.ts';
import type { Context } from './context.ts';

/** `cwd` is the folder that the session is launched in. */
type Launch = Pick<Context, 'cwd' | 'root' | 'host'>;

/** The files that sync can write and that the host would load if they existed. */
export function loadedAtStart(launch: Launch): string[] {
  const { root, host } = launch;
  const { ofUser, inProject, rulesFile } = host.instructions;
  return [
    ...ofUser.map((name) => join(host.configDir, name)),
    ...[...inProject, rulesFile].map((name) => join(root, name)),
    ...(!hidesAgents(launch) || importsAgents(launch) ? [join(root, 'AGENTS.md')] : []),
    ...(isMemoryOn(launch) ? [join(memoryFolderOf(launch), 'MEMORY.md')] : []),
  ];
}

/** Every file whose content or absence decides the answer of `loadedAtStart`. */
export function decidingFiles(launch: Launch): string[] {
  return [...hostFilesAbove(launch), ...settingsFiles(launch)];
}

/** The host has been told to skip some instruction files, and we do not try to work out which. */
export function mayExcludeFiles(launch: Launch): boolean {
  return maySet(launch, launch.host.instructions.excludes);
}

/** The host's own files that a team shares. A `.local.md` is one user's alone. */
export function sharedFileNames({ host }: Launch): string[] {
  return host.instructions.inProject.filter((name) => !name.endsWith('.local.md'));
}

/** True if the host reads an AGENTS.md here today, and would stop if the project had a file of the host's own. */
export function reliesOnAgents(launch: Launch, agentsIsComing: boolean): boolean {
  const { cwd, root, host } = launch;
  const hasAgents = agentsIsComing || foldersFrom(cwd).some((folder) => existsSync(join(folder, 'AGENTS.md')));
  // A file above the repository is this user's alone: others still rely on AGENTS.md.
  const shared = sharedFileNames(launch).map((name) => join(root, name));
  return hasAgents && !shared.some((file) => dirname(file) !== host.configDir && saysAnything(launch, file));
}

/** The host's own memory of a project, which all its worktrees share. */
export function memoryFolderOf({ root, host }: Launch): string {
  const { under, nameLength, folder } = host.instructions.memory;
  const checkout = findCheckout(root);
  const slug = (checkout ? mainRootOf(checkout) : root).replace(/[^a-zA-Z0-9]/g, '-');
  const projects = join(host.configDir, under);
  // A long name is cut and given a hash of the host's own, so it has to be looked for.
  const names = slug.length > nameLength && existsSync(projects) ? readdirSync(projects) : [];
  return join(projects, names.find((name) => name.startsWith(slug.slice(0, nameLength))) ?? slug, folder);
}

/** Whether a file is a note in the host's memory of any project. */
export function isMemoryNote({ host }: Launch, file: string): boolean {
  const { under, folder } = host.instructions.memory;
  const dir = dirname(file);
  return basename(file) !== 'MEMORY.md' && basename(dir) === folder && basename(dirname(dirname(dir))) === under;
}

function hidesAgents(launch: Launch): boolean {
  return hostFilesAbove(launch).some((file) => saysAnything(launch, file));
}

/** An import is followed only while its target lies inside the launch folder. */
function importsAgents(launch: Launch): boolean {
  const { cwd, root } = launch;
  if (!isInside(realPath(cwd), root)) return false;
  return launch.host.instructions.inProject
    .map((name) => join(root, name))
    .some((file) => {
      const path = relative(dirname(file), join(root, 'AGENTS.md')).replaceAll('\\', '/');
      const outsideFences = withoutComments(readInstructionFile(launch, file) ?? '')
        .split('```')
        .filter((_, index) => index % 2 === 0);
      const words = outsideFences.join(' ').split(/\s+/);
      return words.includes(`@${path}`) || words.includes(`@./${path}`);
    });
}

/** Off as well when a setting has moved it, since we would then be writing to a folder that is not read. */
function isMemoryOn(launch: Launch): boolean {
  const { isOff, offOrMoved } = launch.host.instructions.memory;
  return !isOff && !maySet(launch, offOrMoved);
}

function maySet(launch: Launch, setting: RegExp): boolean {
  const texts = settingsFiles(launch).map((file) => readInstructionFile(launch, file));
  return texts.some((text) => text === undefined || setting.test(text));
}

function hostFilesAbove({ cwd, host }: Launch): string[] {
  const files = foldersFrom(cwd).flatMap((folder) => host.instructions.inProject.map((name) => join(folder, name)));
  const usersOwn = host.instructions.ofUser.map((name) => join(realPath(host.configDir), name));
  return files.filter((file) => !usersOwn.includes(file));
}

function settingsFiles({ root, host }: Launch): string[] {
  return [...host.settings.inProject.map((name) => join(root, name)), join(host.configDir, host.settings.ofUser)];
}

function foldersFrom(cwd: string): string[] {
  const folders = [realPath(cwd)];
  for (let folder = folders[0] ?? cwd; dirname(folder) !== folder; folder = dirname(folder)) {
    folders.push(dirname(folder));
  }
  return folders;
}

/** The host takes a file of nothing but comments and white space for no file at all. */
function saysAnything(launch: Launch, file: string): boolean {
  const text = readInstructionFile(launch, file);
  return text === undefined || withoutComments(text).trim() !== '';
}

function withoutComments(text: string): string {
  return text.replace(/<!--[\s\S]*?(?:-->|$)/g, '');
}

/** Empty if there is no such file. Undefined if it is refused: the host may read it all the same. */
export function readInstructionFile(launch: Launch, file: string): string | undefined {
  try {
    const root = rootFor({ root: launch.root, configDir: launch.host.configDir }, file);
    return readBytes(file, { root, limit: LIMITS.instructionFileBytes })?.toString() ?? '';
  } catch {
    return undefined;
  }
}
