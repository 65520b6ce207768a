import { join } from 'node:path';
import { expect, test } from 'vitest';
import { addRule } from '../../../lib/commands/add.ts';
import { forgetRule } from '../../../lib/commands/forget.ts';
import { armOffers, proposeGuards, withReplays } from '../../../lib/commands/import/enforce.ts';
import { readLibrary } from '../../../lib/store/library.ts';
import { sandbox } from '../../support/sandbox.ts';
import { transcript } from '../../support/transcript.ts';

const INSTRUCTIONS = '# Shop\n\n- Use pnpm, not npm\n- Keep functions short\n- Never run `git stash`\n';
const propose = (box, path = 'CLAUDE.md') => proposeGuards(box.context(), path);
const states = (box) => propose(box).proposals.map(({ state }) => state);

test('arms only what the user accepts, and does not inject the text a second time', async () => {
  const box = sandbox({ files: { 'CLAUDE.md': INSTRUCTIONS } });
  const proposed = await box.cli(['import', 'CLAUDE.md']);
  expect(proposed.stdout).toContain(
    ' 2. CLAUDE.md:5  Never run `git stash`\n    Guard: stops `git stash`\n    Replay: ',
  );
  expect(readLibrary(box.context()).rules).toEqual([]);

  expect((await box.json(['import', 'CLAUDE.md', '--accept', '2'])).proposals).toMatchObject([
    { state: 'proposed' },
    { state: 'armed' },
  ]);
  expect((await box.start()).context).not.toContain('git stash');
  expect((await box.tool('PreToolUse', 'git stash')).decision).toBe('deny');
  expect((await box.tool('PreToolUse', 'npm install')).decision).toBeUndefined();
  expect((await box.json(['import', 'CLAUDE.md', '--yes'])).proposals).toMatchObject([
    { state: 'armed' },
    { state: 'enforced' },
  ]);
  expect(box.git('status', '--porcelain')).toBe('');
});

test('shows what each guard would have stopped', async () => {
  const box = sandbox({ files: { 'CLAUDE.md': INSTRUCTIONS } });
  transcript({ cwd: box.cwd }).user('Fix the build').run('npm install').run('pnpm test').save(box.configDir);
  const { proposals } = await withReplays(box.context(), propose(box));
  expect(proposals.map(({ replay }) => replay)).toMatchObject([
    { stopped: 1, examples: [{ call: 'npm install' }] },
    { stopped: 0 },
  ]);
});

test("leaves out a line that opposes the user's rule, and one that they retired", async () => {
  const box = sandbox({ files: { 'CLAUDE.md': INSTRUCTIONS } });
  await addRule(box.context(), { text: 'Use npm, not pnpm' });
  const { proposals } = await armOffers(box.context(), propose(box), [1, 2]);
  await forgetRule(box.context(), proposals[1].existing.id);
  expect(states(box)).toEqual(['conflict', 'retired']);
  await expect(armOffers(box.context(), propose(box), [3])).rejects.toThrow('CLAUDE.md has no proposal 3');
});

test('says which guard has outlived its line', async () => {
  const box = sandbox({ files: { 'CLAUDE.md': INSTRUCTIONS } });
  await armOffers(box.context(), propose(box), [1, 2]);
  box.write('CLAUDE.md', '- Use pnpm, not npm');
  expect(propose(box).outdated).toMatchObject([{ rule: 'Never run `git stash`' }]);
});

test('follows @ imports, in a circle too', () => {
  const box = sandbox({
    files: { 'CLAUDE.md': '@AGENTS.md\n@missing.md', 'AGENTS.md': `${INSTRUCTIONS}\n@CLAUDE.md` },
  });
  expect(propose(box).proposals).toMatchObject([
    { file: 'AGENTS.md', line: 3 },
    { file: 'AGENTS.md', line: 5 },
  ]);
});

test.each([
  [{ 'AGENTS.md': INSTRUCTIONS }, 'AGENTS.md'],
  [{ 'AGENTS.md': INSTRUCTIONS, 'CLAUDE.md': 'Be kind.' }, undefined],
])('relies on AGENTS.md for the text only when Claude Code reads it (%#)', async (files, statedIn) => {
  const box = sandbox({ files });
  await armOffers(box.context(), propose(box, 'AGENTS.md'), [1]);
  expect(readLibrary(box.context()).rules[0].instinct.stated_in).toBe(statedIn);
});

test("the user's own CLAUDE.md gives global guards", async () => {
  const box = sandbox();
  await armOffers(box.context(), propose(box, box.write(join(box.configDir, 'CLAUDE.md'), INSTRUCTIONS)), [1]);
  expect(readLibrary(box.context()).rules).toMatchObject([
    { scope: 'global', instinct: { stated_in: '~/.claude/CLAUDE.md' } },
  ]);
});
