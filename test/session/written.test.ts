// Guards follow the lines of instruction files.
import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { memoryFolderOf } from '../../lib/store/instruction-files.ts';
import { writtenLinesOf } from '../../lib/store/written/lines.ts';
import { sandbox } from '../support/sandbox.ts';

const PNPM = '# Shop\n\n- Use pnpm, not npm\n';
const BOTH = `${PNPM}- Never run \`git stash\`\n`;
const denies = async (box, call) => (await box.tool('PreToolUse', call, `s${Math.random()}`)).decision === 'deny';
const write = (box, path, content) => ({ tool: 'Write', input: { file_path: join(box.cwd, path), content } });

async function enforcing(files = { 'CLAUDE.md': BOTH }) {
  const box = sandbox({ files });
  await box.cli(['import', 'CLAUDE.md', '--yes']);
  expect((await box.start()).notice).toBe('');
  return box;
}

async function byAgent(box, call, act) {
  await box.tool('PreToolUse', call);
  act();
  return (await box.tool('PostToolUse', call, 's1', { duration_ms: 1 })).notice;
}

test('the first session says once that written rules can be enforced', async () => {
  const box = sandbox({ files: { 'CLAUDE.md': BOTH } });
  expect((await box.start()).notice).toMatch(/^Instincts: at least 2 rules in CLAUDE.md can be enforced[^\n]*$/);
  expect((await box.start('s2')).notice).toBe('');
  expect((await sandbox({ files: { 'CLAUDE.md': 'Be kind.' } }).start()).notice).toBe('');
});

