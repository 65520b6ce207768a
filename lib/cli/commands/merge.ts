import type { Command } from 'commander';
import { mergeRules } from '../../commands/merge.ts';
import { named } from '../../rules/brief/mention.ts';
import { handle } from '../command.ts';
import { changeOutput } from '../rule-output.ts';

export function define(command: Command): void {
  command
    .argument('<id>', 'the rule to archive')
    .argument('<into>', 'the rule that keeps its wording and takes the evidence');
  handle(command, async ({ context, args: [id = '', into = ''] }) => {
    const result = await mergeRules(context, id, into);
    const notes = [`Archived ${named(result.merged)}${result.guardDropped ? ', and its guard with it' : ''}.`];
    const output = changeOutput(context, 'Merged into', result, notes);
    return { ...output, json: { ...output.json, merged: result.merged.id } };
  });
}
