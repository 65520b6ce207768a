import { bodyOf, clip, oneLine, ruleOf } from '../../rules/body.ts';
import { fraction, mapping, optionals, readWith, text } from '../../rules/fields/values.ts';
import { Refusal } from '../../rules/refusal.ts';
import { type Entry, entryOf, type Incoming } from './incoming.ts';
import { parseLooseYaml } from './loose-yaml.ts';

const FENCE = /^-{3,}[ \t]*$/;
/** A `---` in a body is a divider. It opens a record only when one of these keys follows. */
const FIRST_KEY = /^[ \t]*(?:id|trigger|confidence|domain|source|scope|name|created|project[ _-]?(?:id|name))[ \t]*:/i;
const TRIGGER_KEY = /^[ \t]*trigger[ \t]*:/im;
const ACTION_HEADING = /^#{1,6}[ \t]+action[ \t:]*$/im;
/** What those tools assume for a record without one. */
const DEFAULT_CONFIDENCE = 0.5;

const headerSchema = mapping(optionals({ trigger: text, confidence: fraction, domain: text, action: text }));

type Record = { header: string; body: string; line: number; isClosed: boolean };

/**
 * The instincts of everything-claude-code and homunculus: one a file, or several in a row in an export. Undefined when
 * the text is in another format.
 */
export function readEccRecords(content: string): Entry[] | undefined {
  const records = recordsOf(content.split('\n'));
  const isEcc = ({ header, body }: Record): boolean => TRIGGER_KEY.test(header) || ACTION_HEADING.test(body);
  if (!records.some(isEcc)) return undefined;
  return records.map((record, index) =>
    entryOf(records.length > 1 ? labelOf(record, index) : '', () => incomingOf(record)),
  );
}

function recordsOf(lines: string[]): Record[] {
  const opens = (at: number): boolean =>
    FENCE.test(lines[at] ?? '') &&
    FIRST_KEY.test(lines.slice(at + 1, at + 5).find((line) => /^\s*[^\s#]/.test(line)) ?? '');
  const records: Record[] = [];
  for (const [at, line] of lines.entries()) {
    const last = records.at(-1);
    const inHeader = last && !last.isClosed;
    // A header that ran on into the body must not take the next record's fence for its end.
    if (opens(at) && (!inHeader || /^## /m.test(last.header)))
      records.push({ header: '', body: '', line: at + 1, isClosed: false });
    else if (inHeader && FENCE.test(line)) last.isClosed = true;
    else if (last) last[inHeader ? 'header' : 'body'] += `${line}\n`;
  }
  return records;
}

function incomingOf({ header, body, isClosed }: Record): Incoming {
  if (!isClosed) throw new Refusal('the frontmatter is never closed, expected a line of "---" after it');
  const { trigger, confidence = DEFAULT_CONFIDENCE, domain, action } = readWith(headerSchema, parseLooseYaml(header));
  const hasAction = ACTION_HEADING.test(body);
  // The Evidence section is someone's history, and must never pass for the rule.
  const section = hasAction
    ? body.split(ACTION_HEADING)[1]?.split(/^#{1,6}[ \t]/m)[0]
    : body.split(/^#+[ \t]+evidence/im)[0];
  const rule = hasAction ? oneLine(section ?? '') : (action ?? ruleOf(section ?? ''));
  if (!rule) throw new Refusal('holds no rule, expected its text under "## Action"');
  const when = trigger ? `\n**How to apply:** ${oneLine(trigger)}\n` : '';
  return { rule, confidence, category: domain?.toLowerCase(), body: bodyOf(rule) + when };
}

function labelOf({ header, line }: Record, index: number): string {
  const id = /^[ \t]*id[ \t]*:(.*)$/im.exec(header)?.[1];
  return `record ${index + 1} (${id ? `${clip(oneLine(id), 50)}, ` : ''}line ${line})`;
}
