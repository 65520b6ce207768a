import { globSource } from '../language/glob.ts';
import type { Facts } from './facts.ts';
import { inRepository, portable, resolvePath } from './paths.ts';

/** Prose and pictures: changing them calls for no new test run, and a banned token may be named in them. */
export const DOCUMENTATION = [
  '*.{md,mdx,mdc,markdown,rst,adoc,txt,log,png,jpg,jpeg,gif,svg,pdf}',
  '/docs/',
  '/.claude/',
  '{README,LICENSE,CHANGELOG,NOTICE,AUTHORS}',
];

const regexes = new Map<string, RegExp>();

/**
 * A glob covers what lies below it, and matches at any depth unless it names a folder that the top of the repository
 * has. A leading `/` ties it to that top or the disk's, and `~/` to the home folder. One without capitals ignores case.
 */
export function matchesGlobs(globs: string[] | undefined, path: string, facts: Facts): boolean {
  const relative = inRepository(path, facts);
  return (globs ?? []).some((written) => {
    const glob = portable(written).replaceAll('\\', '/').replace(/^\.\//, '/');
    const nocase = facts.ignoreCase === true || glob === glob.toLowerCase();
    if (glob.startsWith('~/')) return regexOf(resolvePath(facts.home ?? '/~', glob.slice(2)), nocase).test(path);
    if (glob.startsWith('/'))
      return [path, `/${relative ?? ''}`].some((spelling) => regexOf(glob, nocase).test(spelling));
    if (!relative || !regexOf(`**/${glob}`, nocase).test(relative)) return false;
    return regexOf(glob, nocase).test(relative) || !namesTopFolder(glob, facts);
  });
}

/** Whether a wildcard in a command, such as `.env*`, covers this path. */
export function wildcardCovers(wildcard: string, path: string): boolean {
  return /[*?{[]/.test(wildcard) && regexOf(wildcard, false).test(path);
}

function namesTopFolder(glob: string, { root, exists }: Facts): boolean {
  const folder = /^[^*?{]+\//.exec(glob)?.[0];
  return folder !== undefined && exists?.(resolvePath(root, folder)) === true;
}

function regexOf(glob: string, ignoreCase: boolean): RegExp {
  const key = `${ignoreCase} ${glob}`;
  const regex =
    regexes.get(key) ?? new RegExp(`^${globSource(glob.replace(/\/(?:\*\*)?$/, ''))}(?:/|$)`, ignoreCase ? 'i' : '');
  regexes.set(key, regex);
  return regex;
}
