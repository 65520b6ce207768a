import {
  closeSync,
  existsSync,
  fchmodSync,
  fstatSync,
  fsyncSync,
  lstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  readSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { codeOf } from '../rules/refusal.ts';

const PRIVATE_FILE = 0o600;
const NEWLINE = 0x0a;
export const TEMPORARY = /^\..*\.instincts-tmp$/;

export type WriteOptions = {
  /** For a new file. An existing one keeps its mode. */
  mode?: number;
  /** False for what can be rebuilt, which is not worth waiting for the disk. */
  durable?: boolean;
};

/** Replaces a file in one step, following a symlink. Its folder is made if need be. */
export function writeAtomic(file: string, content: string | Uint8Array, options: WriteOptions = {}): void {
  const { temporary, target } = writeBeside(file, content, options);
  renameSync(temporary, target);
}

/**
 * Writes the new content next to a file, ready to be renamed over it. Not write-file-atomic, whose synchronous form
 * ignores a short write and so installs half a file when the disk fills up.
 */
export function writeBeside(
  file: string,
  content: string | Uint8Array,
  { mode = PRIVATE_FILE, durable = true }: WriteOptions = {},
): { temporary: string; target: string } {
  const target = linkTarget(file);
  const unique = `${process.pid}-${Math.random().toString(36).slice(2, 8)}`;
  const temporary = join(dirname(target), `.${basename(target).slice(0, 80)}.${unique}.instincts-tmp`);
  const existing = statSync(target, { throwIfNoEntry: false });
  const fd = openMakingFolder(temporary, 'w', mode);
  try {
    writeFileSync(fd, content);
    if (existing) fchmodSync(fd, existing.mode);
    if (durable) fsyncSync(fd);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  } finally {
    closeSync(fd);
  }
  return { temporary, target };
}

/** One write a record keeps lines whole among many writers. After a torn line it starts a fresh one. */
export function appendRecord(file: string, record: object): void {
  const fd = openMakingFolder(file, 'a+', PRIVATE_FILE);
  try {
    // Unlike `writeSync`, this throws if the disk fills up partway.
    writeFileSync(fd, `${endsTorn(fd) ? '\n' : ''}${JSON.stringify(record)}\n`);
  } finally {
    closeSync(fd);
  }
}

/** The whole records of a small NDJSON file. */
export function readRecords<T>(file: string): T[] {
  return (readText(file) ?? '').split('\n').flatMap((line) => parseOwn<T>(line) ?? []);
}

/** A JSON file that we wrote. Undefined if it is missing or damaged. */
export function readOwn<T>(file: string): T | undefined {
  return parseOwn<T>(readText(file) ?? '');
}

export function parseOwn<T>(text: string): T | undefined {
  if (text === '') return undefined;
  try {
    const value: unknown = JSON.parse(text);
    return typeof value === 'object' && value !== null ? (value as T) : undefined;
  } catch {
    return undefined;
  }
}

export function readText(file: string): string | undefined {
  // A missing file is common, and an exception costs far more than this test.
  if (!existsSync(file)) return undefined;
  try {
    return readFileSync(file, 'utf8');
  } catch {
    return undefined;
  }
}

/** Sorted names in a folder, without hidden ones. Empty if there is no such folder. */
export function listNames(dir: string): string[] {
  if (!existsSync(dir)) return [];
  try {
    return readdirSync(dir)
      .filter((name) => !name.startsWith('.'))
      .sort();
  } catch (error) {
    if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR') return [];
    throw error;
  }
}

/** For a caller that is not the one to report a folder that cannot be read. */
export function listNamesIfReadable(dir: string): string[] {
  try {
    return listNames(dir);
  } catch {
    return [];
  }
}

export function makeFolder(dir: string): void {
  mkdirSync(dir, { recursive: true, mode: 0o700 });
}

/** Changes whenever the file does. Empty if it cannot be reached. */
export function signatureOf(file: string): string {
  try {
    const stats = statSync(file, { throwIfNoEntry: false });
    return stats ? `${stats.ino}:${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}` : '';
  } catch {
    return '';
  }
}

function openMakingFolder(file: string, flags: string, mode: number): number {
  try {
    return openSync(file, flags, mode);
  } catch (error) {
    if (codeOf(error) !== 'ENOENT') throw error;
    mkdirSync(dirname(file), { recursive: true, mode: mode & 0o077 ? 0o777 : 0o700 });
    return openSync(file, flags, mode);
  }
}

/** Another writer's line can be half visible for an instant, so a torn end must also stay where it is. */
function endsTorn(fd: number): boolean {
  const last = Buffer.allocUnsafe(1);
  for (let seen = -1; ; ) {
    const { size } = fstatSync(fd);
    if (size === 0 || readSync(fd, last, 0, 1, size - 1) === 0 || last[0] === NEWLINE) return false;
    if (size === seen) return true;
    seen = size;
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
  }
}

function linkTarget(file: string): string {
  if (!lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink()) return file;
  if (existsSync(file)) return realpathSync(file);
  const target = readlinkSync(file);
  return target.startsWith('/') || target[1] === ':' ? target : join(dirname(file), target);
}
