import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { addRule } from '../../../lib/commands/add.ts';
import { exportRules } from '../../../lib/commands/export.ts';
import { forgetRule } from '../../../lib/commands/forget.ts';
import { importRules } from '../../../lib/commands/import/import.ts';
import { undo } from '../../../lib/commands/undo.ts';
import { memoryFolderOf } from '../../../lib/store/instruction-files.ts';
import { readLibrary } from '../../../lib/store/library.ts';
import { fixture } from '../../formats/samples.ts';
import { filesIn, sandbox } from '../../support/sandbox.ts';

const live = (box) => readLibrary(box.context()).rules.filter(({ status }) => status !== 'archived');
const confidences = (box) => Object.fromEntries(live(box).map(({ text, confidence }) => [text, confidence]));
const dropRule = (box, name, fields, text) =>
  box.write(join(box.ruleDir, `${name}.md`), `---\n${fields}\n---\n${text}\n`);

function take(box, records, options = {}) {
  const list = Object.entries(records).map(([pattern, confidence]) => ({ pattern, confidence }));
  box.write('theirs.json', JSON.stringify(list));
  return importRules(box.context(), { path: 'theirs.json', ...options });
}

describe('import', () => {
  test('adds a rule at 0.2 less, and never above 0.7', async () => {
    const box = sandbox();
    await take(box, { 'Name tables in the plural': 1, 'Seal handler classes': 0.9, 'Write table-driven tests': 0.8 });
    expect(confidences(box)).toEqual({
      'Name tables in the plural': 0.7,
      'Seal handler classes': 0.7,
      'Write table-driven tests': 0.6,
    });
    expect(live(box).map(({ instinct, active }) => [instinct.source, active])).toEqual([
      ['imported', true],
      ['imported', true],
      ['imported', false],
    ]);
  });

  test('keeps the higher confidence of a rule that matches, and marks it reinforced', async () => {
    const box = sandbox();
    await addRule(box.context(), { text: 'Use pnpm, not npm' });
    await take(box, { 'Seal handler classes': 0.6 });
    const { merged } = await take(box, { 'Always use pnpm instead of npm': 1, 'Seal handler classes': 0.85 });
    expect(merged.map(({ state }) => state)).toEqual(['reinforced', 'reinforced']);
    expect(confidences(box)).toEqual({ 'Use pnpm, not npm': 0.75, 'Seal handler classes': 0.65 });
  });

  test('shows both sides of a conflict and changes neither', async () => {
    const box = sandbox();
    await addRule(box.context(), { text: 'Use uv, not pip' });
    const { conflicts } = await take(box, { 'Use pip, not uv': 1 });
    expect(conflicts).toMatchObject([{ rule: 'Use pip, not uv', existing: { rule: 'Use uv, not pip' } }]);
    expect(confidences(box)).toEqual({ 'Use uv, not pip': 0.75 });
  });

  test('changes no rule file the second time, nor in a dry run', async () => {
    const box = sandbox();
    const records = {
      'Use uv, not pip': 0.9,
      'Always use uv instead of pip': 0.8,
      'Use pip, not uv': 0.9,
      'Seal classes': 0.3,
    };
    expect((await take(box, records, { dryRun: true })).imported).toHaveLength(2);
    expect(readLibrary(box.context()).rules).toEqual([]);
    await take(box, records);
    const before = filesIn(box.ruleDir);
    expect(await take(box, records)).toMatchObject({
      imported: [],
      merged: [],
      unchanged: { length: 3 },
      conflicts: { length: 1 },
    });
    expect(filesIn(box.ruleDir)).toEqual(before);
  });

  test('is undone as a whole, and does not bring back what the user forgot', async () => {
    const box = sandbox();
    const { rule } = await addRule(box.context(), { text: 'Use uv, not pip' });
    await forgetRule(box.context(), rule.id);
    const report = await take(box, { 'Use uv, not pip': 1, 'Seal handler classes': 1, 'Name tables in the plural': 1 });
    expect(report.skipped).toMatchObject([{ reason: expect.stringContaining(`confirm ${rule.id}`) }]);
    await undo(box.context());
    expect(live(box)).toEqual([]);
  });

  test('names a bad record and takes the rest, and fails only when nothing could be read', async () => {
    const box = sandbox({
      files: {
        'a.json': '[{"pattern":"Seal classes","confidence":7},{"pattern":"Use tabs","confidence":0.9}]',
        'b.json': '{',
      },
    });
    const partial = await box.cli(['import', 'a.json']);
    expect(partial.code).toBe(0);
    expect(partial.stdout).toContain('a.json, record 1 (Seal classes): confidence is 7, expected 0 to 1');
    expect(confidences(box)).toEqual({ 'Use tabs': 0.7 });
    expect(await box.cli(['import', 'b.json'])).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('b.json: is not valid JSON'),
    });
  });

  test("with no path, finds every tool's rules for this project and none of another's", async () => {
    const box = sandbox({ files: { '.claude/instincts.json': fixture('rules/instincts.json') } });
    const ecc = join(box.home, '.local/share/ecc-homunculus');
    const record = (action) => `---\ntrigger: always\nconfidence: 0.9\n---\n## Action\n${action}\n`;
    box.write('.claude/homunculus/instincts/personal/a.md', fixture('formats/homunculus-instinct.md'));
    box.write(join(memoryFolderOf(box.context()), 'pnpm.md'), fixture('formats/auto-memory-feedback.md'));
    box.write(join(memoryFolderOf(box.context()), 'MEMORY.md'), '- [pnpm](pnpm.md) — install');
    box.write(join(box.configDir, 'homunculus/instincts/inherited/a.yaml'), record('Validate input at the boundary.'));
    box.write(
      join(ecc, 'projects.json'),
      JSON.stringify({ aa: { root: box.cwd }, bb: { root: '/elsewhere', remote: '' } }),
    );
    box.write(join(ecc, 'projects/aa/instincts/personal/a.md'), record('Log in JSON.'));
    box.write(join(ecc, 'projects/bb/instincts/personal/a.md'), record('Deploy on Fridays.'));
    mkdirSync(join(box.cwd, 'src'));
    expect(await importRules(box.context({ cwd: join(box.cwd, 'src') }))).toMatchObject({
      problems: [],
      skipped: [],
    });
    expect(confidences(box)).toEqual({
      'Mark handler classes as sealed': 0.6,
      'Name database tables in the plural': 0.7,
      'Group similar cases in one table-driven test.': 0.4,
      'Install with pnpm, not npm.': 0.55,
      'Validate input at the boundary.': 0.7,
      'Log in JSON.': 0.7,
    });
  });

  test('a hookify rule goes on stopping its command, even a year later and beside a weaker twin', async () => {
    const box = sandbox({ files: { '.claude/hookify.no-npm.local.md': fixture('formats/hookify.no-npm.local.md') } });
    await take(box, { 'Install with pnpm here.': 0.6 });
    await importRules(box.context());
    const later = readLibrary(box.context({ now: new Date(Date.now() + 365 * 86_400_000) }));
    expect(later.rules).toMatchObject([{ active: true, confidence: 0.7 }]);
    expect((await box.tool('PreToolUse', 'cd web && npm install')).decision).toBe('deny');
    expect((await box.tool('PreToolUse', 'git commit -m "drop npm install"')).decision).toBeUndefined();
  });

  test('masks a secret in what it stores and prints', async () => {
    const box = sandbox();
    const token = `ghp_${'a1B2'.repeat(9)}`;
    const report = await take(box, { [`Call the API with ${token}`]: 0.9 });
    expect(report.imported).toHaveLength(1);
    expect(JSON.stringify([report, filesIn(box.store)])).not.toContain(token.slice(0, 20));
  });
});

