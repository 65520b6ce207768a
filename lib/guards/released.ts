// Programs written for the release read `guard` in `--json` as one of its four kinds.
import { isDeepStrictEqual } from 'node:util';
import { armGuards } from './arm.ts';
import { type Given, isReleased } from './given.ts';
import { DOCUMENTATION } from './globs.ts';
import { splitItems } from './guard.ts';
import { guardField, isSameGuards } from './key.ts';
import type { Example, Guard, Moment, Test } from './schema.ts';

/** A released guard without its examples. Arming checks the rest of its form. */
type Checks = { kind: string } & Record<string, unknown>;

const MOMENT_NAMES: Partial<Record<Moment, string>> = {
  commit: 'git commit',
  push: 'git push',
  pr: 'gh pr create',
  finish: 'finish',
};
const CLASS_EXAMPLES: Record<string, string> = {
  '<tests>': 'npm test',
  '<linter>': 'eslint .',
  '<typecheck>': 'tsc',
  '<formatter>': 'prettier --write .',
  '<build>': 'npm run build',
};
/** The lists in which the guards of one rule may differ, and still be one released guard. */
const JOINED: Record<string, string[]> = {
  command: ['commands'],
  path: ['actions'],
  content: ['tokens'],
  order: ['before', 'run', 'changed'],
};

/** The `guard` and `guards` of `--json`. Either can be given to `guard --set` again. */
export function guardsForJson({ guards, written }: Given): { guard: unknown; guards: Guard[] } {
  const isAsReleased = written.length === 1 && isReleased(written[0]);
  return { guard: isAsReleased ? written[0] : (asReleased(guards) ?? guardField(guards)), guards };
}

/** The one released guard that stops what these do, if there is one. */
export function asReleased(guards: Guard[]): unknown {
  const checks = checksOf(guards);
  if (!checks) return undefined;
  const instead = guards.find((guard) => guard.instead)?.instead;
  const made = examplesFor(checks);
  const examples = (key: 'wrong' | 'right'): unknown[] => [
    ...guards
      .flatMap((guard) => guard[key] ?? [])
      .slice(0, 3)
      .map(plainExample),
    made[key],
  ];
  return examples('wrong')
    .flatMap((wrong) =>
      examples('right').map((right) => JSON.parse(JSON.stringify({ ...checks, instead, wrong, right }))),
    )
    .find((candidate) => 'guards' in armGuards(candidate));
}

/** The release may have stored a check that the compiler now spells otherwise. */
export function stopSameCalls(some: Guard[], others: Guard[]): boolean {
  if (isSameGuards(some, others)) return true;
  const checks = checksOf(some);
  return checks !== undefined && isDeepStrictEqual(checks, checksOf(others));
}

function checksOf(guards: Guard[]): Checks | undefined {
  const parts = guards.map(
    (guard) => commandChecks(guard) ?? pathChecks(guard) ?? contentChecks(guard) ?? orderChecks(guard),
  );
  return parts.every((part) => part !== undefined) ? joined(parts) : undefined;
}

function commandChecks({ on, when, forbid, require, unless_asked }: Guard): Checks | undefined {
  const test = require ? undefined : onlyTest(forbid, when, ['command', 'branch', 'message']);
  if (!test || on.includes('finish')) return undefined;
  const { wanted, excluded } = splitItems(test.command ?? []);
  const [pattern, ...more] = wanted.filter((item) => typeof item !== 'string');
  const named = wanted.filter((item) => typeof item === 'string');
  const implied = on.map((moment) => MOMENT_NAMES[moment]);
  // `git --no-verify` at a commit alone is less than that command anywhere.
  const isAtMoments = named.every((item) => implied.some((name) => item.startsWith(`${name}`)));
  const commands = on.includes('run') || named.length > 0 ? named : implied;
  const fits = on.includes('run') ? wanted.length > 0 : isAtMoments && !pattern && !implied.includes(undefined);
  if (!fits || more.length > 0 || (pattern && (!pattern.each || named.length > 0))) return undefined;
  if (![commands, excluded, test.branch, test.message].every(isPlain)) return undefined;
  const { branch: branches, message } = test;
  return {
    kind: 'command',
    commands: some(commands),
    regex: pattern?.regex,
    branches,
    message,
    unless_asked,
    except: some(excluded),
  };
}

function pathChecks({ on, when, forbid, require }: Guard): Checks | undefined {
  const test = require ? undefined : onlyTest(forbid, when, ['path', 'new']);
  const { wanted: paths, excluded } = splitItems(test?.path ?? []);
  if (!test || paths.length === 0 || !isPlain(paths) || (test.new !== undefined && on.join() !== 'edit'))
    return undefined;
  const actions = test.new === undefined ? on : [test.new ? 'create' : 'modify'];
  return { kind: 'path', actions, paths, except: some(excluded) };
}

