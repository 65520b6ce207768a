import { forgetIn } from '../commands/forget.ts';
import { stillSyncedLine } from '../commands/sync/still-synced.ts';
import { named } from '../guards/mention.ts';
import { commandLine } from '../rules/command-line.ts';
import { change } from '../store/change.ts';
import { recordFault } from '../store/faults.ts';
import { HOOK_LOCK_TIMEOUT, isBusy } from '../store/lock.ts';
import { mergeReplies, type Reply } from './reply.ts';
import type { SessionContext } from './views/views.ts';

/**
 * Retires the bans that the user has lifted for good. Words said in one project may not be meant for a global or a team
 * rule, so those are left to the agent, as all are if the store is busy.
 */
export async function retireBans(context: SessionContext, ids: string[]): Promise<Reply | undefined> {
  try {
    const retired = await change(context, { label: 'forget', lockTimeout: HOOK_LOCK_TIMEOUT }, (draft) =>
      draft.rules
        .filter(({ id, scope, active }) => ids.includes(id) && scope === 'project' && active)
        .map(({ id }) => forgetIn(draft, id).rule),
    );
    for (const { id } of retired) context.log.append('told', { rules: { [id]: null }, learned: true });
    return mergeReplies(
      retired.map((rule) => ({
        notice: [
          `Instincts: you have allowed it, so ${named(rule)} no longer applies in this project.`,
          stillSyncedLine(context, rule),
          `Undo: ${commandLine('undo', rule.id)}`,
        ]
          .filter(Boolean)
          .join(' '),
        forAgent: `Instincts retired this rule, since the user has allowed it: "${rule.text}" Do not record the permission.`,
      })),
    );
  } catch (error) {
    if (!isBusy(error)) recordFault(context.home, 'learning', error);
    return undefined;
  }
}
