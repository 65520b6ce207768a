import type { Command } from 'commander';
import { resume } from '../../commands/pause.ts';
import { handle } from '../command.ts';

export function define(command: Command): void {
  command.option('--global', 'the same: a pause of every project is lifted either way');
  handle(command, async ({ context }) => {
    const was = await resume(context);
    const text = was
      ? `Resumed ${was === 'global' ? 'everywhere' : `in ${context.slug}`}.`
      : 'Instincts was not paused here.';
    return { json: { paused: false, resumed: was ?? false }, text };
  });
}
