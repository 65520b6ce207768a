import type { Command } from 'commander';
import { type Added, addRule } from '../../commands/add.ts';
import { parseJson } from '../../formats/text.ts';
import { commandLine } from '../../rules/command-line.ts';
import { messageOf, Refusal } from '../../rules/refusal.ts';
import { handle } from '../command.ts';
import { changeOutput } from '../rule-output.ts';

type Options = { global?: boolean } & Partial<
  Record<'quote' | 'why' | 'failureMode' | 'wrong' | 'right' | 'guard', string>
>;

const VERBS: Record<Added['result'], string> = {
  created: 'Recorded',
  reinforced: 'Reinforced',
  refined: 'Refined',
  known: 'Already recorded',
  retired: 'Not recorded, because the user took it back',
  conflict: 'Not recorded, because it conflicts with',
};

export function define(command: Command): void {
  command
    .argument('<rule...>', 'the rule, as one sentence')
    .option('--global', 'for every project')
    .option('--quote <words>', "a few of the user's own words; the agent must give them")
    .option('--why <text>', 'the reason for the rule')
    .option('--failure-mode <text>', 'what goes wrong without it')
    .option('--wrong <example>', 'something that breaks it')
    .option('--right <example>', 'something that follows it')
    .option('--guard <json>', 'a guard or a list of guards; see "instincts guard --help"')
    .addHelpText('after', "\nExample:\n  instincts add 'Use pnpm, not npm'");
  handle<Options>(command, async ({ context, args, options }) => {
    const { quote, global, why, wrong, right, failureMode } = options;
    const fields = {
      failure_mode: failureMode,
      guard: options.guard === undefined ? undefined : guardFrom(options.guard),
    };
    const added = await addRule(context, {
      text: args.join(' '),
      quote,
      global,
      details: { why, wrong, right },
      fields,
    });
    const { result, waiting, guardRefused } = added;
    const output = changeOutput(context, VERBS[result], added, notesOn(added));
    const failed = result === 'retired' || result === 'conflict' || guardRefused !== undefined;
    return { ...output, json: { ...output.json, result, waiting, guardRefused }, failed };
  });
}

function notesOn({ rule, waiting, guardRefused, keptGuards }: Added): string[] {
  const confirm = `"${commandLine('confirm', rule.id)}"`;
  return [
    waiting && `${waiting} It waits until the user agrees to ${confirm}.`,
    !waiting && rule.status === 'candidate' && `It applies once the user agrees to ${confirm}.`,
    !waiting && rule.instinct.proposed_global && `It will hold in every project once the user agrees to ${confirm}.`,
    guardRefused && `The given guard was left out: ${guardRefused}`,
    keptGuards &&
      `It also keeps the guard that it had. To replace both: ${commandLine('guard', rule.id, '--set <json>')}`,
  ].filter((note) => typeof note === 'string');
}

function guardFrom(json: string): unknown {
  try {
    return parseJson(json);
  } catch (error) {
    throw new Refusal(`--guard ${messageOf(error)}`);
  }
}
