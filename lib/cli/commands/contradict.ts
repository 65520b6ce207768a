import type { Command } from 'commander';
import { contradictRule } from '../../commands/judge.ts';
import { handle } from '../command.ts';
import { changeOutput } from '../rule-output.ts';

export function define(command: Command): void {
  command.argument('<id>', "the rule's id or name");
  handle(command, async ({ context, args: [id = ''] }) =>
    changeOutput(context, 'Contradicted', await contradictRule(context, id)),
  );
}
