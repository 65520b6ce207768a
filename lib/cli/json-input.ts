import type { z } from 'zod';
import { parseJson } from '../formats/text.ts';
import { messageOf, Refusal } from '../rules/refusal.ts';

/** The JSON in an argument, or a refusal that names the argument and each wrong field. */
export function jsonInput<T>(name: string, json: string, schema: z.ZodType<T>): T {
  let data: unknown;
  try {
    data = parseJson(json);
  } catch (error) {
    throw new Refusal(`${name} ${messageOf(error)}`);
  }
  const parsed = schema.safeParse(data);
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.map(({ path, message }) => [path.join('.'), message].filter(Boolean).join(': '));
  throw new Refusal([`Nothing was changed, because of these faults in ${name}:`, ...faults].join('\n  '));
}
