// Rules that the agent proposed and that got no yes. Nobody may have been there, so the next session mentions each once.
import { join } from 'node:path';
import { hash } from '../../rules/hash.ts';
import { type InProject, projectStatePath } from '../context.ts';
import type { Step } from '../transaction.ts';

export function unansweredDir(context: InProject): string {
  return projectStatePath(context, 'unanswered');
}

export function unansweredStep(context: InProject, id: string): Step {
  const write = join(unansweredDir(context), `${hash(id)}.json`);
  return { write, content: JSON.stringify({ id }), options: { durable: false } };
}
