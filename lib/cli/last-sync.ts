// The agent was told that it need not save a rule elsewhere, so after `uninstall` nothing would remind it.
import { existsSync } from 'node:fs';
import { confirm, isCancel } from '@clack/prompts';
import { settleWaitingWork } from '../commands/context.ts';
import { type SyncResult, sync } from '../commands/sync/sync.ts';
import { storeHomeOf } from '../hosts/claude-code/folders.ts';
import { contextOf } from '../hosts/context.ts';
import { runnerPath } from '../hosts/installed.ts';
import { messageOf, Refusal } from '../rules/refusal.ts';
import { printable } from './command.ts';
import { diffsOf, summaryOf } from './commands/sync.ts';

/** Refuses if the user cancels, or wanted a sync that failed: they still need the command then. */
export async function offerLastSync(): Promise<void> {
  if (!existsSync(runnerPath(storeHomeOf(process.env)))) return;
  let answer: boolean | symbol = false;
  async function ask(preview: SyncResult): Promise<boolean> {
    if (diffsOf(preview) === '') return false;
    const others = 'For another project, cancel with Ctrl-C and run "instincts sync --to claude" there first.';
    console.log(printable([diffsOf(preview), ...preview.notes, others].join('\n')));
    answer = await confirm({ message: 'Keep your rules in CLAUDE.md before uninstalling?' });
    return answer === true;
  }
  let failed = false;
  try {
    const context = contextOf(process.env, process.cwd());
    await settleWaitingWork(context);
    const result = await sync(context, { to: ['claude'] }, ask);
    failed = result.problems.length > 0;
    if (result.written || failed) console.log(printable(summaryOf({ ...result, notes: [] }, {})));
  } catch (error) {
    // A store that cannot be read must not keep the user from uninstalling.
    failed = true;
    console.error(printable(`Your rules cannot be synced: ${messageOf(error)}`));
  }
  if (isCancel(answer) || (answer && failed)) throw new Refusal('Nothing was uninstalled.');
}
