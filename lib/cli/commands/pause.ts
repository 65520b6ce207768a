import type { Command } from 'commander';
import { pause } from '../../commands/pause.ts';
import { handle } from '../command.ts';

export function define(command: Command): void {
  command.option('--global', 'in every project');
  handle<{ global?: boolean }>(command, async ({ context, options }) => {
    const paused = options.global ? 'global' : 'project';
    await pause(context, paused);
    const where = options.global ? 'everywhere' : `in ${context.slug}`;
    return { json: { paused }, text: `Paused ${where}: no learning, context or guards until "instincts resume".` };
  });
}
