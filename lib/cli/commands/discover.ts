import type { Command } from 'commander';
import { discover, listDiscoveries } from '../../commands/discover.ts';
import { CATEGORIES, LEARNING_LOG, renderDiscovery } from '../../formats/learning-log.ts';
import { handle } from '../command.ts';

type Options = { category?: string; description?: string; resolution?: string; file?: string[] };

const EXAMPLE = `
Example:
  instincts discover 'Cart totals are cached' --category gotcha --file src/cart.ts:12 \\
    --description 'Editing a line does not clear the total. Checkout then charges the old sum.' \\
    --resolution 'Call reset() after any edit'`;

export function define(command: Command): void {
  command
    .argument('[title...]', 'what was found, in a few words; without it, the log is listed')
    .option('--category <name>', CATEGORIES.map((name) => name.toLowerCase().replaceAll(' ', '-')).join(', '))
    .option('--description <text>', 'what was found and why it matters, in about two sentences')
    .option('--file <paths...>', 'the files or folders that it is about, each as path or path:line')
    .option('--resolution <text>', 'what to do about it')
    .addHelpText('after', EXAMPLE);
  handle<Options>(command, async ({ context, args, options: { category, description, resolution, file: files } }) => {
    if (args.length === 0 && !category && !description && !resolution) {
      const discoveries = listDiscoveries(context, files);
      const text =
        discoveries.map(renderDiscovery).join('\n') || `Nothing ${files ? 'about that ' : ''}in ${LEARNING_LOG}.`;
      return { json: { discoveries }, text };
    }
    if (args.length === 0 || !category || !description) {
      return command.error('error: a discovery needs a title, --category and --description', { exitCode: 2 });
    }
    const logged = await discover(context, {
      title: args.join(' '),
      category,
      description,
      resolution,
      files,
    });
    const recall = files
      ? 'It comes back when the agent opens those files.'
      : 'It names no --file, so nothing brings it back.';
    const heading = `${logged.added ? 'Logged' : 'Already'} in ${logged.file}:`;
    return { json: logged, text: `${heading}\n\n${renderDiscovery(logged.discovery)}\n${recall}` };
  });
}
