import type { Command } from 'commander';
import { instructionFiles, isInstructionFile } from '../../commands/import/enforce.ts';
import { type ImportReport, importRules } from '../../commands/import/import.ts';
import { enforcementLine } from '../../guards/enforcement.ts';
import { clip } from '../../rules/body.ts';
import { commandLine } from '../../rules/command-line.ts';
import { handle, numbersOf } from '../command.ts';

type Options = { global?: boolean; dryRun?: boolean; accept?: number[] };

const RULE_CHARS = 100;
const EXAMPLES = `
Examples:
  instincts import                    find what other tools keep for this project
  instincts import rules.json         an export, or any other supported file or folder
  instincts import CLAUDE.md          propose guards for its lines`;

export function define(command: Command): void {
  command
    .argument('[path]', 'a file or folder; without it, the usual places are searched')
    .option('--global', 'for every project')
    .option('--dry-run', 'show what would happen')
    .option(
      '--accept <numbers>',
      'for a CLAUDE.md or AGENTS.md: arm these proposals, as in 1,3; --yes arms all',
      numbersOf,
    )
    .addHelpText('after', EXAMPLES);
  handle<Options>(command, async ({ context, args: [path], options, interactive }) => {
    if (path && isInstructionFile(path))
      return (await import('../enforce-dialogue.ts')).enforce(context, path, options, interactive);
    if (options.accept) return command.error('error: --accept goes with a CLAUDE.md or AGENTS.md', { exitCode: 2 });
    const report = await importRules(context, { path, global: options.global, dryRun: options.dryRun });
    const hints = path
      ? []
      : instructionFiles(context).map((file) => `To enforce what ${file} says: ${commandLine('import', file)}`);
    const { imported, merged, unchanged, conflicts, skipped, problems } = report;
    const failed =
      problems.length > 0 && [imported, merged, unchanged, conflicts, skipped].every((list) => list.length === 0);
    return { json: report, text: [...linesOf(report), ...hints].join('\n'), failed };
  });
}

function linesOf({ dryRun, files, imported, merged, unchanged, conflicts, skipped, problems }: ImportReport): string[] {
  if (files.length === 0) return ['Found nothing to import.'];
  const sections = {
    [dryRun ? 'Would import' : 'Imported']: imported.map(takenLine),
    [dryRun ? 'Would merge' : 'Merged']: merged.map(takenLine),
    'Conflicts, left out': conflicts.map(
      ({ from, rule, existing }) =>
        `theirs: ${rule} (${from})\n  yours:  ${existing.rule} (${existing.id})\n` +
        `  To take theirs, run "${commandLine('forget', existing.id)}" and import again.`,
    ),
    Skipped: skipped.map(({ from, reason }) => `${from}: ${reason}`),
    'Could not read': problems.map(({ from, message }) => `${from}: ${message}`),
  };
  const taken = dryRun ? [] : [...imported, ...merged];
  const counts = { imported, merged, unchanged, 'in conflict': conflicts, skipped, unreadable: problems };
  const totals = Object.entries(counts).flatMap(([name, { length }]) =>
    length || name === 'imported' ? `${length} ${name}` : [],
  );
  return [
    ...Object.entries(sections).flatMap(([title, lines]) =>
      lines.length ? [`${title}:`, ...lines.map((line) => `  ${line}`)] : [],
    ),
    `${dryRun ? 'Dry run: ' : ''}${totals.join(', ')}.${taken.length ? ' Undo: instincts undo' : ''}`,
    ...(taken.some(({ active }) => !active)
      ? ['A rule below 0.70 is not applied. To apply one: instincts confirm <id>']
      : []),
  ];
}

function takenLine({
  id,
  confidence,
  rule,
  status,
  active,
  enforces,
  unenforced,
  note,
}: ImportReport['imported'][number]): string {
  const remarks = [
    active && enforces && enforcementLine({ enforces, unenforced }),
    status === 'archived' && 'archived, being below 0.2',
    note,
  ];
  const below = remarks.filter(Boolean).map((remark) => `\n        ${remark}`);
  return `${confidence.toFixed(2)}  ${clip(rule, RULE_CHARS)} (${id})${below.join('')}`;
}
