import { type Command, Option } from 'commander';
import { z } from 'zod';
import { extractionOf } from '../../commands/learn/extraction.ts';
import { type Proposed, recordAll, recordProposed } from '../../commands/learn/record.ts';
import { ANSWER_FIELDS, answersOf, collect, oneOrMore, withAnswerOptions } from '../answers.ts';
import { handle } from '../command.ts';
import { jsonInput } from '../json-input.ts';
import { extractionText, recordedText } from '../learn-text.ts';

const KINDS = ['stated', 'correction', 'confirmation'] as const;
const MOST_RULES = 50;

/** The options for one rule, under the same names. */
const FIELDS = ANSWER_FIELDS.extend({
  quote: oneOrMore(),
  kind: z.enum(KINDS),
  plausibleDefault: z.boolean(),
  signal: z.string(),
  failureMode: z.string(),
  why: z.string(),
  wrong: z.string(),
  right: z.string(),
  trigger: oneOrMore(),
  antiPattern: oneOrMore(),
  global: z.boolean(),
  guard: z.unknown(),
}).partial();
const RULES = z.array(FIELDS.extend({ rule: z.string() })).max(MOST_RULES);

type Options = z.infer<typeof FIELDS> & { projectOnly?: boolean; report?: boolean; rules?: string };

export function define(command: Command): void {
  command
    .argument('[rule]', "a rule to record through the gate; without one, list this session's leads")
    .option('--project-only', 'propose no rule for every project')
    .option('--report', 'print the final report, with the remaining leads as skipped')
    .option('--rules <json>', 'record a list of {"rule", "guard", and the options below in camelCase}, then report')
    .optionsGroup('For a rule:')
    .option('--quote <words>', "a few of the user's words; repeat for each prompt that bears it out", collect)
    .addOption(new Option('--kind <kind>', 'what those words were').choices(KINDS).default('correction'))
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
    if (options.rules !== undefined) {
      if (text !== undefined) command.error('error: give a rule or --rules, not both');
      const { projectOnly } = options;
      const all = jsonInput('--rules', options.rules, RULES).map((one) =>
        proposedOf(one.rule, { ...one, projectOnly }),
      );
      const results = await recordAll(context, all);
      const extraction = extractionOf(context, { projectOnly, final: true });
      const each = results.map((one, index) => `${index + 1}. ${recordedText(one)}`);
      return { json: { ...extraction, results }, text: [...each, extractionText(extraction)].join('\n\n') };
    }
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
  const { kind, signal, plausibleDefault, failureMode, why, wrong, right, guard } = options;
  return {
    ...{ text, kind, signal, plausibleDefault, failureMode, guard, details: { why, wrong, right } },
    ...{ quotes: options.quote, triggers: options.trigger, antiPatterns: options.antiPattern },
    global: options.global && !options.projectOnly,
    answers: answersOf(options),
  };
}
