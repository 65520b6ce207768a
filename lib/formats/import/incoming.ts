import { oneLine } from '../../rules/body.ts';
import { LIMITS } from '../../rules/limits.ts';
import { Refusal } from '../../rules/refusal.ts';
import type { Instinct } from '../../rules/schema.ts';

/** A rule from another tool or person, before it is weighed against the store. */
export type Incoming = {
  rule: string;
  /** As its source has it. */
  confidence: number;
  /** Markdown that holds the rule, when the source has more to say than the rule. */
  body?: string;
  /** The user already has this enforced by another tool, so it is no guess and does not decay. */
  enforced?: boolean;
  /** What did not carry over. */
  note?: string;
} & Partial<Pick<Instinct, 'stack' | 'category' | 'failure_mode' | 'signals' | 'guard'>>;

/** A record that is sound, but no rule in force. */
export type Skipped = { skipped: string };

/** One record of a file. `record` says which, and is empty when the file has only one. */
export type Entry = { record: string } & (Incoming | Skipped | { problem: string });

/** Reads one record, so that a fault in it costs only that record. */
export function entryOf(record: string, read: () => Incoming | Skipped): Entry {
  try {
    const result = read();
    return 'rule' in result ? { record, ...result, rule: checkRule(result.rule) } : { record, ...result };
  } catch (error) {
    if (error instanceof Refusal) return { record, problem: error.message };
    throw error;
  }
}

function checkRule(text: string): string {
  const rule = oneLine(text);
  if (!/\p{L}/u.test(rule)) throw new Refusal('holds no rule, expected a sentence');
  if (rule.length <= LIMITS.ruleChars) return rule;
  throw new Refusal(`the rule has ${rule.length} characters, expected at most ${LIMITS.ruleChars}`);
}
