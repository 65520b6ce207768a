// A guard is stored as it was given, in either shape, so that older versions and other programs can still read it.
import { type Fields, isFields } from '../rules/fields/keys.ts';
import { REDACTED, redactAll } from '../rules/secrets.ts';
import { armGuards } from './arm.ts';
import { readReleased } from './arm-released.ts';
import { isSameGuards } from './key.ts';
import type { Guard } from './schema.ts';

/** `written` is what a file holds for these guards, as a list. */
export type Given = { guards: Guard[]; written: unknown[] };

export function isReleased(raw: unknown): raw is Fields {
  return isFields(raw) && 'kind' in raw;
}

export function readGuards(raw: unknown): Given | { reason: string } {
  const armed = armGuards(raw);
  if ('reason' in armed) return armed;
  return { guards: armed.guards, written: [raw].flat().map(asWritten) };
}

/** For guards that are about to be stored, which redacts them. Examples can bear that, and checks cannot. */
export function acceptGuards(raw: unknown): Given | { reason: string } {
  const given = readGuards(raw);
  if ('reason' in given) return given;
  if (given.guards.length === 0) return { reason: 'the list of guards is empty' };
  const stored = readGuards(redactAll(given.written));
  if ('guards' in stored && isSameGuards(stored.guards, given.guards)) return stored;
  const key = redactedKey(redactAll(given.written));
  return {
    reason: `"${key}" holds what looks like a secret, which is never stored. Use <secret>, or a regex for its form`,
  };
}

/** Notices and approvals that the release stored hold a hash of a released guard in just this form. */
function asWritten(raw: unknown): unknown {
  const read = isReleased(raw) ? readReleased(raw) : undefined;
  return read && 'guard' in read ? read.guard : raw;
}

function redactedKey(value: unknown, key = 'guard'): string | undefined {
  if (typeof value === 'string') return value.includes(REDACTED) ? key : undefined;
  const entries = typeof value === 'object' && value !== null ? Object.entries(value) : [];
  return entries
    .filter(([name]) => name !== 'wrong' && name !== 'right')
    .map(([name, item]) => redactedKey(item, Array.isArray(value) ? key : name))
    .find(Boolean);
}
