import { armGuard } from './arm.ts';
import type { Guard } from './released-schema.ts';

/** The guard, letting a command or glob through. */
export function withException(guard: Guard, item: string): Guard {
  const narrowed = { ...guard, except: [...new Set([...(guard.except ?? []), item])] };
  // An exception may happen to cover the wrong example while the guard has other commands to stop.
  const others = guard.kind === 'command' && typeof guard.wrong === 'string' ? (guard.commands ?? []) : [];
  const candidates = [narrowed, ...others.map((wrong) => ({ ...narrowed, wrong }))];
  return candidates.find((candidate) => 'guard' in armGuard(candidate)) ?? narrowed;
}

/** What an exception to this guard names. */
export function exceptionKind(guard: Guard): 'glob' | 'command' {
  return guard.kind === 'path' || guard.kind === 'content' ? 'glob' : 'command';
}
