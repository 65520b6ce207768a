import { join } from 'node:path';
import { expect, test } from 'vitest';
import { discover, listDiscoveries } from '../../lib/commands/discover.ts';
import { sandbox } from '../support/sandbox.ts';

const LOG = '.claude/learning-log.md';
const FILES = { 'src/cart.ts': '', 'src/tax.ts': '' };
const FINDING = {
  title: 'Totals are cached',
  category: 'gotcha',
  description: 'Edits keep the old total.',
  files: ['src/cart.ts:12'],
};

test('an entry comes back when the agent opens its file: once a session, and once for a subagent', async () => {
  const box = sandbox({ files: FILES });
  const flags = [
    '--category',
    'bug',
    '--description',
    FINDING.description,
    '--file',
    'cart.ts:12',
    '--resolution',
    'Call reset()',
  ];
  expect((await box.cli(['discover', FINDING.title, ...flags], { cwd: join(box.cwd, 'src') })).code).toBe(0);
  expect(box.read(LOG)).toMatch(
    /^## \d{4}-\d\d-\d\d \| Bug Root Cause \| Totals are cached\n.*\n\*\*Files:\*\* `src\/cart.ts:12`$/m,
  );

  const open = async (file, session, fields = {}) => {
    const call = { tool: 'Read', input: { file_path: join(box.cwd, file) } };
    return (await box.tool('PostToolUse', call, session, fields)).context;
  };
  expect(await open('src/tax.ts', 's1')).toBe('');
  expect(await open('src/cart.ts', 's1')).toContain('Edits keep the old total. Resolution: Call reset()');
  expect(await open('src/cart.ts', 's1')).toBe('');
  expect(await open('src/cart.ts', 's1', { agent_id: 'a1' })).toContain(FINDING.title);
  expect(await open('src/cart.ts', 's2')).toContain(FINDING.title);
});

test('adds to a log in its own line endings, and only once', async () => {
  const before = '\ufeff# Notes\r\n\r\n## 2026-01-02 | Gotcha | Rounding\r\nHalf to even.\r\n**Files:** `src/tax.ts`';
  const box = sandbox({ files: { ...FILES, [LOG]: before } });
  expect((await discover(box.context(), FINDING)).added).toBe(true);
  expect((await discover(box.context(), FINDING)).added).toBe(false);
  expect(box.read(LOG).startsWith(`${before}\r\n\r\n## `)).toBe(true);
  expect(box.read(LOG)).not.toMatch(/[^\r]\n/);
  expect(listDiscoveries(box.context()).map(({ title }) => title)).toEqual([FINDING.title, 'Rounding']);
  expect(listDiscoveries(box.context(), ['src/tax.ts'])).toMatchObject([{ title: 'Rounding' }]);
});

test('keeps secrets and machine paths out of the log', async () => {
  const box = sandbox({ files: FILES });
  const description = `${box.cwd}/src/tax.ts needs PASSWORD=hunter2hunter2`;
  await discover(box.context(), { ...FINDING, description, files: [join(box.cwd, 'src/tax.ts')] });
  expect(box.read(LOG)).toContain('\nsrc/tax.ts needs PASSWORD=[redacted]\n**Files:** `src/tax.ts`\n');
});

test.each([
  [{ category: 'misc' }, 'expected one of: Bug Root Cause, Architecture Decision'],
  [{ files: ['src/carts.ts'] }, 'src/carts.ts: no such file or folder inside this project'],
  [{ files: ['..'] }, 'no such file or folder inside this project'],
  [{ description: ' ' }, 'The description is empty'],
])('refuses %j', async (fields, message) => {
  const box = sandbox({ files: FILES });
  await expect(discover(box.context(), { ...FINDING, ...fields })).rejects.toThrow(message);
  expect(box.git('status', '--porcelain')).toBe('');
});
