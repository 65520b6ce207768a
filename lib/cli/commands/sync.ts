import { dirname } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import { type SyncedFile, type SyncResult, sync } from '../../commands/sync/sync.ts';
import { TARGET_NAMES, type TargetName } from '../../formats/sync/targets.ts';
import { handle, printable } from '../command.ts';

type Options = { to?: TargetName[]; dryRun?: boolean; force?: boolean; remove?: boolean };

export function define(command: Command): void {
  command
    .option('--to <target>', `${TARGET_NAMES.join(', ')}; several with commas (default: the files that exist)`, targets)
    .option('--dry-run', 'show the diff, and change nothing')
    .option('--force', "overwrite a hand edit in the block, and drop rules from other people's syncs")
    .option('--remove', 'take the block out')
    .addHelpText('after', '\nExamples:\n  instincts sync --to claude --dry-run\n  instincts sync --to cursor,copilot');
  handle<Options>(command, async ({ context, options, interactive }) => {
    const { to, force, remove, dryRun } = options;
    const asks = interactive && !dryRun;
    const result = await sync(context, { to, force, remove }, asks ? ask : () => !dryRun);
    // The question has shown the changes and the notes.
    const wasShown = asks && diffsOf(result) !== '';
    const text = (
      wasShown ? [summaryOf({ ...result, notes: [] }, options)] : [diffsOf(result), summaryOf(result, options)]
    )
      .filter(Boolean)
      .join('\n');
    return { json: result, text, failed: result.problems.length > 0 };
  });
}

function targets(value: string, earlier: TargetName[] = []): TargetName[] {
  const names = value.split(',').map((word) => {
    const name = TARGET_NAMES.find((known) => known === word.trim().toLowerCase());
    if (!name) throw new InvalidArgumentError(`Expected one of ${TARGET_NAMES.join(', ')}.`);
    return name;
  });
  return [...earlier, ...names];
}

async function ask(preview: SyncResult): Promise<boolean> {
  const diffs = diffsOf(preview);
  if (diffs === '') return true;
  console.log(printable([diffs, ...preview.notes].join('\n')));
  const { confirm } = await import('@clack/prompts');
  return (await confirm({ message: 'Write these changes?' })) === true;
}

export function diffsOf({ files }: SyncResult): string {
  return files.flatMap(({ diff }) => diff.replaceAll('\r', '') || []).join('\n');
}

export function summaryOf(result: SyncResult, options: Options): string {
  const { files, notes, problems, written } = result;
  const backup = files.find((file) => file.backup)?.backup;
  return [
    ...files.map((file) => lineOf(file, written)),
    ...(files.length + problems.length === 0 ? [whyNothing(result, options)] : []),
    ...(backup ? [`Backups are in ${dirname(backup)}`] : []),
    ...notes,
    ...problems.map(({ file, message }) => `Not synced: ${file}: ${message}`),
  ].join('\n');
}

function lineOf({ path, status, rules }: SyncedFile, written: boolean): string {
  const holds = status === 'deleted' ? '' : ` (${rules} ${rules === 1 ? 'rule' : 'rules'})`;
  if (status === 'unchanged') return `${path} is up to date${holds}.`;
  return `${path} ${written ? 'was' : 'would be'} ${status}${holds}.`;
}

function whyNothing({ activeRules }: SyncResult, { to, remove }: Options): string {
  if (remove) return 'No file has a block to remove.';
  if (activeRules === 0) return 'Nothing to sync: no rule applies here yet.';
  return to
    ? 'No rule needs to go there.'
    : `There is no instruction file to update. Create one with --to ${TARGET_NAMES.join('|')}.`;
}