test('a deleted line retires its guard with one notice, and brings it back when it returns', async () => {
  const box = await enforcing();
  box.write('CLAUDE.md', PNPM);
  expect((await box.start('s2')).notice).toMatch(/^Instincts: CLAUDE.md no longer says "Never run `git stash`[^\n]*$/);
  expect(await denies(box, 'git stash')).toBe(false);
  expect((await box.start('s3')).notice).toBe('');
  box.write('CLAUDE.md', BOTH);
  expect((await box.say('Go on')).notice).toContain('its guard is back');
  expect(await denies(box, 'git stash')).toBe(true);
  expect((await box.start('s4')).context).not.toContain('stash');
});

test('a line may move, within its file or to another, without a word', async () => {
  const box = await enforcing();
  box.write('CLAUDE.md', '\ufeff# Shop\r\n\r\n@docs/git.md\r\n\r\n* **Use pnpm, not npm**\r\n');
  box.write('docs/git.md', '- Never run `git stash`\n');
  expect((await box.start('s2')).notice).toBe('');
  expect([await denies(box, 'git stash'), await denies(box, 'npm i')]).toEqual([true, true]);
  box.write('CLAUDE.md', PNPM);
  expect(await denies(box, 'git stash')).toBe(false);
});

test('an edited line is compiled again, or goes back to the agent', async () => {
  const box = await enforcing();
  box.write('CLAUDE.md', BOTH.replace('pnpm, not npm', 'npm, not pnpm'));
  expect((await box.say('Go on')).notice).toMatch(/^Instincts: CLAUDE.md:3 now says "Use npm[^\n]*$/);
  expect([await denies(box, 'npm i'), await denies(box, 'pnpm i')]).toEqual([false, true]);
  box.write('CLAUDE.md', box.read('CLAUDE.md').replace('stash`', 'stash` when the work looks risky'));
  expect((await box.say('Go on')).notice).toMatch(/^[^\n]*is retired. For a new one, type \/enforce$/);
  expect(await denies(box, 'git stash')).toBe(false);
});

test('a new line is offered once, and is not armed', async () => {
  const box = await enforcing({ 'CLAUDE.md': PNPM });
  box.write('CLAUDE.md', BOTH);
  expect((await box.start('s2')).notice).toContain('new in CLAUDE.md, and not enforced: "Never run `git stash`');
  expect((await box.start('s3')).notice).toBe('');
  expect(await denies(box, 'git stash')).toBe(false);
});

test.each([
  ['takes it out', (box) => write(box, 'CLAUDE.md', PNPM), (box) => box.write('CLAUDE.md', PNPM)],
  ['weakens it', () => 'python3 fix.py', (box) => box.write('CLAUDE.md', BOTH.replace('stash', 'stash drop'))],
  ['deletes the file', () => 'rm CLAUDE.md', (box) => rmSync(join(box.cwd, 'CLAUDE.md'))],
])('the guard stays until the user agrees if the agent %s', async (_, call, act) => {
  const box = await enforcing();
  const [, id] = /stash`\.?" \((\S+)\) in CLAUDE.md. The guard stays/.exec(
    await byAgent(box, call(box), () => act(box)),
  );
  expect((await box.start('s2')).context).toContain('git stash');
  expect(await denies(box, 'git stash')).toBe(true);
  await box.cli(['forget', id]);
  expect(await denies(box, 'git stash')).toBe(false);
});

test("the agent's checkout of a branch without the line is not its edit", async () => {
  const box = await enforcing();
  box.git('checkout', '-qb', 'other');
  box.write('CLAUDE.md', PNPM);
  box.git('commit', '-qam', 'Allow stashes');
  box.git('checkout', '-q', 'main');
  expect(await byAgent(box, 'git checkout other', () => box.git('checkout', '-q', 'other'))).toContain('is retired');
});

test('a line that the agent wrote is armed only by its number', async () => {
  const box = await enforcing({ 'CLAUDE.md': PNPM });
  expect(await byAgent(box, write(box, 'CLAUDE.md', BOTH), () => box.write('CLAUDE.md', BOTH))).toBe('');
  expect((await box.start('s2')).notice).toContain('the agent added to CLAUDE.md');
  await box.cli(['import', 'CLAUDE.md', '--yes']);
  expect(await denies(box, 'git stash')).toBe(false);
  await box.cli(['import', 'CLAUDE.md', '--accept', '2']);
  expect(await denies(box, 'git stash')).toBe(true);
});

test("a nested file that the agent creates is not the user's word either", async () => {
  const box = await enforcing({ 'CLAUDE.md': PNPM });
  await byAgent(box, write(box, 'api/CLAUDE.md', BOTH), () => box.write('api/CLAUDE.md', BOTH));
  expect(writtenLinesOf(box.context()).map(({ byAgent }) => byAgent)).toEqual([undefined, true, true]);
});

test('a rule that the user confirms outlives its line', async () => {
  const box = await enforcing();
  box.write('CLAUDE.md', PNPM);
  await box.cli(['confirm', /confirm (\S+)/.exec((await box.say('Go on')).notice)[1]]);
  expect((await box.start('s2')).context).toContain('git stash');
  expect(await denies(box, 'git stash')).toBe(true);
});

test('the guards of a nested file hold only in its folder', async () => {
  const box = await enforcing({
    'CLAUDE.md': PNPM,
    'api/CLAUDE.md': '- Never run `git stash`\n- Never use console.log\n- Never edit `schema.sql`\n',
    'vendor/x/CLAUDE.md': '- Never run `make`\n',
  });
  const calls = (folder) => [
    `cd ${folder} && git stash`,
    write(box, `${folder}/a.ts`, 'console.log(1)'),
    write(box, `${folder}/schema.sql`, 'select 1'),
  ];
  for (const call of calls('api')) expect(await denies(box, call)).toBe(true);
  for (const call of [...calls('web'), 'cd vendor/x && make']) expect(await denies(box, call)).toBe(false);
});

test('lists the lines of every file that the host loads', () => {
  const rule = '- Never run `git stash`\n';
  const box = sandbox({
    files: {
      'CLAUDE.md': rule,
      'AGENTS.md': rule,
      '.gitignore': 'tmp/\n',
      'tmp/CLAUDE.md': rule,
      '.claude/rules/web/ts.md': `---\npaths:\n  - **/*.{ts,tsx}\n  - "web/**"\n---\n${rule}`,
    },
  });
  box.write(join(box.configDir, 'CLAUDE.md'), rule);
  for (const type of ['feedback', 'project'])
    box.write(join(memoryFolderOf(box.context()), `${type}.md`), `---\ntype: ${type}\n---\n${rule}`);
  expect(writtenLinesOf(box.context())).toMatchObject([
    { file: '~/.claude/CLAUDE.md', scope: 'global' },
    { file: 'CLAUDE.md', within: undefined },
    { file: '.claude/rules/web/ts.md', within: ['**/*.{ts,tsx}', 'web/**'] },
    { file: expect.stringContaining('feedback.md'), byAgent: true },
  ]);
});

test('a rule that format 1 imported is tied to its line', async () => {
  const box = sandbox({ files: { 'CLAUDE.md': BOTH } });
  await box.cli(['import', 'CLAUDE.md', '--yes']);
  for (const file of readdirSync(box.ruleDir).flatMap((name) =>
    /^[a-z].*md$/.test(name) ? join(box.ruleDir, name) : [],
  ))
    box.write(file, box.read(file).replace(/^from_line:.*\n(?: .*\n)*/m, ''));
  expect((await box.start()).notice).toBe('');
  expect(box.read(join(box.ruleDir, 'never-run-git-stash.md'))).toContain('from_line');
  box.write('CLAUDE.md', PNPM);
  expect([await denies(box, 'git stash'), await denies(box, 'npm i')]).toEqual([false, true]);
});
