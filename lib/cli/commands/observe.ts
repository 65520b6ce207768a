import type { Command } from 'commander';
import { type Observed, observe } from '../../commands/observe.ts';
import { handle } from '../command.ts';
import { changeOutput } from '../rule-output.ts';

const VERBS: Record<Observed['result'], string> = {
  created: 'Observed',
  reinforced: 'Observed again',
  refined: 'Observed again',
  known: 'Nothing new for',
  retired: 'Not recorded, because the user took it back',
  conflict: 'Not recorded, because it conflicts with',
};

export function define(command: Command): void {
  command
    .argument('<pattern>', 'what the code does, worded as a rule')
    .requiredOption('--at <file:line...>', 'where it shows; each file counts once')
    .option('--failure-mode <text>', 'what goes wrong without it')
    .addHelpText(
      'after',
      "\nExample:\n  instincts observe 'Seal every handler class' --at src/Orders/CreateHandler.cs:12",
    );
  handle<{ at: string[]; failureMode?: string }>(command, async ({ context, args: [text = ''], options }) => {
    const observed = await observe(context, { text, at: options.at, fields: { failure_mode: options.failureMode } });
    const { result, counted, ignored, waiting } = observed;
    const notes = ignored.map(({ at, reason }) => `Not counted: ${at}: ${reason}.`);
    const output = changeOutput(context, VERBS[result], observed, waiting ? [waiting, ...notes] : notes);
    return {
      ...output,
      json: { ...output.json, result, counted, ignored, waiting },
      failed: result === 'retired' || result === 'conflict',
    };
  });
}