function contentChecks({ on, when, forbid, require }: Guard): Checks | undefined {
  const test = require || on.join() !== 'edit' ? undefined : onlyTest(forbid, when, ['path', 'added', 'in']);
  if (!test?.added) return undefined;
  const { wanted: paths, excluded } = splitItems(test.path ?? []);
  const tokens = test.added.filter((item) => typeof item === 'string');
  const [pattern, ...more] = test.added.filter((item) => typeof item !== 'string');
  const hasClass = tokens.some((token) => /^<[\w-]+>$/.test(token));
  if (more.length > 0 || hasClass || !isPlain(paths) || (test.added.length > 1 && !isPlain(tokens))) return undefined;
  // Without paths the released kind leaves documentation out, and with them it does so by their form.
  const sparesDocuments = DOCUMENTATION.every((glob) => excluded.includes(glob));
  const except = excluded.filter((glob) => !sparesDocuments || !DOCUMENTATION.includes(glob));
  return {
    kind: 'content',
    tokens: some(tokens),
    regex: pattern?.regex,
    paths: some(paths),
    within: test.in,
    except: some(except),
  };
}

function orderChecks({ on, when, forbid, require }: Guard): Checks | undefined {
  const need = forbid ? undefined : onlyTest(require, undefined, ['did', 'changed', 'ignore']);
  const occasion = onlyTest(when ?? [{}], undefined, ['command']);
  if (!need || !occasion) return undefined;
  const { wanted, excluded } = splitItems(occasion.command ?? []);
  const before = on.join() === 'run' ? wanted : wanted.length > 0 ? [] : on.map((moment) => MOMENT_NAMES[moment]);
  // Any one item of `did` is enough, while each of `run` is needed; and `run` knows commands only.
  const isCommand = !need.did || (need.did.length === 1 && !/^(?:[A-Z]|mcp__|!)/.test(need.did[0] ?? ''));
  if (!isCommand || before.length === 0 || !isPlain(before) || !isPlain(need.changed)) return undefined;
  return { kind: 'order', before, run: need.did, changed: need.changed, ignore: need.ignore, except: some(excluded) };
}

/** `when` and `forbid` as one test, if that has no other keys than these. */
function onlyTest(tests: Test[] | undefined, when: Test[] = [{}], keys: (keyof Test)[]): Test | undefined {
  if (tests?.length !== 1 || when.length !== 1) return undefined;
  const entries = [...when, ...tests].flatMap(Object.entries).filter(([, value]) => value !== undefined);
  const test = Object.fromEntries(entries);
  const fits =
    entries.length === Object.keys(test).length && entries.every(([key]) => keys.includes(key as keyof Test));
  return fits ? test : undefined;
}

function joined([first, ...others]: Checks[]): Checks | undefined {
  if (!first || others.length === 0) return first;
  const parts = [first, ...others];
  const lists = JOINED[first.kind] ?? [];
  const rest = (part: Checks): unknown => Object.entries(part).filter(([key]) => !lists.includes(key));
  if (!others.every((part) => isDeepStrictEqual(rest(part), rest(first)))) return undefined;
  const union = (key: string): unknown => some([...new Set(parts.flatMap((part) => part[key] ?? []))]);
  const whole = { ...first, ...Object.fromEntries(lists.map((key) => [key, union(key)])) };
  // An order guard requires each of its checks at each of its moments.
  const isWhole = isDeepStrictEqual(new Set(parts.flatMap(demandsOf)), new Set(demandsOf(whole)));
  return isWhole ? whole : undefined;
}

function demandsOf({ before = [], run = [], changed }: Checks): string[] {
  const needs = [run, changed ? `changed ${changed}` : []].flat();
  return [before].flat().flatMap((moment) => needs.map((need) => `${moment}\n${need}`));
}

/** The released kinds must have examples, which the one shape may leave out. */
function examplesFor(checks: Checks): { wrong: unknown; right: unknown } {
  const first = (key: string): string => String([checks[key] ?? ''].flat()[0]);
  const file = (first('paths') || 'example.js')
    .replace(/\{([^,}]*).*?\}/g, '$1')
    .replace(/^\/|\*\*\//g, '')
    .replace(/\*+|(?<=\/)$/g, 'example');
  if (checks.kind === 'content') return { wrong: { file, text: first('tokens') }, right: { file, text: '' } };
  if (first('before') === 'finish') {
    const runs = [checks.run ?? []].flat().map((check) => CLASS_EXAMPLES[String(check)] ?? check);
    return { wrong: 'git status', right: runs.join(' && ') };
  }
  const verb = { read: 'cat', delete: 'rm', commit: 'git add' }[first('actions')];
  if (checks.kind === 'path') return { wrong: verb ? `${verb} ${file}` : { file, text: '' }, right: 'true' };
  const command = [first('commands') || first('before'), checks.message ? `-m '${first('message')}'` : '']
    .join(' ')
    .trim();
  return { wrong: checks.branches ? { command, branch: first('branches') } : command, right: 'true' };
}

function plainExample(example: Example): unknown {
  return typeof example === 'object' && 'command' in example && Object.keys(example).length === 1
    ? example.command
    : example;
}

/** Text without a class or an exclusion, which is all that the released kinds can list. */
function isPlain(items: unknown[] = []): boolean {
  return items.every((item) => typeof item === 'string' && !/^!.|^<[\w-]+>$/.test(item));
}

function some<Item>(items: Item[]): Item[] | undefined {
  return items.length > 0 ? items : undefined;
}
