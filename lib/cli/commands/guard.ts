import { type Command, Option } from 'commander';
import { changeGuard, showGuard } from '../../commands/guard.ts';
import type { Rule } from '../../commands/summary.ts';
import { toYaml } from '../../formats/frontmatter.ts';
import { parseJson } from '../../formats/text.ts';
import { guardField } from '../../guards/key.ts';
import { named } from '../../guards/mention.ts';
import { guardsForJson } from '../../guards/released.ts';
import { FACT_NAMES, MOMENTS } from '../../guards/schema.ts';
import { commandLine } from '../../rules/command-line.ts';
import { messageOf, Refusal } from '../../rules/refusal.ts';
import { handle } from '../command.ts';
import { changeOutput } from '../rule-output.ts';

type Options = { set?: string; from?: string | true; except?: string[]; remove?: boolean };

const HELP = `
Examples:
  instincts guard use-pnpm --except 'npm publish'
  instincts guard no-deploys --from 'never run \`make deploy\`'

At the moment "on", if "when" holds, a guard stops the call if "forbid" holds or "require" does not.
It is armed only if it stops its "wrong" examples and passes its "right" ones:
  {"on":"run","forbid":{"command":"npm"},"instead":"pnpm","wrong":"npm i","right":"pnpm i"}
  {"on":["edit","delete"],"forbid":{"path":"vendor/"},"wrong":"touch vendor/a","right":"cat vendor/a"}
  {"on":"edit","when":{"path":"*.py"},"forbid":{"added":"print(","in":"code"},
   "wrong":{"file":"a.py","text":"print(1)"},"right":{"file":"a.py","text":"log(1)"}}
  {"on":"push","require":{"did":"make test"},"wrong":"git push","right":"make test && git push"}

Moments: ${MOMENTS.join(', ')}
Facts: ${FACT_NAMES.join(', ')}
All keys of a test must hold, a list means any one, and "!" excludes an item.
A guard with a "kind" of command, path, content or order is read too.`;

export function define(command: Command): void {
  command
    .argument('<id>', "the rule's id or name; alone, shows its guard")
    .option(
      '--except <pattern>',
      'let this command, glob or tool through; may be repeated',
      (item, items: string[] = []) => [...items, item],
    )
    .option('--from [sentence]', "make the guard from a sentence, by default the rule's own")
    .addOption(new Option('--set <json>', 'set the guard, or a list of guards').conflicts('from'))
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
      json: { ...output.json, ...guardsForJson(rule), ...(rule.guards.length === 0 && { guard: null }) },
      text: changes ? output.text : shown(rule),
    };
  });
}

function shown(rule: Rule): string {
  if (rule.guards.length > 0) return `${named(rule)}\n\n${toYaml({ guard: guardField(rule.written) })}`;
  if (rule.unarmed) return `${named(rule)}\nIts guard is not armed: ${rule.unarmed}. Mend it in ${rule.file}.`;
  return `${named(rule)}\nIt has no guard. "instincts help guard" shows how to give it one.`;
}

function dataOf(json: string): unknown {
  try {
    return parseJson(json);
  } catch (error) {
    throw new Refusal(`--set ${messageOf(error)}`);
  }
}
