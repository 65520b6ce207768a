import { type Command, Option } from 'commander';
import { changeGuard, showGuard } from '../../commands/guard.ts';
import type { Rule } from '../../commands/summary.ts';
import { toYaml } from '../../formats/frontmatter.ts';
import { parseJson } from '../../formats/text.ts';
import { guardField } from '../../guards/key.ts';
import { named } from '../../guards/mention.ts';
import { commandLine } from '../../rules/command-line.ts';
import { messageOf, Refusal } from '../../rules/refusal.ts';
import { handle } from '../command.ts';
import { changeOutput } from '../rule-output.ts';

type Options = { set?: string; from?: string | true; except?: string[]; remove?: boolean };

const HELP = `
Examples:
  instincts guard use-pnpm --except 'npm publish'
  instincts guard no-deploys --from 'never run \`make deploy\`'

A guard is one of these, and is armed only if it stops "wrong" and passes "right":
  {"kind":"command","commands":["npm"],"instead":"pnpm","wrong":"npm i","right":"pnpm i"}
  {"kind":"path","actions":["edit"],"paths":["vendor/"],"wrong":"touch vendor/a","right":"cat vendor/a"}
  {"kind":"content","tokens":["print("],"paths":["*.py"],"within":"code",
   "wrong":{"file":"a.py","text":"print(1)"},"right":{"file":"a.py","text":"log(1)"}}
  {"kind":"order","before":["git push"],"run":["make test"],"wrong":"git push","right":"make test && git push"}`;

export function define(command: Command): void {
  command
    .argument('<id>', "the rule's id or name; alone, shows its guard")
    .option('--except <pattern>', 'let this command or glob through; may be repeated', (item, items: string[] = []) => [
      ...items,
      item,
    ])
    .option('--from [sentence]', "make the guard from a sentence, by default the rule's own")
    .addOption(new Option('--set <json>', 'set the guard').conflicts('from'))
    .addOption(
      new Option('--remove', 'remove the guard, and keep the rule as advice').conflicts(['set', 'from', 'except']),
    )
    .addHelpText('after', HELP);
  handle<Options>(command, async ({ context, args: [id = ''], options: { set, from, except, remove } }) => {
    const wanted = {
      set: set === undefined ? undefined : dataOf(set),
      from: from === true ? '' : from,
      except,
      remove,
    };
    const changes = Object.values(wanted).some((value) => value !== undefined);
    const rule = changes ? await changeGuard(context, id, wanted) : showGuard(context, id);
    const output = changeOutput(context, remove ? 'Guard removed' : 'Guard set', { rule }, [
      `Undo: ${commandLine('undo', rule.id)}`,
    ]);
    return {
      json: { ...output.json, guard: guardField(rule.guards) ?? null },
      text: changes ? output.text : shown(rule),
    };
  });
}

function shown(rule: Rule): string {
  if (rule.guards.length > 0) return `${named(rule)}\n\n${toYaml({ guard: guardField(rule.guards) })}`;
  if (rule.unarmed) return `${named(rule)}\nIts guard is not armed: ${rule.unarmed}. Mend it in ${rule.file}.`;
  return `${named(rule)}\nIt has no guard. "instincts guard --help" shows how to give it one.`;
}

function dataOf(json: string): unknown {
  try {
    return parseJson(json);
  } catch (error) {
    throw new Refusal(`--set ${messageOf(error)}`);
  }
}
