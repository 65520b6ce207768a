import { createInterface } from 'node:readline';
import type { Command } from 'commander';
import { type Preview, previewLine, previewPrompt } from '../../commands/detect.ts';
import { enforcementLine } from '../../guards/enforcement.ts';
import { handleAnywhere } from '../command.ts';

const MEANINGS: Record<Preview['verdict'], string> = {
  rule: 'it would be recorded as a rule',
  correction: 'it would be recorded as a correction, and the agent asked whether it is meant to last',
  maybe: 'the agent would be asked whether it holds a lasting rule',
  none: 'nothing would be recorded',
};

export function define(command: Command): void {
  command.argument('[text...]', 'a prompt; without one, NDJSON lines of {"text"} are read from standard input');
  handleAnywhere(command, async ({ args }) => {
    if (args.length === 0 && process.stdin.isTTY) command.error('Give a prompt, or pipe in NDJSON lines.');
    if (args.length === 0) return previewStandardInput();
    const preview = previewPrompt(args.join(' '));
    const lines = preview.rules.map(
      (rule) => `  ${rule.text} (${rule.enforces ? enforcementLine(rule) : 'advice only'})`,
    );
    return { json: preview, text: [`${preview.verdict}: ${MEANINGS[preview.verdict]}`, ...lines].join('\n') };
  });
}

/** One line out for each line in, even a bad one, so that the two can be read side by side. */
async function previewStandardInput(): Promise<undefined> {
  let number = 0;
  for await (const line of createInterface({ input: process.stdin, crlfDelay: Infinity })) {
    number++;
    if (line.trim() === '') continue;
    const preview = previewLine(line);
    console.log(JSON.stringify(preview));
    if (!preview.error) continue;
    console.error(`standard input, line ${number}: ${preview.error}`);
    process.exitCode = 1;
  }
  return undefined;
}
