import { LIMITS } from '../rules/limits.ts';
import { Refusal } from '../rules/refusal.ts';
import type { Instinct } from '../rules/schema.ts';
import { parseBoldKeys } from './bold-key.ts';
import { type Fenced, parseFrontmatter, splitFrontmatter, toYaml } from './frontmatter.ts';
import { type Fields, foldKey } from './keys.ts';
import { completeInstinct, type FileFacts, RULE_KEYS, RULE_SPELLINGS } from './rule-fields.ts';
import { cleanText } from './text.ts';
import { isSame, patchYaml } from './yaml-patch.ts';

export type RuleForm = 'yaml' | 'bold-key' | 'plain';

export type RuleFile = {
  instinct: Instinct;
  form: RuleForm;
  /** The keys that the file itself gave a value, in our spelling. `Last validated` is `updated_at`. */
  given: string[];
};

type Parts = { form: RuleForm; fields: Fields; body: string; fenced?: Fenced };

/** Facts that no real file has, so that whatever was derived from them shows as changed and is written down. */
const NO_FILE: FileFacts = { name: '', modified: new Date(0) };

/** Reads a rule in any of its three forms. A `Refusal` gives the cause; the caller puts the file's name before it. */
export function parseRuleFile(text: string, file: FileFacts): RuleFile {
  const { form, fields, body } = partsOf(text);
  return { ...completeInstinct(fields, body, file), form };
}

/**
 * The file for a rule. Given the file's present text, only what changed is rewritten: comments, unknown keys and the
 * author's layout stay. Bold-key and plain files become YAML, since those forms cannot hold evidence.
 */
export function renderRuleFile(instinct: Instinct, previousText?: string): string {
  const fields = fieldsOf(instinct);
  const previous = previousText?.trim() ? partsOf(previousText) : undefined;
  const patched = previous && patch(previous, instinct);
  const unknown = Object.entries(previous?.fields ?? {}).filter(([key]) => !RULE_SPELLINGS.has(foldKey(key)));
  return patched ?? `---\n${toYaml({ ...fields, ...Object.fromEntries(unknown) })}---\n${instinct.body}`;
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

function partsOf(raw: string): Parts {
  const text = checkRuleText(raw);
  const bold = text.includes('**') && parseBoldKeys(text);
  if (bold) return { form: 'bold-key', ...bold };
  const fenced = splitFrontmatter(text);
  if (!fenced) return { form: 'plain', fields: {}, body: text.trimStart() };
  return { form: 'yaml', fields: parseFrontmatter(fenced), body: fenced.body, fenced };
}

/** Undefined when the layout is beyond line-wise patching (flow style, anchors): the result must read back the same. */
function patch({ fenced, fields, body }: Parts, instinct: Instinct): string | undefined {
  if (!fenced) return undefined;
  try {
    const before = fieldsOf(completeInstinct(fields, body, NO_FILE).instinct);
    const header = patchYaml(fenced.header, before, fieldsOf(instinct), RULE_SPELLINGS);
    const text = `${fenced.opening}${header}---\n${instinct.body}`;
    return isSame(fieldsOf(parseRuleFile(text, NO_FILE).instinct), readBack(instinct)) ? text : undefined;
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

function readBack(instinct: Instinct): Fields {
  return fieldsOf(completeInstinct(fieldsOf(instinct), instinct.body, NO_FILE).instinct);
}

function fieldsOf(instinct: Instinct): Fields {
  return Object.fromEntries(RULE_KEYS.map((key) => [key, instinct[key]]));
}
