import { join } from 'node:path';
import type { Problem } from '../rules/refusal.ts';

/** Files that someone meant as rules or settings and that are never read, each with the way to mend it. */
const UNREAD: [RegExp, string][] = [
  [/^(?:readme|licen[cs]e)\b/i, ''],
  [
    /^(?:config\.(?:ya?ml|toml|jsonc|json5|ini)|settings\.json)$/i,
    'settings are read only from config.json, at the top of the store',
  ],
  [/\.ya?ml$/i, 'only .md files are read as rules. Bring it in with "instincts import", then remove it'],
  [/\.(?:txt|text|markdown|mdown|mkd|mdx|mdc|rst|toml)$/i, 'only .md files are read as rules. Rename it to end in .md'],
];

export function unreadFile(dir: string, name: string): Problem | undefined {
  const message = UNREAD.find(([names]) => names.test(name))?.[1];
  return message ? { file: join(dir, name), message } : undefined;
}
