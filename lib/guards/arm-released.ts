// Checks a guard of a released kind in its own terms, so that a refusal names the keys that its author wrote.
import { clip, oneLine } from '../rules/body.ts';
import { flawInItems } from './facts/items.ts';
import { guardSchema, type ReleasedGuard } from './released-schema.ts';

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

export type Issue = { code: string; path: PropertyKey[]; keys?: string[]; values?: unknown[]; expected?: string };

export function readReleased(raw: unknown): { guard: ReleasedGuard } | { reason: string } {
  const parsed = guardSchema.safeParse(withLists(raw));
  if (!parsed.success) return { reason: explain(parsed.error.issues[0] as Issue) };
  const reason = lackOf(parsed.data);
  return reason ? { reason } : { guard: parsed.data };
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

function lackOf(guard: ReleasedGuard): string | undefined {
  if (guard.kind === 'path') return undefined;
  if (guard.kind === 'order') return guard.run || guard.changed ? undefined : 'it needs "run" or "changed"';
  if (guard.regex !== undefined) return flawInItems([{ regex: guard.regex }])?.replace('the regex', '"regex"');
  if (guard.kind === 'command') return guard.commands ? undefined : 'it needs "commands" or "regex"';
  return guard.tokens ? undefined : 'it needs "tokens" or "regex"';
}
