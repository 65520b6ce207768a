import { escapeRegex } from '../guards/regex.ts';
import { followingGuard } from '../guards/reworded.ts';
import { clip, ruleOf } from '../rules/body.ts';
import { nameOf } from '../rules/create.ts';
import { isFields } from '../rules/fields/keys.ts';
import type { Instinct } from '../rules/schema.ts';
import { redact } from '../rules/secrets.ts';
import { triggersOf } from '../rules/triggers.ts';

export type Machine = { root: string; home: string };

/** Anyone's home folder, on Linux, macOS or Windows. */
const HOME_FOLDER = /(?<![\w./\\~-])(?:\/(?:home|Users)\/|[A-Za-z]:[\\/]Users[\\/])[\w.@-]*\w/g;

/** When the rule's own words change, what was derived from them is derived again: its name spells out the path too. */
export function portableInstinct(instinct: Instinct, machine: Machine): Instinct {
  const copy = portable(instinct, machine);
  const [was, rule] = [ruleOf(instinct.body), ruleOf(copy.body)];
  const description = clip(rule, 200);
  if (rule === was) return { ...copy, description };
  const guard = instinct.guard && portable(followingGuard(instinct.guard, was, rule), machine);
  const signals = { ...copy.signals, trigger_patterns: triggersOf(rule) };
  return { ...copy, name: nameOf(rule), description, signals, guard };
}

/** A value fit to leave this machine: in every string, paths start from the project or `~`, and secrets are masked. */
export function portable<Value>(value: Value, machine: Machine): Value {
  if (typeof value === 'string') return portableText(value, machine) as Value;
  if (Array.isArray(value)) return value.map((item) => portable(item, machine)) as Value;
  if (!isFields(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, portable(item, machine)])) as Value;
}

function portableText(text: string, { root, home }: Machine): string {
  const relative = root === home ? text : replaceFolder(text, root, (separator) => (separator ? '' : '.'));
  return redact(replaceFolder(relative, home, (separator) => `~${separator}`).replace(HOME_FOLDER, '~'));
}

/** Either kind of slash matches, and only the whole folder name: `/srv/app` is not in `/srv/apple`. */
function replaceFolder(text: string, folder: string, replacement: (separator: string) => string): string {
  const parts = folder.split(/[\\/]/).map(escapeRegex);
  if (!parts.at(-1)) return text;
  const pattern = new RegExp(
    String.raw`(?<![\w./\\-])${parts.join(String.raw`[\\/]`)}(?:([\\/])(?=\S)|(?![\w-]|\.\w))`,
    'gi',
  );
  return text.replace(pattern, (_, separator = '') => replacement(separator));
}
