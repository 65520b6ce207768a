// Lines for the user that wait for the next hook that can show them. A process that means to show one puts its id in
// the file's name and removes the file once it has, so the notice of one that was killed goes to the next hook.
import { renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { hash } from '../rules/hash.ts';
import { codeOf } from '../rules/refusal.ts';
import { type Context, type InProject, projectStatePath } from './context.ts';
import { listNames, readOwn } from './files.ts';
import { enqueue } from './queue.ts';
import type { Step } from './transaction.ts';

type Notice = { text: string; at: number };

type Claiming = InProject & Pick<Context, 'claimedNotices'>;

export function queueNotice(context: InProject, text: string): void {
  enqueue(noticesDir(context), hash(text), { text, at: Date.now() } satisfies Notice);
}

/** Writes a notice that is shown only if this process is killed before it has told the user itself. */
export function noticeIfKilled(context: Claiming, text: string): Step {
  const content = JSON.stringify({ text, at: Date.now() } satisfies Notice);
  return { write: claim(context, hash(text)), content, options: { durable: false } };
}

export function takeNotices(context: Claiming): string[] {
  const notices = listNames(noticesDir(context)).flatMap((name) => {
    const [key = '', owner] = name.split('.').slice(0, -1);
    if (owner && exists(Number(owner))) return [];
    const file = claim(context, key);
    try {
      renameSync(join(noticesDir(context), name), file);
    } catch {
      // Another hook was first.
      return [];
    }
    return readOwn<Notice>(file) ?? [];
  });
  return notices.sort((a, b) => a.at - b.at).map(({ text }) => text);
}

function claim(context: Claiming, key: string): string {
  const file = join(noticesDir(context), `${key}.${process.pid}.json`);
  context.claimedNotices.add(file);
  return file;
}

/** For the door to call once it has given its answer. */
export function releaseNotices(claimed: Set<string>): void {
  try {
    for (const file of claimed) rmSync(file, { force: true });
  } catch {
    // The notice is then shown twice, which is better than a failed exit.
  }
  claimed.clear();
}

function exists(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}

function noticesDir(context: InProject): string {
  return projectStatePath(context, 'notices');
}
