import type { Command } from 'commander';
import { shareRule } from '../../commands/share.ts';
import { named } from '../../rules/brief/mention.ts';
import { shellWord } from '../../rules/command-line.ts';
import { handle } from '../command.ts';

export function define(command: Command): void {
  command.argument('<id>', 'an active rule: its id, its name, or the start of either');
  handle(command, async ({ context, args: [id = ''] }) => {
    const shared = await shareRule(context, id);
    const { path, written, ignored } = shared;
    const rule = named({ id: shared.id, text: shared.rule });
    const lines = [
      written ? `Shared: ${rule}\nCommit ${path} to give it to the team.` : `The team already has ${rule}, in ${path}.`,
      ignored && `git ignores that file. Add it with "git add --force ${shellWord(path)}", or change .gitignore.`,
    ];
    return { json: shared, text: lines.filter(Boolean).join('\n') };
  });
}
