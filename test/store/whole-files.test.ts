import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { readImportFile } from '../../lib/formats/import/read.ts';
import { memoryBullets } from '../../lib/formats/index-files.ts';
import { parseRuleFile } from '../../lib/formats/rule-file.ts';
import { compileGuards } from '../../lib/guards/compile.ts';
import { bodyOf, reword, ruleOf } from '../../lib/rules/body.ts';
import { readConfig } from '../../lib/store/config.ts';
import { strayRuleFiles } from '../../lib/store/rule-folder.ts';

let home;
beforeEach(() => {
  home = mkdtempSync(join(tmpdir(), 'instincts-'));
});
afterEach(() => rmSync(home, { recursive: true }));

const rulesIn = (text) => memoryBullets(text).map(({ rule }) => rule);

test.each([
  '## Never',
  '# Never',
  "Don't:",
  '**Do NOT:**',
  '### Things to avoid',
  'FORBIDDEN',
  '## 🚫 What not to do',
  'Never\n-----',
  '## ❌',
])('the bullets under %j are bans, in MEMORY.md, an import and a rule file', (lead) => {
  const text = `${lead}\n- Run \`git stash\`\n- Use sudo\n`;
  const bans = ['Never run `git stash`', 'Never use sudo'];
  expect(rulesIn(text)).toEqual(bans);
  expect(readImportFile({ name: 'a.md', text }).map(({ rule }) => rule)).toEqual(bans);
  expect(compileGuards(ruleOf(text)).flatMap(({ forbid }) => forbid[0].command)).toEqual(['git stash', 'sudo']);
});

test.each([
  ['- Never:\n  - push to main\n  - use sudo\n- Use tabs', ['Never push to main', 'Never use sudo', 'Use tabs']],
  ['## Never\n### Git\n- Push to main\n## Always\n- Use tabs', ['Git: Never push to main', 'Use tabs']],
  ['When releasing:\n- Tag the commit', ['When releasing, tag the commit']],
  ["## When releasing\nDon't:\n- Use sudo", ['When releasing, never use sudo']],
  ['## Never\n- When releasing:\n  - Use sudo', ['When releasing, never use sudo']],
  ['Never edit these files:\n- `dist/`', ['Never edit `dist/`']],
  ['The following is forbidden.\n- Push to main', ['The following is forbidden: Push to main']],
  ['- Never use these\n  - npm\n  - yarn', ['Never use npm', 'Never use yarn']],
  ['## Never\n- Never use sudo', ['Never use sudo']],
  ['- Use pnpm\n  - it is faster', ['Use pnpm - it is faster']],
  ['-\u00a0Use tabs\n\u00a0- Use pnpm\n\u200b-\u2003Use uv', ['Use tabs', 'Use pnpm', 'Use uv']],
])('each bullet of %j stands alone', (text, rules) => {
  expect(rulesIn(text)).toEqual(rules);
});

test.each([
  '- ❌ Always use pnpm',
  '## Things I hate\n- Use pnpm',
  "## Don't\n- Use npm instead of pnpm",
  '## Never\n- Always use pnpm',
  'When releasing:\n- Never use sudo',
])('%j gets no guard, which could be the wrong one', (text) => {
  expect(rulesIn(text).map(compileGuards)).toEqual([[]]);
});

test('a rule file keeps its heading and every section but those that explain', () => {
  const body = '# Migrations\nNever edit them.\n\n## Why\nThey ran.\n\n## Seeds\nKeep them small.\n';
  expect(ruleOf(body)).toBe('Migrations: Never edit them. • Migrations: Seeds: Keep them small.');
  expect(ruleOf(reword(body, 'Use tabs'))).toBe('Use tabs');
  expect(reword(body, 'Use tabs')).toContain('They ran.');
  expect(ruleOf(bodyOf(ruleOf(body)))).toBe(ruleOf(body));
});

test('a file without an id keeps the id that its first section gave it', () => {
  const idOf = (text) => parseRuleFile(text, { name: 'a', modified: new Date(0) }).instinct.id;
  expect(idOf('# Git\nNever push.\n## More\nUse tabs.')).toBe(idOf('Never push.'));
});

test('a misspelt setting is named, and the others apply', () => {
  writeFileSync(join(home, 'config.json'), '{ "nudge": false, "autoSync": true, "$comment": "" }');
  const { config, problem } = readConfig(home);
  expect(problem.message).toMatch(/^"nudge" is no setting, expected one of .*nudges/);
  expect(config).toMatchObject({ nudges: true, auto_sync: true });
});

test.each(['a.yaml', 'a.YML', 'a.txt', 'a.md.txt', 'a.markdown', 'config.yaml'])('%s is named as unread', (name) => {
  writeFileSync(join(home, name), 'Never use sudo');
  expect(strayRuleFiles(home)).toEqual([{ file: join(home, name), message: expect.stringContaining('only') }]);
});
