import { guardSchema as releasedSchema } from '../guards/released-schema.ts';
import { guardSchema } from '../guards/schema.ts';
import { bodyOf, clip, openingOf, ruleOf } from '../rules/body.ts';
import { DEFAULT_DECAY_FLOOR, DEFAULT_HALF_LIFE_DAYS } from '../rules/create.ts';
import { BANDS } from '../rules/decay.ts';
import { type Fields, isFields, respellKeys, spellingsOf } from '../rules/fields/keys.ts';
import { readWith } from '../rules/fields/values.ts';
import { hash } from '../rules/hash.ts';
import { Refusal } from '../rules/refusal.ts';
import {
  frontmatterSchema,
  type Instinct,
  KEY_ALIASES,
  lineageSchema,
  RULE_KEYS,
  scoreSchema,
  signalsSchema,
} from '../rules/schema.ts';

/** What the file system knows about a rule file. `name` is without `.md`. */
export type FileFacts = { name: string; modified: Date };

export const STATED_CONFIDENCE = 0.75;

const GUARD_SPELLINGS = spellingsOf(
  [guardSchema, ...releasedSchema.def.options].flatMap(({ shape }) => Object.keys(shape)),
);

export const RULE_SPELLINGS = spellingsOf(RULE_KEYS, KEY_ALIASES);

/** Checks what a file says and fills in the rest. `given` lists the keys that had a value in the file. */
export function completeInstinct(
  fields: Fields,
  body: string,
  file: FileFacts,
): { instinct: Instinct; given: string[] } {
  const read = readWith(frontmatterSchema, fields);
  const given = RULE_KEYS.filter((key) => read[key] !== undefined);
  const known = Object.fromEntries(given.map((key) => [key, read[key]]));
  const rule = ruleOf(body) || read.description?.trim();
  if (!rule) throw new Refusal('holds no rule, expected its text below any frontmatter');
  const name = file.name.normalize('NFC');
  const created = read.created_at ?? read.updated_at ?? file.modified.toISOString();
  const updated = read.updated_at ?? read.score?.last_applied_at ?? created;
  const score = read.score ?? scoreSchema.parse({});
  const instinct: Instinct = {
    id: derivedId(name, openingOf(body) || rule),
    name,
    description: clip(rule, 200),
    type: 'feedback',
    scope: 'project',
    status: statusOf(read.confidence, read.superseded_by),
    confidence: STATED_CONFIDENCE,
    ...known,
    score: {
      ...score,
      last_applied_at: score.last_applied_at ?? updated,
      half_life_days: score.half_life_days ?? DEFAULT_HALF_LIFE_DAYS,
      decay_floor: score.decay_floor ?? DEFAULT_DECAY_FLOOR,
    },
    signals: read.signals ?? signalsSchema.parse({}),
    evidence: (read.evidence ?? []).map((item) => ({ ...item, ts: item.ts ?? created })),
    lineage: read.lineage ?? lineageSchema.parse({}),
    created_at: created,
    updated_at: updated,
    // Only its keys: the rest is checked when it is armed.
    ...(read.guard !== undefined && { guard: respelled(read.guard) }),
    body: ruleOf(body) ? body : bodyOf(rule),
  };
  return { instinct, given };
}

function respelled(guard: unknown): unknown {
  if (Array.isArray(guard)) return guard.map(respelled);
  return isFields(guard) ? respellKeys(guard, GUARD_SPELLINGS) : guard;
}

/** From the name and text alone: a file's times differ from clone to clone. */
function derivedId(name: string, rule: string): string {
  const digits = hash(`${name}\n${rule.normalize('NFC')}`);
  return `INS-${digits.slice(0, 8)}-${digits.slice(8, 12)}`;
}

/** A rule that someone wrote down without a confidence is stated, not guessed. */
function statusOf(confidence: number | undefined, supersededBy: string | undefined): Instinct['status'] {
  if (supersededBy) return 'archived';
  if (confidence === undefined) return 'memory';
  return confidence >= BANDS.active ? 'active' : 'candidate';
}
