import { lstatSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parseRuleFile } from '../formats/rule-file.ts';
import { confine, reasonOf } from '../project/confined.ts';
import { requireText } from '../project/text.ts';
import { hash } from '../rules/hash.ts';
import { LIMITS } from '../rules/limits.ts';
import type { Problem } from '../rules/refusal.ts';
import { cachePath } from './cache.ts';
import { listNames, readOwn, signatureOf, writeAtomic } from './files.ts';
import { type Prepared, prepare, withCompiledGuard } from './rule.ts';

/** Files that someone meant as rules or settings and that are never read, each with the way to mend it. */
const UNREAD: [RegExp, string][] = [
  [/^(?:readme|licen[cs]e)\b/i, ''],
  [
    /^(?:config\.(?:ya?ml|toml|jsonc|json5|ini)|settings\.json)$/i,
    'settings are read only from config.json, at the top of the store',
  ],
  [/\.ya?ml$/i, 'only .md files are read as rules. Bring it in with "instincts import", then remove it'],
  [/\.(?:txt|text|markdown|mdown|mkd|mdx|mdc|rst|toml)$/i, 'only .md files are read as rules. Rename it to end in .md'],
];

export type FolderRules = { rules: (Prepared & { file: string })[]; problems: Problem[] };

type Parsed = { signature: string; prepared?: Prepared; problem?: string };

const MOST_UNREAD = 20;
const NOT_RULES = /^(?:instincts|memory|readme)\.md$/i;

/** Every rule file in a folder. Only files that changed are parsed again. A team's folder has a `root`. */
export function readRuleFolder(home: string, dir: string, root?: string): FolderRules {
  const found: FolderRules = { rules: [], problems: [] };
  const names = ruleFileNames(dir, found.problems, root);
  if (names.length === 0) return found;
  const cacheFile = cachePath(home, `folder-${hash(dir + (root ?? ''))}.json`);
  const cached = readOwn<Record<string, Parsed>>(cacheFile) ?? {};
  const parsed: Record<string, Parsed> = {};
  for (const name of names) {
    const file = join(dir, name);
    const signature = signatureOf(file);
    const known = cached[name];
    const entry = known?.prepared && known.signature === signature ? known : { signature, ...parseFile(file, root) };
    if (entry.prepared) {
      parsed[name] = entry;
      found.rules.push({ ...entry.prepared, file });
    } else if (signature === '' ? isLink(file) : signatureOf(file) !== '') {
      // A file that has gone was archived by another process just now.
      found.problems.push({ file, message: entry.problem ?? 'cannot be read' });
    }
  }
  if (Object.keys(parsed).some((name) => parsed[name] !== cached[name])) keep(cacheFile, parsed);
  return found;
}

/** A rule file at the top of the store has no scope. */
export function strayRuleFiles(home: string): Problem[] {
  const message = 'is in no scope. Move it into global/, or into a folder under projects/';
  const unread: Problem[] = [];
  return [...ruleFileNames(home, unread).map((name) => ({ file: join(home, name), message })), ...unread];
}

/** A rule file's text, refused quickly if it is too large. */
export function readEditedFile(file: string, root?: string): string {
  return requireText(file, { root, limit: LIMITS.ruleFileBytes });
}

function ruleFileNames(dir: string, problems: Problem[], root?: string): string[] {
  try {
    const all = listNames(dir);
    problems.push(...all.flatMap((name) => unreadFile(dir, name) ?? []).slice(0, MOST_UNREAD));
    const names = all.filter((name) => /\.md$/i.test(name) && !NOT_RULES.test(name));
    if (root && names.length > 0) confine(dir, root);
    if (names.length > LIMITS.rulesPerScope) {
      problems.push({
        file: dir,
        message: `has ${names.length} rules, and only the first ${LIMITS.rulesPerScope} are read`,
      });
    }
    return names.slice(0, LIMITS.rulesPerScope);
  } catch (error) {
    problems.push({ file: dir, message: reasonOf(error) });
    return [];
  }
}

function parseFile(file: string, root?: string): Omit<Parsed, 'signature'> {
  try {
    const text = readEditedFile(file, root);
    const facts = { name: basename(file).slice(0, -'.md'.length), modified: statSync(file).mtime };
    const { instinct, form } = parseRuleFile(text, facts);
    return { prepared: prepare(form === 'plain' ? withCompiledGuard(instinct) : instinct) };
  } catch (error) {
    return { problem: reasonOf(error) };
  }
}

function isLink(file: string): boolean {
  try {
    return lstatSync(file).isSymbolicLink();
  } catch {
    return false;
  }
}

function keep(cacheFile: string, parsed: Record<string, Parsed>): void {
  try {
    writeAtomic(cacheFile, JSON.stringify(parsed), { durable: false });
  } catch {
    // A store that cannot be written is only slower to read.
  }
}

function unreadFile(dir: string, name: string): Problem | undefined {
  const message = UNREAD.find(([names]) => names.test(name))?.[1];
  return message ? { file: join(dir, name), message } : undefined;
}
