import { type Fields, foldKey } from '../rules/fields/keys.ts';

/** `**Key**: value` or `**Key:** value`, also as a bullet. */
const FIELD = /^[ \t]*(?:[-*][ \t]+)?\*\*([^*:]{1,60})(?:\*\*[ \t]*:|:\*\*)(.*)$/;
const HEADING = /^#{1,6}[ \t]/;
const DIVIDER = /^-{3,}[ \t]*$/;
/** Plain text may open with a bold label too ("**Note:** …"), so one of these must be among the keys. */
const TELLING_KEYS = new Set(['confidence', 'created', 'lastvalidated', 'failuremode', 'schemaversion']);
const BODY_KEYS = new Set(['why', 'wrong', 'right', 'howtoapply', 'rule']);

/** The fields and body of a file that opens, after any title, with bold-key lines. Undefined for any other text. */
export function parseBoldKeys(text: string): { fields: Fields; body: string } | undefined {
  const lines = text.split('\n');
  const start = lines.findIndex((line) => line.trim() && !HEADING.test(line) && !DIVIDER.test(line));
  const fields = new Map<string, string>();
  let end = Math.max(start, 0);
  for (; end < lines.length; end++) {
    const line = lines[end] ?? '';
    if (!line.trim() || DIVIDER.test(line)) continue;
    const [, key, value = ''] = FIELD.exec(line) ?? [];
    if (!key || BODY_KEYS.has(foldKey(key)) || fields.has(key.trim())) break;
    fields.set(key.trim(), value.trim());
  }
  if (![...fields.keys()].some((key) => TELLING_KEYS.has(foldKey(key)))) return undefined;
  const title = lines.slice(0, start).filter((line) => HEADING.test(line));
  const body = [title.join('\n'), lines.slice(end).join('\n')].filter(Boolean).join('\n\n');
  return { fields: Object.fromEntries(fields), body };
}
