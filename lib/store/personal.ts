// The user's own changes to rules whose files are not ours to rewrite: counters, quotes, a `forget`.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { guardField } from '../guards/key.ts';
import { ruleOf } from '../rules/body.ts';
import { hash } from '../rules/hash.ts';
import { Refusal } from '../rules/refusal.ts';
import type { Instinct } from '../rules/schema.ts';
import { readOwn } from './files.ts';
import type { Prepared } from './rule.ts';

/** By rule id, the fields that differ from the file. Null stands for a field that was taken away. */
export type Personal = Record<string, Record<string, unknown>>;

export function readPersonal(folder: string): Personal {
  const file = personalFile(folder);
  const personal = readOwn<Personal>(file);
  if (!personal && existsSync(file)) throw new Refusal(`${file}: is not valid JSON. Mend it, or remove it.`);
  return personal ?? {};
}

export function withFields(instinct: Instinct, fields: Record<string, unknown>): Instinct {
  const entries = Object.entries({ ...instinct, ...fields }).filter(([, value]) => value !== null);
  return Object.fromEntries(entries) as Instinct;
}

/** What the user added to a rule's wording lapses when the file comes to say something else. */
export function stillApplying(fields: Record<string, unknown>, text: string): Record<string, unknown> {
  const { body, description: _, failure_mode: __, curator_approved: ___, ...rest } = fields;
  return typeof body === 'string' && ruleOf(body) !== text ? rest : fields;
}

/** The ids of the rules that the user lets this one override. Their leave lapses when its words or guard change. */
export function overriddenBy(rule: Prepared): string[] {
  const { overrides } = rule.instinct;
  return overrides && overrides.wording === wordingOf(rule) ? overrides.ids : [];
}

/** Changes when a rule's words or guard do. */
export function wordingOf({ text, written }: Prepared): string {
  return hash(JSON.stringify([text, guardField(written)]));
}

/** The fields that turn one instinct into the other. */
export function changedFields(from: Instinct, to: Instinct): Record<string, unknown> {
  const keys = Object.keys({ ...from, ...to }) as (keyof Instinct)[];
  const changed = keys.filter((key) => from[key] !== to[key] && JSON.stringify(from[key]) !== JSON.stringify(to[key]));
  return Object.fromEntries(changed.map((key) => [key, to[key] ?? null]));
}

export function personalFile(folder: string): string {
  return join(folder, 'personal.json');
}
