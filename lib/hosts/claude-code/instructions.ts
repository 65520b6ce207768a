// Which instruction files Claude Code reads when a session starts. Each case here was measured on the real program.

import { existsSync, readdirSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { readBytes, rootFor } from '../../project/confined.ts';
import { findCheckout, mainRootOf, realPath } from '../../project/git.ts';
import { isInside } from '../../project/root.ts';
import { LIMITS } from '../../rules/limits.ts';

/** Any of these, in the launch folder or above it, makes the host ignore AGENTS.md. */
const CLAUDE_FILES = ['CLAUDE.md', '.claude/CLAUDE.md', 'CLAUDE.local.md'];
const SETTINGS_FILES = ['.claude/settings.local.json', '.claude/settings.json'];
const SLUG_LENGTH = 200;

/** `cwd` is the folder that the session is launched in. */
export type Launch = { cwd: string; root: string; configDir: string };

/** The files that sync can write and that the host would load if they existed. */
export function loadedAtStart(launch: Launch): string[] {
  const { root, configDir } = launch;
  return [
    join(configDir, 'CLAUDE.md'),
    join(configDir, 'rules', 'instincts.md'),
    ...CLAUDE_FILES.map((name) => join(root, name)),
    join(root, '.claude', 'rules', 'instincts.md'),
    ...(!hidesAgents(launch) || importsAgents(launch) ? [join(root, 'AGENTS.md')] : []),
    ...(isMemoryOn(launch) ? [join(memoryFolderOf(launch), 'MEMORY.md')] : []),
  ];
}

/** Every file whose content or absence decides the answer of `loadedAtStart`. */
export function decidingFiles(launch: Launch): string[] {
  return [...claudeFilesAbove(launch), ...settingsFiles(launch)];
}

/** The host has been told to skip some instruction files, and we do not try to work out which. */
export function mayExcludeFiles(launch: Launch): boolean {
  return maySet(launch, /"claudeMdExcludes"\s*:\s*\[\s*"/);
}

/** True if the host reads an AGENTS.md here today, and would stop if the project had a CLAUDE.md. */
export function reliesOnAgents(launch: Launch, agentsIsComing: boolean): boolean {
  const { cwd, root, configDir } = launch;
  const hasAgents = agentsIsComing || foldersFrom(cwd).some((folder) => existsSync(join(folder, 'AGENTS.md')));
  // A CLAUDE.local.md or one above the repository is this user's alone: others still rely on AGENTS.md.
  const shared = CLAUDE_FILES.slice(0, 2).map((name) => join(root, name));
  return hasAgents && !shared.some((file) => dirname(file) !== configDir && saysAnything(launch, file));
}

/** Claude Code's own memory of a project, which all its worktrees share. */
export function memoryFolderOf(launch: Launch): string {
  const checkout = findCheckout(launch.root);
  const slug = (checkout ? mainRootOf(checkout) : launch.root).replace(/[^a-zA-Z0-9]/g, '-');
  const projects = join(launch.configDir, 'projects');
  // A long name is cut and given a hash of the host's own, so it has to be looked for.
  const names = slug.length > SLUG_LENGTH && existsSync(projects) ? readdirSync(projects) : [];
  return join(projects, names.find((name) => name.startsWith(slug.slice(0, SLUG_LENGTH))) ?? slug, 'memory');
}

function hidesAgents(launch: Launch): boolean {
  return claudeFilesAbove(launch).some((file) => saysAnything(launch, file));
}

/** An import is followed only while its target lies inside the launch folder. */
function importsAgents(launch: Launch): boolean {
  const { cwd, root } = launch;
  if (!isInside(realPath(cwd), root)) return false;
  return CLAUDE_FILES.map((name) => join(root, name)).some((file) => {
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
  if (/^(?:1|true)$/i.test(process.env.CLAUDE_CODE_DISABLE_AUTO_MEMORY ?? '')) return false;
  return !maySet(launch, /"autoMemory(?:Enabled"\s*:\s*false|Directory")/);
}

function maySet(launch: Launch, setting: RegExp): boolean {
  const texts = settingsFiles(launch).map((file) => readInstructionFile(launch, file));
  return texts.some((text) => text === undefined || setting.test(text));
}

function claudeFilesAbove({ cwd, configDir }: Launch): string[] {
  const files = foldersFrom(cwd).flatMap((folder) => CLAUDE_FILES.map((name) => join(folder, name)));
  const usersOwn = join(realPath(configDir), 'CLAUDE.md');
  return files.filter((file) => file !== usersOwn);
}

function settingsFiles({ root, configDir }: Launch): string[] {
  return [...SETTINGS_FILES.map((name) => join(root, name)), join(configDir, 'settings.json')];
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
    return readBytes(file, { root: rootFor(launch, file), limit: LIMITS.instructionFileBytes })?.toString() ?? '';
  } catch {
    return undefined;
  }
}
