import { existsSync } from 'node:fs';
import { Refusal } from '../rules/refusal.ts';
import { change } from '../store/change.ts';
import type { Context } from '../store/context.ts';
import type { Draft } from '../store/draft.ts';
import { queueNotice } from '../store/notices.ts';
import { type Paused, pauseFile } from '../store/pause.ts';

/** Stops learning, context and guards in this project, or anywhere. */
export async function pause(context: Context, scope: 'project' | 'global'): Promise<void> {
  await change(context, {}, (draft) => {
    draft.steps.push({ write: pauseFile(draft.context, scope), content: `${context.now.toISOString()}\n` });
  });
  const where = scope === 'global' ? 'everywhere' : 'in this project';
  if (context.actor === 'agent') queueNotice(context, `Instincts is paused ${where}. Undo: !instincts resume`);
}

/** Lifts whatever pauses this project. Returns the widest pause that there was. */
export async function resume(context: Context): Promise<Paused> {
  const was = await change(context, {}, (draft) => {
    const files = [pauseFile(draft.context, 'project'), pauseFile(draft.context, 'global')];
    draft.steps.push(...files.filter((file) => existsSync(file)).map((file) => ({ remove: file })));
    return draft.library.paused;
  });
  if (was && context.actor === 'agent') queueNotice(context, 'Instincts has resumed. Undo: !instincts pause');
  return was;
}

export function refuseIfPaused({ library }: Draft): void {
  if (library.paused)
    throw new Refusal('Instincts is paused, so nothing was recorded. The user can run "instincts resume".');
}
