import type { Command } from 'commander';
import { forgetRule } from '../../commands/judge.ts';
import { commandLine } from '../../rules/command-line.ts';
import { handle } from '../command.ts';
import { changeOutput } from '../rule-output.ts';

export function define(command: Command): void {
  command.argument('<id>', "the rule's id or name");
  handle(command, async ({ context, args: [id = ''] }) => {
    const forgotten = await forgetRule(context, id);
    const { rule } = forgotten;
    const whose = rule.borrowed ? [`${rule.file} is unchanged: this holds for you alone.`] : [];
    return changeOutput(context, 'Forgotten', forgotten, [...whose, `Undo: ${commandLine('undo', rule.id)}`]);
  });
}
