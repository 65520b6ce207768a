import { bodyOf, clip, type Details, oneLine } from './body.ts';
import { hash } from './hash.ts';
import type { Instinct } from './schema.ts';
import { redact } from './secrets.ts';

export const DEFAULT_HALF_LIFE_DAYS = 21;
export const DEFAULT_DECAY_FLOOR = 0.05;
const NAME_LENGTH = 48;

/** A rule with no evidence yet. The id follows from the text and the moment; the store settles clashes. */
export function createInstinct(text: string, now: Date, details: Details = {}): Instinct {
  const rule = redact(text);
  const ts = now.toISOString();
  return {
    id: idOf(`${rule}\n${ts}`, now),
    name: nameOf(rule),
    description: clip(oneLine(rule), 200),
    type: 'feedback',
    scope: 'project',
    status: 'candidate',
    confidence: 0,
    score: {
      successes: 0,
      failures: 0,
      confirmations: 0,
      corrections: 0,
      last_applied_at: ts,
      half_life_days: DEFAULT_HALF_LIFE_DAYS,
      decay_floor: DEFAULT_DECAY_FLOOR,
    },
    signals: { trigger_patterns: [], anti_patterns: [] },
    evidence: [],
    lineage: { parent_ids: [], cluster_id: null, promoted_from: null, version: 1 },
    created_at: ts,
    updated_at: ts,
    body: bodyOf(rule, details),
  };
}

export function idOf(seed: string, day: Date): string {
  return `INS-${day.toISOString().slice(0, 10).replaceAll('-', '')}-${hash(seed).slice(0, 4)}`;
}

/** Kebab-case and ASCII, so that it is the same file name on every file system. */
export function nameOf(text: string): string {
  const plain = text.slice(0, 400).normalize('NFKD').toLowerCase();
  const words = plain.replace(/['’\p{M}]/gu, '').match(/[a-z0-9]+/g) ?? [];
  const name = words.join('-');
  if (name.length <= NAME_LENGTH) return name || `rule-${hash(text).slice(0, 6)}`;
  const cut = name.lastIndexOf('-', NAME_LENGTH);
  return name.slice(0, cut > 0 ? cut : NAME_LENGTH);
}
