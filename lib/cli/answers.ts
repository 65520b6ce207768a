import { type Command, Option } from 'commander';
import type { Answers } from '../rules/gate/model.ts';

export type AnswerOptions = Omit<Answers, 'consistent' | 'contexts'> & {
  consistent?: 'yes' | 'no';
  context?: string[];
};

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
