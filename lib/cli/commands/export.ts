import type { Command } from 'commander';
import { exportRules } from '../../commands/export.ts';
import type { Summary } from '../../commands/summary.ts';
import { clip } from '../../rules/body.ts';
import { handle } from '../command.ts';

export function define(command: Command): void {
  command
    .argument('[file]', 'where to write (default: .claude/instincts-export.json)')
    .option('--global', "your global rules, instead of this project's");
  handle<{ global?: boolean }>(command, ({ context, args: [file], options }) => {
    const report = exportRules(context, { file, global: options.global, overwrite: options.yes });
    const { exported, skipped, problems } = report;
    const lines = [
      `Exported ${exported.length} to ${report.file}${exported.length ? ':' : '.'}`,
      ...exported.map(lineOf),
      ...(skipped.length ? [`Skipped ${skipped.length}:`] : []),
      ...skipped.map((rule) => `${lineOf(rule)} (${rule.reason})`),
      ...problems.map((problem) => `Could not read ${problem.file}: ${problem.message}`),
    ];
    return { json: report, text: lines.join('\n') };
  });
}

function lineOf({ confidence, rule }: Summary): string {
  return `  ${confidence.toFixed(2)}  ${clip(rule, 100)}`;
}