describe('export', () => {
  test('writes the rules above 0.7 without quotes or machine paths, for another project to import', async () => {
    const box = sandbox();
    const evidence = 'evidence:\n  - summary: my very words\n    at: src/secret-plan.ts:3';
    await addRule(box.context(), { text: 'Use pnpm, not npm' });
    await addRule(box.context(), { text: 'Answer in French', global: true });
    dropRule(box, 'strong', `confidence: 0.95\nstack: sql\n${evidence}`, `Keep queries in ${box.cwd}/db`);
    dropRule(box, 'borderline', 'confidence: 0.7', 'Seal handler classes');
    const report = await box.json(['export']);
    expect(report.skipped.map(({ rule }) => rule)).toEqual(['Seal handler classes', 'Answer in French']);
    const text = box.read('.claude/instincts-export.json');
    expect(JSON.parse(text).instincts).toMatchObject([
      { pattern: 'Keep queries in db', stack: 'sql', confidence: 0.95 },
      { pattern: 'Use pnpm, not npm', confidence: 0.75, guard: { commands: ['npm'] } },
    ]);
    for (const personal of [box.home, 'my very words', 'secret-plan']) expect(text).not.toContain(personal);

    const other = sandbox();
    await importRules(other.context(), { path: join(box.cwd, report.file) });
    expect(confidences(other)).toEqual({ 'Keep queries in db': 0.7, 'Use pnpm, not npm': 0.55 });
  });

  test('moves global rules only on request', async () => {
    const [box, other] = [sandbox(), sandbox()];
    await addRule(box.context(), { text: 'Answer in French', global: true });
    await addRule(box.context(), { text: 'Use pnpm, not npm' });
    exportRules(box.context(), { file: 'mine.json', global: true });
    await importRules(other.context(), { path: join(box.cwd, 'mine.json'), global: true });
    expect(live(other)).toMatchObject([{ text: 'Answer in French', scope: 'global' }]);
  });

  test('replaces an earlier export, but no other file', () => {
    const box = sandbox({ files: { 'package.json': '{}' } });
    for (const file of ['out.json', 'out.json']) exportRules(box.context(), { file });
    expect(() => exportRules(box.context(), { file: 'package.json' })).toThrow('exists and is not an export');
    expect(box.read('package.json')).toBe('{}');
  });
});
