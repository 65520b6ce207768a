import { type Command, Option } from 'commander';
import { extractionOf } from '../../commands/learn/extraction.ts';
import { type Proposed, recordProposed } from '../../commands/learn/record.ts';
import { type AnswerOptions, answersOf, collect, withAnswerOptions } from '../answers.ts';
import { handle } from '../command.ts';
import { extractionText, recordedText } from '../learn-text.ts';

type Options = AnswerOptions &
  Pick<Proposed, 'kind' | 'signal' | 'plausibleDefault' | 'failureMode' | 'global'> &
  Partial<Record<'why' | 'wrong' | 'right', string>> &
  Partial<Record<'quote' | 'trigger' | 'antiPattern', string[]>> & { projectOnly?: boolean; report?: boolean };

export function define(command: Command): void {
  const kinds = ['stated', 'correction', 'confirmation'];
  command
    .argument('[rule]', "a rule to record through the gate; without one, list this session's leads")
    .option('--project-only', 'propose no rule for every project')
    .option('--report', 'print the final report, with the remaining leads as skipped')
    .optionsGroup('For a rule:')
    .option('--quote <words>', "a few of the user's words; repeat for each prompt that bears it out", collect)
    .addOption(new Option('--kind <kind>', 'what those words were').choices(kinds).default('correction'))
    .option('--plausible-default', 'a gentle redirect counts, since what it corrected was the natural thing to do')
    .addOption(new Option('--signal <id>', 'a listed signal, instead of quotes').conflicts('quote'))
    .option('--failure-mode <text>', 'what goes wrong without it')
    .option('--why <text>', 'the reason for it')
    .option('--wrong <example>', 'something that breaks it')
    .option('--right <example>', 'something that follows it')
    .option('--trigger <pattern>', 'a word or glob that brings it up; repeatable', collect)
    .option('--anti-pattern <pattern>', 'a word or glob that keeps it quiet; repeatable', collect)
    .option('--global', 'propose it for every project');
  handle<Options>(withAnswerOptions(command), async ({ context, args: [text], options }) => {
    if (text === undefined) {
      if (options.quote || options.signal) command.error("error: missing required argument 'rule'");
      const extraction = extractionOf(context, { projectOnly: options.projectOnly, final: options.report });
      return { json: extraction, text: extractionText(extraction) };
    }
    const recorded = await recordProposed(context, proposedOf(text, options));
    return { json: recorded, text: recordedText(recorded), failed: recorded.result === 'skipped' };
  });
}

function proposedOf(text: string, options: Options): Proposed {
  const { kind, signal, plausibleDefault, failureMode, why, wrong, right } = options;
  return {
    ...{ text, kind, signal, plausibleDefault, failureMode, details: { why, wrong, right } },
    ...{ quotes: options.quote, triggers: options.trigger, antiPatterns: options.antiPattern },
    global: options.global && !options.projectOnly,
    answers: answersOf(options),
  };
}
