import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf } from '../../rules/refusal.ts';
import { folderOf } from '../paths.ts';
import { parseJsonc } from '../standards/config.ts';
import type { Reader } from './reader.ts';

/** `stacks` is undefined when nothing restricts them. `folders` end in a slash. */
export type Profile = { stacks?: Set<string>; folders: string[] };

const PROFILE = '.claude/pilot/stack-profile.json';
const ALIASES: Record<string, string> = {
  '.net': 'dotnet',
  csharp: 'dotnet',
  'c#': 'dotnet',
  javascript: 'typescript',
  node: 'typescript',
  react: 'typescript',
  golang: 'go',
  sqlserver: 'sql',
  bicep: 'azure',
};

/** Which stacks the project says it has, and which folders to read first. */
export function readProfile(root: string, reader: Reader, known: string[]): Profile {
  const file = existsSync(join(root, PROFILE)) ? reader.read(PROFILE) : undefined;
  if (!file) return { folders: [] };
  try {
    const { data } = parseJsonc(file);
    const stacks = namedStacks(data).filter((id) => known.includes(id));
    const paths = stringsIn(data).map((text) => text.replaceAll('\\', '/').replace(/^\.\/|\/$/g, ''));
    // A string may name a folder, a project file in one, or neither. Those that hold no file match nothing.
    const folders = paths.flatMap((path) => [
      `${path}/`,
      /\.(\w*proj|bicep|json|sql)$/.test(path) ? folderOf(path) : '',
    ]);
    return { stacks: stacks.length ? new Set(stacks) : undefined, folders: folders.filter(Boolean) };
  } catch (error) {
    reader.problems.push({ file: PROFILE, message: `${messageOf(error)}; the stacks were detected instead` });
    return { folders: [] };
  }
}

/** Stacks are the keys that are not null or false, or a list, at the top or under `stacks`. */
function namedStacks(data: unknown): string[] {
  const listed = (data as { stacks?: unknown } | null)?.stacks ?? data ?? {};
  const isPresent = (about: unknown): boolean => {
    const { present, detected } = Object(about);
    return Boolean(about) && present !== false && detected !== false;
  };
  const names = Array.isArray(listed)
    ? listed.map((stack) => String(stack?.name ?? stack))
    : Object.entries(listed).flatMap(([name, about]) => (isPresent(about) ? [name] : []));
  return names.map((name) => ALIASES[name.toLowerCase()] ?? name.toLowerCase());
}

function stringsIn(data: unknown): string[] {
  if (typeof data === 'string') return [data];
  return typeof data === 'object' && data ? Object.values(data).flatMap(stringsIn) : [];
}
