// One writer of rule files at a time. proper-lockfile can tell a dead holder only by waiting, so the holder also
// leaves its process id, and the lock of one that has died is broken at once.
import { readFileSync, rmdirSync, rmSync, statSync, unlinkSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { lockSync } from 'proper-lockfile';
import { hash } from '../rules/hash.ts';
import { codeOf, Refusal } from '../rules/refusal.ts';
import { statePath } from './context.ts';
import { listNames, makeFolder } from './files.ts';

/** How long to wait for any one holder, and for all of them together. */
export type LockTimeout = { holderMs: number; totalMs: number };

export const HOOK_LOCK_TIMEOUT: LockTimeout = { holderMs: 600, totalMs: 4_000 };
const STORE_BUSY = 'ESTOREBUSY';
const COMMAND_LOCK_TIMEOUT: LockTimeout = { holderMs: 70_000, totalMs: 120_000 };
/** The age at which a lock is broken: if it names no holder, one on another machine, or an id that may be reused. */
const MAX_AGE_MS = { unnamed: 2_000, elsewhere: 15_000, running: 60_000 };
const NEVER_STALE_MS = 2 ** 31 - 1;

/** Runs synchronous work while holding the store's lock. */
export async function withLock<T>(home: string, work: () => T, lockTimeout = COMMAND_LOCK_TIMEOUT): Promise<T> {
  const lock = statePath(home, 'write.lock');
  const holders = statePath(home, 'holders');
  makeFolder(holders);
  const release = await acquire(lock, holders, lockTimeout);
  const name = join(holders, `${machine()}-${process.pid}`);
  try {
    for (const old of listNames(holders)) rmSync(join(holders, old), { force: true });
    writeFileSync(name, '', { mode: 0o600 });
    return work();
  } finally {
    rmSync(name, { force: true });
    release();
  }
}

export function isBusy(error: unknown): boolean {
  return codeOf(error) === STORE_BUSY;
}

async function acquire(lock: string, holders: string, { holderMs, totalMs }: LockTimeout): Promise<() => void> {
  const began = performance.now();
  let waitingFor = { since: began, lockTime: 0 };
  for (;;) {
    try {
      return lockSync(lock, { lockfilePath: lock, realpath: false, stale: NEVER_STALE_MS, onCompromised() {} });
    } catch (error) {
      if (codeOf(error) !== 'ELOCKED') throw error;
    }
    const lockTime = statSync(lock, { throwIfNoEntry: false })?.ctimeMs;
    if (lockTime === undefined || breakIfAbandoned(lock, holders, Math.abs(Date.now() - lockTime))) continue;
    const now = performance.now();
    if (lockTime !== waitingFor.lockTime) waitingFor = { since: now, lockTime };
    if (now - waitingFor.since > holderMs || now - began > totalMs) {
      const busy = new Refusal(`${lock}: another Instincts process is writing to the store. Try again in a moment.`);
      throw Object.assign(busy, { code: STORE_BUSY });
    }
    await new Promise((resolve) => setTimeout(resolve, 10 + Math.random() * 20));
  }
}

function breakIfAbandoned(lock: string, holders: string, age: number): boolean {
  const [holder] = listNames(holders);
  if (age < maxAgeOf(holder)) return false;
  try {
    // Only one waiter can remove the name, so no second one breaks the lock that the first then takes.
    if (holder) unlinkSync(join(holders, holder));
    else if (Math.abs(Date.now() - statSync(lock).ctimeMs) < MAX_AGE_MS.unnamed) return false;
    rmdirSync(lock);
    return true;
  } catch {
    return false;
  }
}

function maxAgeOf(holder: string | undefined): number {
  if (!holder) return MAX_AGE_MS.unnamed;
  const [where, pid] = holder.split('-');
  if (where !== machine()) return MAX_AGE_MS.elsewhere;
  return isRunning(Number(pid)) ? MAX_AGE_MS.running : 0;
}

export function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0);
    // A killed process keeps its id until its parent collects it.
    return process.platform !== 'linux' || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}

function machine(): string {
  return hash(hostname()).slice(0, 8);
}
