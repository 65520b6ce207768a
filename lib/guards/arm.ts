import { clip, oneLine } from '../rules/body.ts';
import { isFields } from '../rules/fields/keys.ts';
import { REDACTED } from '../rules/secrets.ts';
import { type Issue, readReleased } from './arm-released.ts';
import { stopsExample } from './examples.ts';
import { type Entry, factsIn } from './facts/table.ts';
import { type Example, FACT_NAMES, type Guard, guardSchema, type Moment, type Test } from './schema.ts';
import { lookUp } from './shell/options.ts';
import { translate } from './translate.ts';

type Armed = { guards: Guard[] } | { reason: string };

const MOST_GUARDS = 50;
const EXAMPLES =
  'a command, {command}, {file, text, was}, {read}, {reply} or {tool}, each with any of branch, cwd, did, changed and files';
const SAME_MOMENT: Record<string, string> = {
  write: 'edit',
  bash: 'run',
  command: 'run',
  stop: 'finish',
  reply: 'finish',
  pull_request: 'pr',
};
const SAME_FACT: Record<string, string> = { commands: 'command', paths: 'path', branches: 'branch', tools: 'tool' };

/**
 * Takes one guard or a list, in the one shape or a released kind. Each must be well formed, stop its wrong examples and
 * pass its right ones. One that does not keeps them all from being armed.
 */
export function armGuards(raw: unknown): Armed {
  const given = Array.isArray(raw) ? raw : [raw];
  if (given.length > MOST_GUARDS) return { reason: `a rule can have at most ${MOST_GUARDS} guards` };
  const guards: Guard[] = [];
  for (const [index, one] of given.entries()) {
    const armed = isFields(one) && 'kind' in one ? armReleased(one) : armOne(one);
    if ('reason' in armed) return given.length > 1 ? { reason: `in guard ${index + 1}, ${armed.reason}` } : armed;
    guards.push(...armed.guards);
  }
  return { guards };
}

function armOne(raw: unknown): Armed {
  const parsed = guardSchema.safeParse(tidied(raw));
  if (!parsed.success) return { reason: explain(parsed.error.issues[0] as Issue) };
  const guard = parsed.data;
  const reason = flawOf(guard) ?? misfitOf([guard], guard.wrong, guard.right);
  return reason ? { reason } : { guards: [guard] };
}

/** It may become several guards, and each keeps the examples that fit it. */
function armReleased(raw: unknown): Armed {
  const read = readReleased(raw);
  if ('reason' in read) return read;
  const { wrong, right } = read.guard;
  const guards = translate(read.guard);
  const reason = guards.map(flawOf).find(Boolean) ?? misfitOf(guards, [wrong], [right]);
  if (reason) return { reason };
  const fits = (guard: Guard): boolean => guards.length === 1 || stopsExample(guard, wrong);
  return { guards: guards.map((guard) => ({ ...guard, ...(fits(guard) && { wrong: [wrong] }), right: [right] })) };
}

function misfitOf(guards: Guard[], wrong: Example[] = [], right: Example[] = []): string | undefined {
  const isStopped = (example: Example): boolean => guards.some((guard) => stopsExample(guard, example));
  // A fake secret was tried when the guard was given, and has been redacted since.
  const isWhole = (example: Example): boolean => !JSON.stringify(example).includes(REDACTED);
  const missed = wrong.filter(isWhole).find((example) => !isStopped(example));
  if (missed !== undefined) return `it does not stop its wrong example, ${shown(missed)}`;
  const stopped = right.filter(isWhole).find(isStopped);
  return stopped === undefined ? undefined : `it stops its right example, ${shown(stopped)}`;
}

/** Reads what is plainly meant: an empty key is none, and a few other names are taken for ours. */
function tidied(raw: unknown): unknown {
  if (!isFields(raw)) return raw;
  const each = (value: unknown, tidy: (item: unknown) => unknown): unknown =>
    Array.isArray(value) ? value.map(tidy) : tidy(value);
  const given = (fields: object): [string, unknown][] =>
    Object.entries(fields).filter(
      ([key, value]) => value !== null && (key === 'ignore' || JSON.stringify(value) !== '[]'),
    );
  const test = (value: unknown): unknown =>
    isFields(value)
      ? Object.fromEntries(
          Object.entries(value).map(([key, item]) => [
            lookUp(SAME_FACT, key) ?? key,
            key === 'not' ? test(item) : key === 'ignore' ? [item].flat() : item,
          ]),
        )
      : value;
  const moment = (value: unknown): unknown =>
    typeof value === 'string' ? (lookUp(SAME_MOMENT, value.toLowerCase()) ?? value.toLowerCase()) : value;
  const tidy: Record<string, (item: unknown) => unknown> = {
    on: moment,
    when: test,
    forbid: test,
    require: test,
    wrong: example,
    right: example,
  };
  return Object.fromEntries(
    given(raw).map(([key, value]) => [key, each(value, lookUp(tidy, key) ?? ((item) => item))]),
  );
}

