import { type Command, Option } from 'commander';
import { z } from 'zod';
import type { Answers } from '../rules/gate/model.ts';

/** The same answers as JSON, for several rules in one call. */
export const ANSWER_FIELDS = z
  .strictObject({
    conflicts: z.string(),
    coveredBy: z.string(),
    overlaps: z.string(),
    fires: z.string(),
    harm: z.string(),
    consistent: z.union([z.enum(['yes', 'no']), z.boolean().transform((yes) => (yes ? 'yes' : 'no'))]),
    context: oneOrMore(),
  })
  .partial();

export type AnswerOptions = z.infer<typeof ANSWER_FIELDS>;

/** In JSON, an option that may be repeated is a string or a list. */
export function oneOrMore(): z.ZodType<string[]> {
  return z.union([z.string().transform((one) => [one]), z.array(z.string())]);
}

/** The options by which a model or a person answers the gate's questions. */
export function withAnswerOptions(command: Command): Command {
  return command
    .optionsGroup('Answers to the gate:')
    .option('--conflicts <id>', 'stage 2: a rule that it contradicts, or "none"')
    .option('--covered-by <id>', 'stage 2: a broader rule that already covers it')
    .option('--overlaps <id>', 'stage 2: a rule with the same failure mode')
    .option('--fires <scenario>', 'stage 3: when it changes what the agent does, or "no"')
    .option('--harm <scenario>', 'stage 3: how breaking it causes its failure mode, or "no"')
    .addOption(new Option('--consistent <answer>', 'stage 3: two agents would apply it alike').choices(['yes', 'no']))
    .option('--context <setting>', 'stage 4: a project, domain or role where it helps; repeat for each', collect)
    .optionsGroup('Options:');
}

export function answersOf({
  conflicts,
  coveredBy,
  overlaps,
  fires,
  harm,
  consistent,
  context,
}: AnswerOptions): Answers {
  return {
    conflicts,
    coveredBy,
    overlaps,
    fires,
    harm,
    consistent: consistent && consistent === 'yes',
    contexts: context,
  };
}

export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}
