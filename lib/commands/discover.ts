import { appendFileSync, existsSync, mkdirSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, resolve } from 'node:path';
import {
  CATEGORIES,
  type Discovery,
  LEARNING_LOG,
  namesFile,
  parseLearningLog,
  renderDiscovery,
  withoutLine,
} from '../formats/learning-log.ts';
import { portable } from '../formats/portable.ts';
import { readBytes, writablePath } from '../project/confined.ts';
import { realPath } from '../project/git.ts';
import { isInside } from '../project/root.ts';
import { oneLine } from '../rules/body.ts';
import { foldKey } from '../rules/fields/keys.ts';
import { LIMITS } from '../rules/limits.ts';
import { Refusal } from '../rules/refusal.ts';
import { readLearningLog } from '../session/recall-discoveries.ts';
import type { Context } from '../store/context.ts';
import { userHome } from '../store/context.ts';
import { withLock } from '../store/lock.ts';

export type Finding = { title: string; category: string; description: string; files?: string[]; resolution?: string };
/** `added` is false when the log already had the entry. */
export type Logged = { file: string; added: boolean; discovery: Discovery };

/** Adds an entry to the project's learning log. */
export async function discover(context: Context, finding: Finding): Promise<Logged> {
  const texts = { title: finding.title, description: finding.description, resolution: finding.resolution ?? '' };
  for (const [name, text] of Object.entries(texts)) {
    if (!oneLine(text) && name !== 'resolution') throw new Refusal(`The ${name} is empty. Say what was found.`);
    if (text.length > LIMITS.ruleChars)
      throw new Refusal(`The ${name} is over the limit of ${LIMITS.ruleChars} characters.`);
  }
  const { title, description, resolution } = portable(texts, { root: context.root, home: userHome(context.env) });
  const discovery: Discovery = {
    date: localDay(context.now),
    category: categoryOf(finding.category),
    ...{ title: oneLine(title), description: oneLine(description) },
    files: [...new Set(finding.files?.map((file) => citationOf(context, file)))],
    resolution: oneLine(resolution),
  };
  const added = await withLock(context.home, () => append(context.root, discovery));
  return { file: LEARNING_LOG, added, discovery };
}

/** The entries, newest first: all of them, or those that name one of `files`. */
export function listDiscoveries(context: Context, files: string[] = []): Discovery[] {
  const paths = files.map((file) => pathOf(context, withoutLine(file)));
  const entries = parseLearningLog(readLearningLog(context.root)).reverse();
  return entries.filter((entry) => paths.length === 0 || paths.some((path) => namesFile(entry, path)));
}

function append(root: string, discovery: Discovery): boolean {
  const file = writablePath(join(root, LEARNING_LOG), root);
  const before = readLearningLog(root);
  const undated = (entry: Discovery): string => renderDiscovery({ ...entry, date: '' });
  if (parseLearningLog(before).some((entry) => undated(entry) === undated(discovery))) return false;
  const bytes = readBytes(file, { root, limit: LIMITS.learningLogBytes }) ?? Buffer.alloc(0);
  if (bytes.includes(0)) throw new Refusal(`${file}: is not UTF-8 text. Save it as UTF-8 and try again.`);
  const gap = before.endsWith('\n') ? '\n' : '\n\n';
  const addition = (before ? gap : '# Learning log\n\n') + renderDiscovery(discovery);
  mkdirSync(dirname(file), { recursive: true });
  appendFileSync(file, bytes.includes('\r\n') ? addition.replaceAll('\n', '\r\n') : addition);
  return true;
}

/** In any spelling, or by its beginning: `bug`, `perf`. */
function categoryOf(written: string): string {
  const wanted = foldKey(written);
  const category = CATEGORIES.find((name) => wanted.length > 2 && foldKey(name).startsWith(wanted));
  if (category) return category;
  throw new Refusal(`The category is "${oneLine(written)}", expected one of: ${CATEGORIES.join(', ')}.`);
}

/** A mistyped path would mean that the entry never comes back, so it has to exist. */
function citationOf(context: Context, cited: string): string {
  const name = withoutLine(cited);
  const path = pathOf(context, name);
  const absolute = resolve(context.root, path);
  if (!path || !isInside(context.root, absolute) || !existsSync(absolute)) {
    throw new Refusal(`${oneLine(cited)}: no such file or folder inside this project.`);
  }
  return path + cited.slice(name.length);
}

/** From the root, with forward slashes. A relative name may start from the present folder or from the root. */
function pathOf({ root, cwd }: Context, name: string): string {
  const base = isAbsolute(name) || existsSync(resolve(cwd, name)) ? cwd : root;
  return relative(realPath(root), realPath(resolve(base, name))).replaceAll('\\', '/');
}

function localDay(now: Date): string {
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}
