// One empty file for each prompt that the agent has scheduled, so that the prompt hook needs to read nothing.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { scheduleKey } from '../hosts/claude-code/scheduled.ts';
import { type Context, statePath } from './context.ts';
import { orRecordFault } from './faults.ts';
import { writeAtomic } from './files.ts';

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
