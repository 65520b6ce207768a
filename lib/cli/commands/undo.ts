import type { Command } from 'commander';
import { summaryOf } from '../../commands/summary.ts';
import { stillSyncedLine } from '../../commands/sync/still-synced.ts';
import { undo } from '../../commands/undo.ts';
import { named } from '../../rules/brief/mention.ts';
import { handle } from '../command.ts';
import { standingOf } from '../rule-output.ts';

export function define(command: Command): void {
  command.argument('[id]', 'a rule; without one, the latest change in this project');
  handle(command, async ({ context, args: [id] }) => {
    const { label, rules } = await undo(context, id);
    const lines = rules.map((rule) =>
      `  ${named(rule)}\n    ${standingOf(rule)} ${stillSyncedLine(context, rule) ?? ''}`.trimEnd(),
    );
    const instincts = rules.map((rule) => summaryOf(rule, context.now));
    return { json: { undone: label, instincts }, text: [`Undid the latest "${label}".`, ...lines].join('\n') };
  });
}
