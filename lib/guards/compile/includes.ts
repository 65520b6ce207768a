import { MOMENT_COMMANDS, splitItems } from '../guard.ts';
import type { Guard, Moment, Test } from '../schema.ts';

/** What each fact asks for. Exclusions and settings are left out: an exception does not make a rule partly enforced. */
type Facts = Map<string, unknown[]>;

/** Whether the guards together check at least what `parts` do. What a regex checks cannot be told, so it is believed. */
export function includes(guards: Guard[], parts: Guard[]): boolean {
  const held = guards.flatMap(checksOf);
  return parts
    .flatMap(checksOf)
    .flatMap(singly)
    .every((part) => held.some((facts) => covers(facts, part)));
}

/** A commit is a run of `git commit`, so that either way of writing a guard reads the same. */
function checksOf({ on, when = [{}], forbid, require = [] }: Guard): Facts[] {
  const required = require.flatMap(entriesOf).map(([name, items]): [string, unknown[]] => [`require ${name}`, items]);
  const tests = when.flatMap((condition) => (forbid ?? [{}]).map((test) => [condition, test].flatMap(entriesOf)));
  return on.flatMap((moment) => tests.map((entries) => new Map([...occasionOf(moment), ...entries, ...required])));
}

function occasionOf(moment: Moment): [string, unknown[]][] {
  const command = MOMENT_COMMANDS[moment]?.[0];
  if (!command) return [['on', moment === 'edit' ? ['edit', 'create'] : [moment]]];
  return [...occasionOf('run'), ['command', [command]]];
}

function entriesOf(test: Test): [string, unknown[]][] {
  return Object.entries(test).flatMap(([name, value]): [string, unknown[]][] => {
    const items = Array.isArray(value) && name !== 'ignore' ? splitItems<unknown>(value).wanted : [];
    // A lone `!important` is text.
    const wanted = name === 'added' && Array.isArray(value) && value.length === 1 ? value : items;
    return wanted.length > 0 ? [[name, wanted]] : [];
  });
}

/** One check for each banned command, since another guard may hold each. */
function singly(facts: Facts): Facts[] {
  return facts.get('command')?.map((command) => new Map([...facts, ['command', [command]]])) ?? [facts];
}

function covers(held: Facts, part: Facts): boolean {
  const isListed = (name: string, item: unknown): boolean =>
    (held.get(name) ?? []).some(
      (listed) =>
        typeof listed !== 'string' || listed === item || (name === 'command' && `${item} `.startsWith(`${listed} `)),
    );
  // The files in which text is banned are the guard's own business.
  const isText = held.has('added') || held.has('code');
  const limits = [...held.keys()].filter((name) => name !== 'cwd' && !(isText && name === 'path'));
  return (
    limits.every((name) => part.get(name)?.every((item) => isListed(name, item))) &&
    [...part.keys()].every((name) => !name.startsWith('require') || held.has(name))
  );
}
