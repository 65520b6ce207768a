import { guardSchema } from '../guards/schema.ts';
import { bodyOf, clip, openingOf, ruleOf } from '../rules/body.ts';
import { DEFAULT_DECAY_FLOOR, DEFAULT_HALF_LIFE_DAYS } from '../rules/create.ts';
import { BANDS } from '../rules/decay.ts';
import { hash } from '../rules/hash.ts';
import { Refusal } from '../rules/refusal.ts';
import type { Frontmatter, Instinct } from '../rules/schema.ts';
import { parseDate } from './dates.ts';
import { type Fields, isFields, respellKeys, spellingsOf } from './keys.ts';
import { choice, count, flag, fraction, list, mapping, positive, type Reader, text } from './values.ts';

/** What the file system knows about a rule file. `name` is without `.md`. */
export type FileFacts = { name: string; modified: Date };

export const STATED_CONFIDENCE = 0.75;

const evidenceItem = mapping({
  session: text,
  kind: (value, field) => text(value, field).toLowerCase(),
  summary: text,
  ts: parseDate,
  key: text,
  at: text,
  project: text,
  confidence: fraction,
  voided: flag,
});

/** Every key of the frontmatter, in the order in which a new file has them. */
const FIELDS = {
  id: text,
  name: text,
  description: text,
  type: text,
  scope: choice(['project', 'global', 'team', 'candidate-for-promotion'], {
    'project-local': 'project',
    local: 'project',
    user: 'global',
  }),
  status: choice(['candidate', 'active', 'memory', 'archived'], { superseded: 'archived', deprecated: 'archived' }),
  confidence: fraction,
  confidence_cap: fraction,
  score: mapping({
    successes: count,
    failures: count,
    exceptions: count,
    confirmations: count,
    corrections: count,
    last_applied_at: parseDate,
    half_life_days: positive,
    decay_floor: fraction,
  }),
  signals: mapping({ trigger_patterns: list(text), anti_patterns: list(text) }),
  evidence: list((item, field) => evidenceItem(typeof item === 'string' ? { summary: item } : item, field)),
  lineage: mapping({ parent_ids: list(text), cluster_id: text, promoted_from: text, version: count }),
  created_at: parseDate,
  updated_at: parseDate,
  failure_mode: text,
  curator_approved: approval,
  stack: text,
  category: text,
  source: text,
  stated_in: text,
  proposed_global: flag,
  superseded_by: unlessNone,
  archived_because: choice(['faded', 'forgotten', 'superseded', 'undone', 'merged', 'moved']),
  guard: respellGuard,
} satisfies Record<keyof Frontmatter, Reader<unknown>>;
const GUARD_SPELLINGS = spellingsOf(guardSchema.def.options.flatMap(({ shape }) => Object.keys(shape)));
const ALIASES = { created: 'created_at', updated: 'updated_at', 'last validated': 'updated_at' };
const readFields = mapping(FIELDS, ALIASES);

export const RULE_KEYS = Object.keys(FIELDS) as (keyof typeof FIELDS)[];
export const RULE_SPELLINGS = spellingsOf(RULE_KEYS, ALIASES);

/** Checks what a file says and fills in the rest. `given` lists the keys that had a value in the file. */
export function completeInstinct(
  fields: Fields,
  body: string,
  file: FileFacts,
): { instinct: Instinct; given: string[] } {
  const read = readFields(fields, '');
  const given = RULE_KEYS.filter((key) => read[key] !== undefined);
  const known = Object.fromEntries(given.map((key) => [key, read[key]]));
  const rule = ruleOf(body) || read.description?.trim();
  if (!rule) throw new Refusal('holds no rule, expected its text below any frontmatter');
  const name = file.name.normalize('NFC');
  const created = read.created_at ?? read.updated_at ?? file.modified.toISOString();
  const updated = read.updated_at ?? read.score?.last_applied_at ?? created;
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
      ...{ successes: 0, failures: 0, confirmations: 0, corrections: 0, last_applied_at: updated },
      ...{ half_life_days: DEFAULT_HALF_LIFE_DAYS, decay_floor: DEFAULT_DECAY_FLOOR },
      ...read.score,
    },
    signals: { trigger_patterns: [], anti_patterns: [], ...read.signals },
    evidence: (read.evidence ?? []).map((item) => ({ session: '', kind: 'note', summary: '', ts: created, ...item })),
    lineage: { parent_ids: [], cluster_id: null, promoted_from: null, version: 1, ...read.lineage },
    created_at: created,
    updated_at: updated,
    body: ruleOf(body) ? body : bodyOf(rule),
  };
  return { instinct, given };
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

/** Only its keys: the rest is checked when it is armed. */
function respellGuard(value: unknown): unknown {
  return isFields(value) ? respellKeys(value, GUARD_SPELLINGS) : value;
}

function unlessNone(value: unknown, field: string): string | undefined {
  const written = text(value, field);
  return /^["']?(?:none|null|n\/a|no|false|-)["']?$/i.test(written.trim()) ? undefined : written;
}

/** `2026-07-19 (APPROVED)`. A stamp in another shape is kept as it is: it must not cost the user the rule. */
function approval(value: unknown, field: string): string | undefined {
  const written = unlessNone(value, field);
  const [, day, verdict = ''] = /^([^(]{1,80})(\(approved[a-z ]*\))$/i.exec(written ?? '') ?? [];
  try {
    return day ? `${parseDate(day, field).slice(0, 10)} ${verdict.toUpperCase()}` : written;
  } catch {
    return written;
  }
}
