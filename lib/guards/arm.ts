import { clip, oneLine } from '../rules/body.ts';
import { messageOf } from '../rules/refusal.ts';
import { type Call, pastCallsOf, shellCall } from './call.ts';
import { holdsList } from './compile/alternatives.ts';
import { findingsOn, findingsOnTurn } from './findings.ts';
import { FINISH } from './finish.ts';
import { isNamedCheck } from './kinds/checks.ts';
import { resolvePath } from './paths.ts';
import { userRegex } from './regex.ts';
import { type Example, type Guard, guardSchema } from './released-schema.ts';
import { parseShell } from './shell/steps.ts';
import type { SituationWithParser } from './situation.ts';

const ROOT = '/example';
const LIST_KEYS = [
  'commands',
  'branches',
  'message',
  'actions',
  'paths',
  'tokens',
  'before',
  'run',
  'changed',
  'ignore',
  'except',
];

type Issue = { code: string; path: PropertyKey[]; keys?: string[]; values?: unknown[]; expected?: string };

/** One guard or a list. One that is wrong keeps them all from being armed. */
export function armGuards(raw: unknown): { guards: Guard[] } | { reason: string } {
  const armed = [raw].flat().map(armGuard);
  return armed.find((one) => 'reason' in one) ?? { guards: armed.flatMap((one) => ('guard' in one ? one.guard : [])) };
}

/** A guard is armed only if it is well formed, stops its own Wrong example and passes its Right one. */
export function armGuard(raw: unknown): { guard: Guard } | { reason: string } {
  const parsed = guardSchema.safeParse(withLists(raw));
  if (!parsed.success) return { reason: explain(parsed.error.issues[0] as Issue) };
  const guard = parsed.data;
  const reason = flawOf(guard);
  if (reason) return { reason };
  if (!stopsExample(guard, guard.wrong)) return { reason: `it does not stop its wrong example, ${shown(guard.wrong)}` };
  if (stopsExample(guard, guard.right)) return { reason: `it stops its right example, ${shown(guard.right)}` };
  return { guard };
}

/** Judges an example in an empty repository, on a feature branch unless it names another. */
export function stopsExample(guard: Guard, example: Example): boolean {
  const fields = typeof example === 'string' ? { command: example } : example;
  const creates = guard.kind === 'path' && guard.actions.includes('create');
  const situation: SituationWithParser = {
    root: ROOT,
    home: '/home',
    parseShell,
    branch: () => ('branch' in fields && fields.branch) || 'example-branch',
    exists: () => guard.kind === 'path' && !creates,
  };
  const call =
    'file' in fields ? writeCall(fields.file.replace(/^~/, '/home'), fields.text) : shellCall(fields.command, ROOT);
  const findings = findingsOn([{ guard }], call, situation);
  if (guard.kind === 'order' && guard.before.every((moment) => moment === FINISH)) {
    // The example is then all that a turn did after editing code.
    const turn = [writeCall('code'), call].flatMap((done) => pastCallsOf(done, { ok: true }));
    findings.push(...findingsOnTurn([{ guard }], '', { ...situation, earlier: turn }));
  }
  return findings.some(({ outcome }) => outcome === 'broken');
}

function writeCall(file: string, added = ''): Call {
  return { kind: 'edit', tool: 'write', cwd: ROOT, edits: [{ action: 'write', path: resolvePath(ROOT, file), added }] };
}

/** People write `paths: vendor/` for a list of one, and leave `except:` empty. */
function withLists(raw: unknown): unknown {
  if (typeof raw !== 'object' || raw === null || Array.isArray(raw)) return raw;
  const entries = Object.entries(raw).filter(([, value]) => value !== null);
  return Object.fromEntries(
    entries.map(([key, value]) => [key, LIST_KEYS.includes(key) && typeof value === 'string' ? [value] : value]),
  );
}

function explain({ code, path, keys, values, expected }: Issue): string {
  const key = String(path[0] ?? 'guard');
  if (code === 'unrecognized_keys') return `it has an unknown key, "${clip(oneLine(keys?.[0] ?? ''), 40)}"`;
  if (path.length === 0) return 'it should be a set of keys such as "kind", "wrong" and "right"';
  if (key === 'kind') return '"kind" should be command, path, content or order';
  if (key === 'wrong' || key === 'right')
    return `"${key}" should be an example: a command, {command, branch} or {file, text}`;
  if (values) return `"${key}" takes only ${values.join(', ')}`;
  if (code === 'too_small' || code === 'too_big') return `"${key}" is ${code === 'too_big' ? 'too long' : 'empty'}`;
  return `"${key}" should be ${expected === 'array' ? 'a list' : expected === 'boolean' ? 'true or false' : 'text'}`;
}

function flawOf(guard: Guard): string | undefined {
  if (guard.kind === 'path') return undefined;
  if (guard.kind === 'order') {
    const unknown = guard.run?.find((check) => check.startsWith('<') && !isNamedCheck(check));
    if (unknown) return `${unknown} is not one of <tests>, <linter>, <typecheck>, <formatter> and <build>`;
    return guard.run || guard.changed ? undefined : 'it needs "run" or "changed"';
  }
  if (guard.kind === 'command' && guard.commands?.every((command) => holdsList(command.split(' '))))
    return `no call would match ${shown(guard.commands[0] ?? '')}. List each command by itself`;
  if (guard.regex === undefined) {
    if (guard.kind === 'command') return guard.commands ? undefined : 'it needs "commands" or "regex"';
    return guard.tokens ? undefined : 'it needs "tokens" or "regex"';
  }
  try {
    userRegex(guard.regex);
    return undefined;
  } catch (error) {
    return `"regex" is not valid (${messageOf(error).split(': ').at(-1)})`;
  }
}

function shown(example: Example): string {
  const text =
    typeof example === 'string' ? example : 'file' in example ? `${example.file}: ${example.text}` : example.command;
  return `\`${clip(oneLine(text), 80)}\``;
}
