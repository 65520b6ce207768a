import type { Fields } from '../../rules/fields/keys.ts';

const PAIR = /^([ \t]*)(-[ \t]+)?([a-z][\w -]{0,60}):(.*)$/i;
const BLOCK_SCALAR = /^[|>][+-]?$/;

/**
 * Frontmatter as hookify and everything-claude-code read their own: a key, a colon, and the rest of the line. Their
 * files are often not YAML (`trigger: when: x`), or mean something else as YAML (`"\bnpm"` has a backspace).
 */
export function parseLooseYaml(header: string): Fields {
  const fields = new Map<string, unknown>();
  const lines = header.split('\n').filter((line) => line.trim() && !line.trimStart().startsWith('#'));
  const margin = lines[0]?.search(/\S/) ?? 0;
  let open: { key: string; isText: boolean; items: Fields[] } | undefined;
  for (const line of lines) {
    const [, indent = '', dash, key, value = ''] = PAIR.exec(line) ?? [];
    if (key && !dash && indent.length <= margin) {
      open = { key: key.trim(), isText: value.trim() !== '', items: [] };
      fields.set(open.key, BLOCK_SCALAR.test(value.trim()) ? '' : unquote(value));
    } else if (open?.isText) {
      const before = fields.get(open.key);
      fields.set(open.key, before ? `${before} ${line.trim()}` : line.trim());
    } else if (open) {
      // A line that is not understood stays as an item, so that the caller does not act on half a list.
      if (dash || !key || !open.items.length) open.items.push({});
      Object.assign(open.items.at(-1) ?? {}, key ? { [key.trim()]: unquote(value) } : {});
      fields.set(open.key, open.items);
    }
  }
  return Object.fromEntries(fields);
}

function unquote(written: string): string {
  const value = written.trim();
  const [, quote, inner = ''] = /^(["'])(.*)\1(?:[ \t]+#.*)?$/.exec(value) ?? [];
  if (quote) return quote === '"' ? inner.replace(/\\([\\"])/g, '$1') : inner.replaceAll("''", "'");
  // Only after a single word is a `#` surely a comment, and no part of a pattern.
  return /^([\w.-]+)[ \t]+# /.exec(value)?.[1] ?? value;
}
