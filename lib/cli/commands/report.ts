import { pathToFileURL } from 'node:url';
import type { Command } from 'commander';
import { writeReport } from '../../commands/report.ts';
import { handle } from '../command.ts';

export function define(command: Command): void {
  command.argument('[file]', 'where to write it (default: in the store)').option('--all', 'cover every project');
  handle<{ all?: boolean }>(command, ({ context, args: [file], options: { all } }) => {
    const written = writeReport(context, { file, all });
    const url = pathToFileURL(written.file).href;
    return { json: { ...written, url }, text: `Open the report in a browser:\n${url}` };
  });
}
