import { type ParseError, parse } from 'jsonc-parser';
import * as z from 'zod/mini';
import { bodyOf, clip, oneLine } from '../../rules/body.ts';
import { type Fields, foldKey, isFields } from '../../rules/fields/keys.ts';
import { fraction, mapping, optionals, readWith, text } from '../../rules/fields/values.ts';
import { Refusal } from '../../rules/refusal.ts';
import { EXPORT_FORMAT, EXPORT_VERSION } from '../export.ts';
import { parseJson } from '../text.ts';
import { type Entry, entryOf, type Incoming, type Skipped } from './incoming.ts';

const recordSchema = mapping({
  ...optionals({ pattern: text, rule: text, confidence: fraction, stack: text, category: text, status: text }),
  ...optionals({ why: text, failure_mode: text, guard: z.unknown() }),
});
const headerSchema = mapping(optionals({ format: z.unknown(), version: z.unknown(), instincts: z.unknown() }));

/** Our export, `.claude/instincts.json` with its lists by category, or a bare list of the same records. */
export function readJsonRecords(json: string): Entry[] {
  return groupsOf(parseEdited(json)).flatMap(([group, records]) =>
    records.map((record, index) => entryOf(labelOf(group, index, record), () => incomingOf(record, group))),
  );
}

/** As people edit and paste it: with comments, trailing commas, or a code fence around it. */
function parseEdited(edited: string): unknown {
  const json = edited
    .trimEnd()
    .replace(/^\s*```\w*/, '')
    .replace(/```$/, '');
  try {
    return parseJson(json);
  } catch (error) {
    const faults: ParseError[] = [];
    const data: unknown = parse(json, faults, { allowTrailingComma: true });
    if (!data || faults.length > 0) throw error;
    return data;
  }
}

function groupsOf(data: unknown): [string, unknown[]][] {
  if (Array.isArray(data)) return [['', data]];
  if (!isFields(data))
    throw new Refusal(`the content is ${clip(JSON.stringify(data), 60)}, expected lists of instincts`);
  if (ruleIn(data) !== undefined) return [['', [data]]];
  const { format, version, instincts = data } = readWith(headerSchema, data);
  if (format === EXPORT_FORMAT && Number(version) > EXPORT_VERSION) {
    throw new Refusal(
      `is a version ${version} export, and this release reads version ${EXPORT_VERSION}: upgrade Instincts`,
    );
  }
  if (Array.isArray(instincts)) return [['', instincts]];
  const groups = Object.entries(isFields(instincts) ? instincts : {}).flatMap(
    ([group, value]): [string, unknown[]][] => {
      if (Array.isArray(value)) return [[group, value]];
      return isFields(value) && ruleIn(value) !== undefined ? [[group, [value]]] : [];
    },
  );
  const records = groups.flatMap(([, list]) => list);
  const isEmpty = records.length === 0 && (groups.length > 0 || Object.keys(data).length === 0);
  if (isEmpty || records.some((record) => isFields(record) && ruleIn(record) !== undefined)) return groups;
  throw new Refusal('holds no instincts, expected lists of records with a "pattern" and a "confidence"');
}

function incomingOf(record: unknown, group: string): Incoming | Skipped {
  const {
    pattern,
    rule = pattern,
    confidence,
    stack,
    category,
    status,
    why,
    failure_mode,
    guard,
  } = readWith(recordSchema, record);
  if (rule === undefined) throw new Refusal('pattern is missing, expected the text of the rule');
  if (confidence === undefined) throw new Refusal('confidence is missing, expected 0 to 1');
  if (status === 'archived') return { skipped: 'it is archived' };
  return {
    ...{ rule, confidence, body: bodyOf(rule, { why }), failure_mode, guard },
    stack: stack?.trim().toLowerCase(),
    category: (category ?? group).trim().toLowerCase() || undefined,
  };
}

function ruleIn(record: Fields): string | undefined {
  const found = Object.entries(record).find(([key]) => ['pattern', 'rule'].includes(foldKey(key)));
  return typeof found?.[1] === 'string' ? found[1] : undefined;
}

function labelOf(group: string, index: number, record: unknown): string {
  const rule = isFields(record) && ruleIn(record);
  return oneLine(`${clip(group, 40)} record ${index + 1}${rule ? ` (${clip(rule, 50)})` : ''}`);
}
