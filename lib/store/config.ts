import { existsSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod/mini';
import { parseJson } from '../formats/text.ts';
import { reasonOf } from '../project/confined.ts';
import { readTextWithin } from '../project/text.ts';
import { clip } from '../rules/body.ts';
import { flag, mapping, numberThat, readWith } from '../rules/fields/values.ts';
import { LIMITS } from '../rules/limits.ts';
import type { Problem } from '../rules/refusal.ts';
import { writeAtomic } from './files.ts';

const between = (least: number, most: number): z.ZodMiniType<number> =>
  numberThat((number) => Number.isInteger(number) && number >= least && number <= most, `${least} to ${most}`);

const configSchema = z.object({
  /** Characters of rules at session start. */
  context_budget: z._default(between(500, LIMITS.contextChars), 4_000),
  /** Whether the agent is asked to record a rule that the hook is unsure of. */
  nudges: z._default(flag, true),
  /** Whole months of the event log kept before the present one. */
  event_retention_months: z._default(between(1, 1_200), 6),
  /** Whether rules at 0.95 and above are synced to instruction files unasked. */
  auto_sync: z._default(flag, false),
});

export type Config = z.infer<typeof configSchema>;

const fileSchema = mapping(configSchema.shape);

/** A file that cannot be read gives the defaults and a problem, since rules must go on working. */
export function readConfig(home: string): { config: Config; problem?: Problem } {
  const file = configFile(home);
  try {
    const text = readTextWithin(file, { limit: LIMITS.ruleFileBytes });
    const settings = readWith(fileSchema, text === undefined ? {} : parseJson(text));
    const message = unknownKeysOf(settings);
    return { config: configSchema.parse(settings), ...(message && { problem: { file, message } }) };
  } catch (error) {
    return { config: configSchema.parse({}), problem: { file, message: `${reasonOf(error)}. The defaults apply` } };
  }
}

/** Shows a new user what can be set. */
export function writeDefaultConfig(home: string): void {
  if (!existsSync(configFile(home)))
    writeAtomic(configFile(home), `${JSON.stringify(configSchema.parse({}), null, 2)}\n`);
}

export function configFile(home: string): string {
  return join(home, 'config.json');
}

/** JSON has no comments, so people keep them under keys such as "//" and "$comment". */
function unknownKeysOf(settings: Record<string, unknown>): string | undefined {
  const known = Object.keys(configSchema.shape);
  const unknown = Object.keys(settings).filter((key) => !known.includes(key) && !/^[$/_#]/.test(key));
  if (unknown.length === 0) return undefined;
  const named = clip(unknown.map((key) => JSON.stringify(key)).join(', '), 120);
  return `${named} ${unknown.length > 1 ? 'are no settings' : 'is no setting'}, expected one of ${known.join(', ')}. The other settings apply`;
}
