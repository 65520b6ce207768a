import type { Command } from 'commander';
import { allowOverride, confirmRule } from '../../commands/judge.ts';
import { handle } from '../command.ts';
import { changeOutput } from '../rule-output.ts';

export function define(command: Command): void {
  command
    .argument('<id>', "the rule's id or name")
    .option('--sometimes', 'it holds only sometimes: cap it at 0.5')
    .option('--override', 'let this team rule override your own, in this project');
  handle<{ sometimes?: boolean; override?: boolean }>(command, async ({ context, args: [id = ''], options }) =>
    changeOutput(
      context,
      'Confirmed',
      await (options.override ? allowOverride(context, id) : confirmRule(context, id, options)),
    ),
  );
}