/** An example may spell a file as a tool's input does. */
function example(value: unknown): unknown {
  if (!isFields(value)) return value;
  const { file_path, path, content, new_string, old_string, ...rest } = value;
  const file = value.file ?? file_path ?? path;
  if (file === undefined || String(value.tool).startsWith('mcp__')) return value;
  const [text, was] = [value.text ?? content ?? new_string, value.was ?? old_string];
  if (text === undefined && /^read$/i.test(String(value.tool))) return { ...rest, read: file };
  return { ...rest, file, text: text ?? '', ...(was !== undefined && { was }) };
}

function explain({ code, path, keys, values, expected }: Issue): string {
  const names = path.filter((part) => typeof part === 'string');
  const key = `"${names.join('.')}"`;
  if (names[0] === 'wrong' || names[0] === 'right') return `"${names[0]}" should hold examples: ${EXAMPLES}`;
  if (code === 'unrecognized_keys') {
    const unknown = `an unknown key, "${clip(oneLine(keys?.[0] ?? ''), 40)}"`;
    if (names.length === 0) return `it has ${unknown}; a guard takes ${Object.keys(guardSchema.shape).join(', ')}`;
    return `${key} has ${unknown}; a test takes ${FACT_NAMES.join(', ')}, in, ignore and not`;
  }
  if (names.length === 0) return 'it should be a set of keys such as "on" and "forbid"';
  if (values) return `${key} takes only ${values.join(', ')}`;
  if (code === 'too_small' || code === 'too_big') return `${key} is ${code === 'too_big' ? 'too long' : 'empty'}`;
  if (expected === 'object') return `${key} should be a set of facts, such as {"command": "npm"}`;
  if (expected === 'boolean') return `${key} should be true or false`;
  const other =
    names.at(-1) === 'file' ? ', {"regex": …} or {"max_lines": …}' : code === 'invalid_union' ? ' or {"regex": …}' : '';
  return `${key} should be text${other}${names[0] === 'instead' ? '' : ', or a list of these'}`;
}

function flawOf(guard: Guard): string | undefined {
  if (!guard.forbid && !guard.require) return 'it needs "forbid" or "require"';
  if (guard.require?.some((test) => factsIn(test).length === 0 && !test.not)) return '"require" names no fact';
  for (const part of ['when', 'forbid', 'require'] as const) {
    const tests = guard[part] ?? [];
    const flaw = idleFactIn(tests, guard.on) ?? factsOf(tests).map(flawInValue).find(Boolean);
    if (flaw) return `"${part}.${flaw}`;
  }
  return undefined;
}

/** The tests of a list may share out the moments, as long as each test has a moment and each moment a test. */
function idleFactIn(tests: Test[], on: Moment[]): string | undefined {
  const idleAt = (moment: Moment, test: Test): Entry | undefined =>
    factsOf([test]).find(({ fact }) => !fact.moments.includes(moment));
  for (const moment of on) {
    for (const test of tests) {
      const idle = idleAt(moment, test);
      if (idle && (on.every((other) => idleAt(other, test)) || tests.every((other) => idleAt(moment, other))))
        return `${idle.name}" means nothing at "${moment}"; it works at ${idle.fact.moments.join(', ')}`;
    }
  }
  return undefined;
}

function factsOf(tests: Test[]): Entry[] {
  return tests.flatMap((test) => [...factsIn(test), ...factsIn(test.not ?? {})]);
}

function flawInValue({ name, fact, value }: Entry): string | undefined {
  const flaw = fact.flaw?.(value);
  return flaw && `${name}" is wrong: ${flaw}`;
}

function shown(example: Example): string {
  const { file, text, command } = example as Record<string, unknown>;
  const words =
    typeof example === 'string' ? example : file ? `${file}: ${text}` : (command ?? JSON.stringify(example));
  return `\`${clip(oneLine(String(words)), 80)}\``;
}
