import { oneLine } from '../../rules/body.ts';
import { redact } from '../../rules/secrets.ts';
import { unformatted } from './block.ts';

const TITLE = '## Learned Preferences';
const KEY = 'Follow these rules. The badge is the confidence in each: 🟢 very high, 🟡 high.';
const BADGES = [
  [0.9, '🟢'],
  [0.7, '🟡'],
  [0.5, '🟠'],
  [0, '🔴'],
] as const;
const TOOL_CATEGORY = /^tool-preference$|-pkg$/;
const ENTRY = /^[-*] (🟢|🟡|🟠|🔴) (.+)/u;

/** A code span that every Markdown parser takes for one: it stands alone and holds nothing that could end it early. */
const PLAIN_CODE = /((?<=^|\s|\s\()`[\w@/.:=,()'" -]+`(?!`))/;
/** An at sign inside a word is no import. A backslash or backtick could undo the escape of one that is. */
const IMPORT_SYNTAX = /[\\`<]|(?<![A-Za-z0-9])@/g;

/** One bullet of a block. `heading` and `text` are Markdown, already escaped; `key` tells it from other entries. */
export type Entry = { heading: string; text: string; badge: string; key: string };

/** Only the wording, the category and the badge go out: no quote, reason, count or date. */
export function entryOf(rule: { text: string; category: string; confidence: number }): Entry {
  const text = entryText(rule.text);
  return { heading: headingOf(rule.category), text, badge: badgeOf(rule.confidence), key: unformatted(text) };
}

export function entryKey(rule: string): string {
  return unformatted(entryText(rule));
}

/** A rule's words as a block holds them: on one line, and unable to open a comment or import a file. */
function entryText(rule: string): string {
  // A rule file written by hand was never redacted. The round trip replaces half a surrogate pair, as writing would.
  const line = oneLine(Buffer.from(redact(rule)).toString()).replaceAll('<!--', '<\\!--');
  if (!line.includes('@')) return line;
  const pieces = line.split(PLAIN_CODE);
  return pieces.map((piece, index) => (index % 2 ? piece : piece.replace(IMPORT_SYNTAX, '\\$&'))).join('');
}

export function badgeOf(confidence: number): string {
  const shown = Math.round(confidence * 100) / 100;
  return BADGES.find(([from]) => shown >= from)?.[1] ?? '🔴';
}

/** Sorted by wording and not by confidence, so that a diff shows only what changed. */
export function renderEntries(entries: Entry[]): string {
  if (entries.length === 0) return '';
  const sorted = entries.toSorted((a, b) => compare(a.heading, b.heading) || compare(a.key, b.key));
  const lines = sorted.flatMap(({ heading, text, badge }, index) => [
    ...(heading === sorted[index - 1]?.heading ? [] : ['', `### ${heading}`, '']),
    `- ${badge} ${text}`,
  ]);
  return [TITLE, '', KEY, ...lines].join('\n');
}

/** The rules that a block's content holds. */
export function parseEntries(content: string): Entry[] {
  const entries: Entry[] = [];
  let heading = headingOf('general');
  // A formatter may have wrapped a long bullet onto indented lines.
  for (const line of content
    .replace(/\n[ \t]+/g, ' ')
    .split('\n')
    .map(oneLine)) {
    const [, badge, text] = ENTRY.exec(line) ?? [];
    if (line.startsWith('### ')) heading = line.slice(4);
    else if (text && badge) entries.push({ heading, text, badge, key: unformatted(text) });
  }
  return entries;
}

export function headingOf(category: string): string {
  if (TOOL_CATEGORY.test(category)) return 'Tool Preferences';
  const words = category.match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['general'];
  return words.map((word) => word.replace(/^./u, (first) => first.toUpperCase())).join(' ');
}

/** By code unit, which unlike a locale's order is the same for everyone who syncs the file. */
function compare(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}
