// Apart from rule-file.ts, so that reading a rule does not load the YAML editor.
import { isMap, isNode, isScalar, isSeq, type Node, type Pair, parseDocument, type YAMLMap } from 'yaml';
import { type Fields, foldKey, isFields, isSame } from '../rules/fields/keys.ts';
import { Refusal } from '../rules/refusal.ts';
import type { Instinct } from '../rules/schema.ts';
import { tidyYaml, toYaml } from './frontmatter.ts';
import { completeInstinct, type FileFacts, RULE_SPELLINGS } from './rule-fields.ts';
import { fieldsOf, type Parts, parseRuleFile, partsOf, renderRuleFile } from './rule-file.ts';

/** Facts that no real file has, so that whatever was derived from them shows as changed and is written down. */
const NO_FILE: FileFacts = { name: '', modified: new Date(0) };
/** Every value stays the text that its author typed, so `0.50` and `007` are written back as they were. */
const AS_TYPED = { schema: 'failsafe', uniqueKeys: false } as const;
const ONE_LINE_EACH = { lineWidth: 0, doubleQuotedAsJSON: true, flowCollectionPadding: false };

/**
 * A rule's file after a change. Only the values that changed are replaced: comments, unknown keys, their order and
 * quoting stay. Bold-key and plain files become YAML, since those forms cannot hold evidence.
 */
export function updateRuleFile(instinct: Instinct, previousText: string | undefined): string {
  if (!previousText?.trim()) return renderRuleFile(instinct);
  const previous = partsOf(previousText);
  const unknown = Object.entries(previous.fields).filter(([key]) => !RULE_SPELLINGS.has(foldKey(key)));
  return edited(previous, instinct) ?? renderRuleFile(instinct, Object.fromEntries(unknown));
}

/** Undefined when the edit would not read back as the rule, as when it changes a value that has an alias. */
function edited({ fenced, fields, body }: Parts, instinct: Instinct): string | undefined {
  if (!fenced) return undefined;
  const document = parseDocument(tidyYaml(fenced.header), AS_TYPED);
  if (document.errors.length) return undefined;
  try {
    document.contents ??= document.createNode({}) as never;
    if (!isMap(document.contents)) return undefined;
    editMap(document.contents, fieldsRead(fields, body), fieldsOf(instinct), RULE_SPELLINGS);
    const text = `${fenced.opening}${document.toString({ ...ONE_LINE_EACH, verifyAliasOrder: false })}---\n${instinct.body}`;
    const readBack = fieldsOf(parseRuleFile(text, NO_FILE).instinct);
    return isSame(readBack, fieldsRead(fieldsOf(instinct), instinct.body)) ? text : undefined;
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

function editMap(map: YAMLMap, before: Fields, after: Fields, spellings?: Map<string, string>): void {
  const ours = (key: unknown): string => foldKey(spellings?.get(foldKey(String(key))) ?? String(key));
  const pairs = new Map(map.items.map((pair) => [ours(pair.key), pair]));
  for (const key of Object.keys({ ...after, ...before })) {
    const pair = pairs.get(foldKey(key));
    if (after[key] === undefined) {
      if (pair && before[key] !== undefined) map.delete(pair.key);
    } else if (pair) {
      pair.value = editValue(pair.value, key, before[key], after[key]);
    } else {
      map.flow = false;
      map.items.push(pairOf(key, after[key]));
    }
  }
}

function editValue(node: unknown, key: string, before: unknown, after: unknown): unknown {
  if (isMap(node) && isFields(before) && isFields(after)) {
    editMap(node, before, after);
    return node;
  }
  const isBlank = !isNode(node) || (isScalar(node) && node.value === '');
  if (isSame(before, after) && !isBlank) return node;
  const { value } = pairOf(key, after);
  if (isSeq(node) && isSeq(value) && Array.isArray(before) && Array.isArray(after)) {
    const written = node.items.length === before.length ? node.items : [];
    value.items = value.items.map((item, at) => (isSame(before[at], after[at]) && written[at]) || item);
  }
  return isNode(node)
    ? Object.assign(value as Node, { comment: node.comment, commentBefore: node.commentBefore })
    : value;
}

/** Through `toYaml`, so that a new value is quoted as it is in a new file. */
function pairOf(key: string, value: unknown): Pair {
  return (parseDocument(toYaml({ [key]: value }), AS_TYPED).contents as YAMLMap).items[0] as Pair;
}

function fieldsRead(fields: Fields, body: string): Fields {
  return fieldsOf(completeInstinct(fields, body, NO_FILE).instinct);
}
