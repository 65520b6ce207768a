import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readImportFile } from '../../../lib/formats/import/read.ts';
import { cleanText } from '../../../lib/formats/text.ts';
import { damaged, fixture, SAVED_AS } from '../samples.ts';

const read = (name, text, inAutoMemory = false) => readImportFile({ name, text: cleanText(text), inAutoMemory });
const FILES = {
  'formats/auto-memory-feedback.md': [{ rule: 'Install with pnpm, not npm.', confidence: 0.75 }],
  'formats/ecc-export.yaml': [{ rule: 'Install with pnpm instead of npm.', confidence: 0.8, category: 'workflow' }],
  'formats/ecc-instinct.md': [{ rule: 'Install with pnpm instead of npm.', confidence: 0.8 }],
  'formats/homunculus-instinct.md': [{ rule: 'Group similar cases in one table-driven test.', confidence: 0.6 }],
  'formats/hookify.no-npm.local.md': [{ rule: 'Install with pnpm here.', guard: { regex: '(?i)\\bnpm\\s+install' } }],
  'rules/yaml.md': [{ rule: 'Always run ruff after editing a Python file.', confidence: 0.5 }],
  'rules/bold-key.md': [{ confidence: 0.8, failure_mode: 'Reviews stall on large diffs' }],
  'rules/instincts.json': [
    { rule: 'Mark handler classes as sealed', confidence: 0.8, stack: 'dotnet', category: 'code-style' },
    { rule: 'Name database tables in the plural', confidence: 0.95, stack: 'sql' },
  ],
};

test.each(Object.entries(FILES))('tells the format of %s from its content, however it was saved', (path, expected) => {
  const clean = read('unnamed', fixture(path));
  expect(clean).toMatchObject(expected);
  const essentials = (entries) => entries.map(({ body: _body, record: _label, ...entry }) => entry);
  for (const [how, save] of SAVED_AS) {
    expect(essentials(read('unnamed', save(fixture(path)))), how).toEqual(essentials(clean));
  }
});

test('names the bad records of a JSON file and reads the rest', () => {
  const records = [
    { pattern: 'Use tabs', confidence: 1.3 },
    null,
    { confidence: 1 },
    { pattern: 'Use pnpm', confidence: '0.9' },
  ];
  expect(read('a.json', JSON.stringify({ naming: records }))).toMatchObject([
    { record: 'naming record 1 (Use tabs)', problem: 'confidence is 1.3, expected 0 to 1' },
    { record: 'naming record 2', problem: 'the record is null, expected keys with values' },
    { record: 'naming record 3', problem: 'pattern is missing, expected the text of the rule' },
    { rule: 'Use pnpm', confidence: 0.9 },
  ]);
});

test('reads JSON that was pasted with its code fence, a comment and a trailing comma', () => {
  const pasted = '```json\n[\n// ours\n{ "pattern": "Use tabs", "confidence": 0.9 },\n]\n```\n';
  expect(read('a.json', pasted)).toMatchObject([{ rule: 'Use tabs', confidence: 0.9 }]);
});

test('reads records in a row that are not YAML, past a divider and a bad record', () => {
  const record = (id, confidence, action) =>
    `---\nid: ${id}\ntrigger: when: "x" [y\nconfidence: ${confidence}\n---\n# T\n## Action\n${action}\n## Evidence\nSeen.\n\n---\n\nMore.\n`;
  const text =
    record('a', 0.8, 'Use tabs.') +
    record('b', 'high', 'Use uv.') +
    record('c', 0.9, '') +
    record('d', 0.9, 'Use pnpm.');
  expect(read('all.yaml', text)).toMatchObject([
    { rule: 'Use tabs.' },
    { record: 'record 2 (b, line 15)', problem: 'confidence is "high", expected 0 to 1' },
    { problem: 'holds no rule, expected its text under "## Action"' },
    { rule: 'Use pnpm.' },
  ]);
});

test('a record without its closing fence costs only that record', () => {
  const good = fixture('formats/ecc-instinct.md');
  expect(read('all.yaml', good.replace('shop\n---', 'shop') + good)).toMatchObject([
    { problem: expect.stringContaining('never closed') },
    { rule: 'Install with pnpm instead of npm.' },
  ]);
});

test.each([
  ['a.md', '---\ntype: feedback\ndescription: Tabs: always\n---\nUse tabs.', { rule: 'Use tabs.' }],
  ['a.md', '---\nmetadata: { type: feedback }\n---\nUse tabs.', { rule: 'Use tabs.' }],
  ['feedback_tabs.md', 'Use tabs.', { rule: 'Use tabs.' }],
  ['a.md', '---\nmetadata:\n  type: user\n---\nLikes Go.', { skipped: 'it is a user note, not feedback' }],
  ['debugging.md', 'The port is 8080.', { skipped: 'it is not marked as feedback' }],
])("takes only feedback from Claude Code's memory (%#)", (name, text, expected) => {
  expect(read(name, text, true)).toMatchObject([expected]);
});

test('takes each bullet of a plain list as a rule', () => {
  expect(read('MEMORY.md', '# Memory\n- Use tabs.\n\n## SQL\n- Name tables in\n  the plural.\n')).toMatchObject([
    { record: 'line 2', rule: 'Use tabs.' },
    { record: 'line 5', rule: 'SQL: Name tables in the plural.' },
  ]);
});

test.each([
  ['package.json', '{"name": "x", "files": ["lib"]}', 'holds no instincts'],
  ['a.json', '{"format": "instincts-export", "version": 2, "instincts": []}', 'upgrade Instincts'],
  ['a.json', '{"a": [', 'is not valid JSON'],
  ['deep.json', '['.repeat(100_000), 'is nested too deeply'],
  ['ci.yaml', 'on: push', 'holds no instincts'],
  ['a.png', '\x89PNG\0', 'is not a text file'],
  ['a.md', '---js\n(globalThis.ran = {})\n---\nUse tabs.', 'is never run'],
  ['a.md', 'word '.repeat(500), 'expected at most 2000'],
])('says why %s cannot be imported (%#)', (name, text, cause) => {
  expect(read(name, text)).toEqual([{ record: '', problem: expect.stringContaining(cause) }]);
  expect(globalThis.ran).toBeUndefined();
});

test('every entry of a damaged file is a sound rule, or says why it is not', () => {
  fc.assert(
    fc.property(damaged(Object.keys(FILES).map(fixture)), (text) => {
      for (const entry of read('unnamed', text)) {
        expect(entry.rule ?? entry.problem ?? entry.skipped).toMatch(/\p{L}/u);
        if (entry.rule) expect(entry.confidence >= 0 && entry.confidence <= 1).toBe(true);
      }
    }),
    { numRuns: 1500 },
  );
});
