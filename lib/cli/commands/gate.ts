import { type Command, InvalidArgumentError } from 'commander';
import { z } from 'zod';
import { answerBatch, gateBatch } from '../../commands/gate/batch.ts';
import { type Gated, reviewRule, validateContent } from '../../commands/gate/gate.ts';
import { decodeText } from '../../formats/text.ts';
import { LIMITS } from '../../rules/limits.ts';
import { Refusal } from '../../rules/refusal.ts';
import { ANSWER_FIELDS, type AnswerOptions, answersOf, withAnswerOptions } from '../answers.ts';
import { handle, type Output } from '../command.ts';
import { answeredText, batchText, gateText } from '../gate-text.ts';
import { jsonInput } from '../json-input.ts';

type Options = AnswerOptions & { global?: boolean };

const PAGE_OF_ANSWERS = z.record(
  z.string(),
  ANSWER_FIELDS.extend({ failureMode: z.string(), wrong: z.string(), right: z.string() }).partial(),
);

export function define(command: Command): void {
  const validate = judging(command.command('validate'))
    .description('judge the text of a rule file; nothing is written')
    .argument('<content>', 'the text, in YAML or bold-key form, or - to read it from standard input')
    // Frontmatter starts with ---, which would otherwise be taken for an option.
    .allowUnknownOption();
  handle<Options>(validate, async ({ context, args: [content = ''], options }) => {
    if (/^--?[a-z]\S*$/i.test(content)) validate.error(`error: unknown option '${content}'`);
    const text = content === '-' ? await readInput() : content;
    return outputOf(validateContent(context, text, { global: options.global, answers: answersOf(options) }));
  });

  const review = judging(command.command('review'))
    .description('judge a rule or a file, and stamp a stored rule that is approved')
    .argument('<file-or-id>', "a file, or a rule's id or name");
  handle<Options>(review, async ({ context, args: [reference = ''], options }) =>
    outputOf(await reviewRule(context, reference, { global: options.global, answers: answersOf(options) })),
  );

  const batch = command
    .command('batch')
    .description('judge every rule that applies here, 20 to a page; without answers nothing is written')
    .option('--page <n>', 'the page', pageOf, 1)
    .option(
      '--answers <json>',
      'by rule id, the answers that "gate review" takes in camelCase, and any missing failureMode, wrong and right',
    );
  handle<{ page: number; answers?: string }>(batch, async ({ context, options }) => {
    const found = gateBatch(context, options.page);
    if (options.answers === undefined) return { json: found, text: batchText(found) };
    const given = Object.entries(jsonInput('--answers', options.answers, PAGE_OF_ANSWERS)).map(
      ([reference, { failureMode, wrong, right, ...rest }]) => ({
        reference,
        failureMode,
        details: { wrong, right },
        answers: answersOf(rest),
      }),
    );
    const answered = await answerBatch(context, given);
    const { page, pages, total } = found;
    const failed = answered.some(({ refused }) => refused);
    return { json: { page, pages, total, answered }, text: answeredText(answered, found), failed };
  });
}

function judging(command: Command): Command {
  return withAnswerOptions(command.option('--global', 'judge it as a rule for every project'));
}

function outputOf(report: Gated): Output {
  return { json: report, text: gateText(report), failed: report.verdict === 'REJECTED' };
}

async function readInput(): Promise<string> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of process.stdin) {
    chunks.push(chunk);
    bytes += chunk.length;
    if (bytes > LIMITS.ruleFileBytes)
      throw new Refusal(`The input is over the limit of ${LIMITS.ruleFileBytes / 1024} KB.`);
  }
  return decodeText(Buffer.concat(chunks));
}

function pageOf(value: string): number {
  if (!/^[1-9]\d{0,5}$/.test(value)) throw new InvalidArgumentError('Expected a number from 1.');
  return Number(value);
}
