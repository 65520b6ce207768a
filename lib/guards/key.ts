import { hash } from '../rules/hash.ts';
import type { Guard } from './schema.ts';

/** The same for two guards that stop the same calls, whatever their examples and advice. */
export function guardKey({ wrong: _wrong, right: _right, instead: _instead, ...checks }: Guard): string {
  const sorted = JSON.stringify(checks, (_, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value,
  );
  return hash(sorted);
}

/** Whether `guards` holds a guard for each of `others`. */
export function includesGuards(guards: Guard[], others: Guard[]): boolean {
  const keys = guards.map(guardKey);
  return others.every((other) => keys.includes(guardKey(other)));
}

export function isSameGuards(some: Guard[], others: Guard[]): boolean {
  return includesGuards(some, others) && includesGuards(others, some);
}

/** What a rule file holds under `guard`: one guard, or a list of several. */
export function guardField<Item>(guards: Item[]): Item | Item[] | undefined {
  return guards.length > 1 ? guards : guards[0];
}
