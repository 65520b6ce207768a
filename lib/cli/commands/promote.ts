import type { Command } from 'commander';
import { promoteRule } from '../../commands/promote.ts';
import { handle } from '../command.ts';
import { changeOutput } from '../rule-output.ts';

export function define(command: Command): void {
  command.argument('<id>', "an active rule's id or name").option('--global', 'also move it to every project');
  handle<{ global?: boolean }>(command, async ({ context, args: [id = ''], options }) => {
    const promoted = await promoteRule(context, id, options);
    const { rule, before, caution } = promoted;
    const where = options.global ? 'global memory' : 'memory';
    const notes = caution ? [`It may not suit other projects: ${caution}. "instincts undo" moves it back.`] : [];
    return changeOutput(context, `${rule === before ? 'Already in' : 'Promoted to'} ${where}`, promoted, notes);
  });
}
