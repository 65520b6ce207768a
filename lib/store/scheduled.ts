// One empty file for each prompt that the agent has scheduled, so that the prompt hook needs to read nothing.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { hash } from '../rules/hash.ts';
import { type Context, statePath } from './context.ts';
import { orRecordFault } from './faults.ts';
import { writeAtomic } from './files.ts';

/** How long after it was last seen on the schedule a prompt is still known. */
export const SCHEDULED_DAYS = 30;
/** The list at the end of a turn may cut a long prompt short, so only the opening is compared. */
const COMPARED_CHARS = 500;

/** Stands for a prompt within a session or a project. */
export function scheduleKey(within: string, prompt: string): string {
  return hash(`${within}\n${prompt.trim().slice(0, COMPARED_CHARS).replace(/\s/g, '')}`);
}

export function scheduledDir(home: string): string {
  return statePath(home, 'scheduled');
}

/** Writing a mark again renews it. */
export function markScheduled(context: Context, prompts: string[]): void {
  for (const file of prompts.flatMap((prompt) => marksOf(context, prompt))) {
    orRecordFault(context.home, 'scheduled prompt', () => writeAtomic(file, '', { durable: false }));
  }
}

export function wasScheduled(context: Context, prompt: string): boolean {
  return marksOf(context, prompt).some((file) => existsSync(file));
}

/** A schedule outlives the session's id at /clear, and a session can move to another project. */
function marksOf({ home, session, slug }: Context, prompt: string): string[] {
  return [session, slug].map((within) => join(scheduledDir(home), scheduleKey(within, prompt)));
}
