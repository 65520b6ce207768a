// The agent is nudged, and saves the rule to an instruction file or its memory instead of running `add`.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { memoryFolderOf } from '../../lib/store/instruction-files.ts';
import { sandbox } from '../support/sandbox.ts';

const OLD = '# App\n\n- Never commit to main.\n';
const POINTING = "don't use that flag";
const FLAG = 'Never pass --no-verify to git commit.';

async function nudgedBy(prompt) {
  const box = sandbox({ files: { 'CLAUDE.md': OLD } });
  await box.start();
  expect((await box.say(prompt)).context).toContain('instincts add');
  let calls = 0;
  const write = async (path, content, { answer = 'yes', command = '' } = {}) => {
    const file_path = path.startsWith('memory/')
      ? join(memoryFolderOf(box.context()), path.slice(7))
      : join(box.cwd, path);
    const call = command || { tool: 'Write', input: { file_path, content } };
    const id = { tool_use_id: `write-${++calls}` };
    const { decision, reason } = await box.tool('PreToolUse', call, 's1', id);
    if (decision && answer === 'no') return { decision, reason };
    box.write(file_path, content);
    return { ...(await box.tool('PostToolUse', call, 's1', id)), decision, reason };
  };
  const rules = async () => (await box.json(['status'])).instincts.flatMap(({ active, rule }) => (active ? rule : []));
  return { box, write, rules };
}

test('a line that the words bear out is a rule without a question, and is not given again', async () => {
  const { box, write, rules } = await nudgedBy('ugh, why yarn again? we are on pnpm in this repo, not yarn');
  const written = await write('CLAUDE.md', `${OLD}- Use pnpm, not yarn.\n`);
  expect(written).toMatchObject({ decision: undefined, notice: expect.stringContaining('Use pnpm, not yarn') });
  expect(await rules()).toEqual(['Use pnpm, not yarn.']);
  expect((await box.start('s2')).context).not.toContain('pnpm');
  expect((await box.tool('PreToolUse', 'yarn add zod', 's2')).decision).toBe('deny');
});

test('a topic file and its index line bring one question and one rule', async () => {
  const { box, write, rules } = await nudgedBy(POINTING);
  const note = `---\nname: no-verify\nmetadata:\n  type: feedback\n---\n\n${FLAG}\n\n**Why:** Never skip the hooks.\n`;
  expect(await write('memory/no-verify.md', note)).toMatchObject({
    decision: 'ask',
    reason: expect.stringContaining(FLAG),
  });
  expect(
    (await write('memory/MEMORY.md', '- [Flags](no-verify.md) — never use --no-verify\n')).decision,
  ).toBeUndefined();
  expect(await rules()).toEqual([FLAG]);
  expect((await box.start('s2')).context).not.toContain('no-verify');
});

test('a no keeps nothing, and is not asked again', async () => {
  const { write, rules } = await nudgedBy(POINTING);
  const command = `echo '- ${FLAG}' >> CLAUDE.md`;
  expect((await write('CLAUDE.md', '', { answer: 'no', command })).decision).toBe('ask');
  expect((await write('AGENTS.md', `- ${FLAG}\n`)).decision).toBeUndefined();
  expect(await rules()).toEqual([]);
});

test.each([
  [POINTING, 'CLAUDE.md', 'The API lives in server/.'],
  [POINTING, 'docs/style.md', FLAG],
  [`${POINTING}. Also tidy the section on indentation`, 'CLAUDE.md', 'Always use tabs for indentation.'],
  ['ugh, why yarn again? we are on pnpm in this repo, not yarn', 'CLAUDE.md', 'Never edit generated files.'],
])('after %j, writing to %s the line %j makes no rule', async (prompt, path, line) => {
  const { write, rules } = await nudgedBy(prompt);
  expect((await write(path, `${OLD}- ${line}\n`)).decision).toBeUndefined();
  expect(await rules()).toEqual([]);
});

test('a write in a later turn is not followed up', async () => {
  const { box, write, rules } = await nudgedBy(POINTING);
  await box.say('now write the docs');
  expect((await write('CLAUDE.md', `${OLD}- ${FLAG}\n`)).decision).toBeUndefined();
  expect(await rules()).toEqual([]);
});
