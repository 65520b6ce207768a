import type { Fields } from '../rules/fields/keys.ts';
import { LIMITS } from '../rules/limits.ts';
import { Refusal } from '../rules/refusal.ts';
import { type Instinct, RULE_KEYS } from '../rules/schema.ts';
import { parseBoldKeys } from './bold-key.ts';
import { type Fenced, parseFrontmatter, splitFrontmatter, toYaml } from './frontmatter.ts';
import { completeInstinct, type FileFacts } from './rule-fields.ts';
import { cleanText } from './text.ts';

export type RuleForm = 'yaml' | 'bold-key' | 'plain';

export type RuleFile = {
  instinct: Instinct;
  form: RuleForm;
  /** The keys that the file itself gave a value, in our spelling. `Last validated` is `updated_at`. */
  given: string[];
};

export type Parts = { form: RuleForm; fields: Fields; body: string; fenced?: Fenced };

/** Reads a rule in any of its three forms. A `Refusal` gives the cause; the caller puts the file's name before it. */
export function parseRuleFile(text: string, file: FileFacts): RuleFile {
  const { form, fields, body } = partsOf(text);
  return { ...completeInstinct(fields, body, file), form };
}

/** A new file for a rule. `otherFields` are keys of the user's own, which follow ours. */
export function renderRuleFile(instinct: Instinct, otherFields: Fields = {}): string {
  return `---\n${toYaml({ ...fieldsOf(instinct), ...otherFields })}---\n${instinct.body}`;
}

/** Refuses what can be no rule file in any format, and evens out line endings. */
export function checkRuleText(raw: string): string {
  if (raw.length > LIMITS.ruleFileBytes) throw new Refusal(`is over the limit of ${LIMITS.ruleFileBytes / 1024} KB`);
  if (raw.includes('\0')) throw new Refusal('is not a text file');
  const text = cleanText(raw);
  const conflict = /^<{7}(?: |$)/m.exec(text);
  if (conflict && /^={7}$/m.test(text) && /^>{7}(?: |$)/m.test(text)) {
    const line = text.slice(0, conflict.index).split('\n').length;
    throw new Refusal(`has git conflict markers from line ${line}, expected the merge to be resolved`);
  }
  return text;
}

export function partsOf(raw: string): Parts {
  const text = checkRuleText(raw);
  const bold = text.includes('**') && parseBoldKeys(text);
  if (bold) return { form: 'bold-key', ...bold };
  const fenced = splitFrontmatter(text);
  if (!fenced) return { form: 'plain', fields: {}, body: text.trimStart() };
  return { form: 'yaml', fields: parseFrontmatter(fenced), body: fenced.body, fenced };
}

export function fieldsOf(instinct: Instinct): Fields {
  return Object.fromEntries(RULE_KEYS.map((key) => [key, instinct[key]]));
}
