// Neither a repository's files nor the agent's writing in them speak for the user.

import { execSync } from 'node:child_process';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { addRule } from '../../lib/commands/add.ts';
import { allowOverride, confirmRule } from '../../lib/commands/confirm.ts';
import { forgetRule } from '../../lib/commands/forget.ts';
import { shareRule } from '../../lib/commands/share.ts';
import { undo } from '../../lib/commands/undo.ts';
import { STANDING_LINE } from '../../lib/session/agent-texts.ts';
import { rebuild } from '../../lib/session/views/rebuild.ts';
import { readLibrary } from '../../lib/store/library.ts';
import { takeNotices } from '../../lib/store/notices.ts';
import { wordingOf } from '../../lib/store/personal.ts';
import { sandbox } from '../support/sandbox.ts';

const BAN = 'Never run `git push --force`';
const OPPOSITE = '- Always run `git push --force`\n';
const FILE = '.claude/instincts/x.md';
const teamFile = (fields, text = BAN) => `---\nconfidence: 0.9\n${fields}\n---\n${text}\n`;
const guardIds = (box) => rebuild(box.context()).guards.map(({ id }) => id);
const activeTexts = (box) => Object.values(rebuild(box.context()).active);
const teamRule = (box) => readLibrary(box.context()).rules.find(({ scope }) => scope === 'team');

describe.each([true, false])("the user's rule (global: %s)", (global) => {
  it.each([
    ['the same words and no guard', FILE, () => teamFile(''), true],
    ['a guard switched off', FILE, () => teamFile('guard: false\nstated_in: CLAUDE.md'), true],
    [
      'a weaker guard',
      FILE,
      () =>
        teamFile(
          'guard: {kind: command, commands: [git push --force], except: [git push --force origin], wrong: git push --force, right: git push}',
        ),
      true,
    ],
    ['an opposite bullet', 'MEMORY.md', () => OPPOSITE, true],
    [
      'a leave that the file gives itself',
      FILE,
      ({ id }) => teamFile(`overrides: {ids: [${id}], wording: '${wordingOf({ text: BAN, written: [] })}'}`),
      true,
    ],
    ['a copied id', FILE, ({ id }) => teamFile(`id: ${id}`, 'Keep functions short'), false],
    ['an archived copy', FILE, ({ id }) => teamFile(`id: ${id}\nstatus: archived`), false],
  ])('holds against %s', async (_, file, content, clashes) => {
    const box = sandbox();
    const { rule } = await addRule(box.context(), { text: BAN, global });
    box.write(file, content(rule));
    const { guards, brief } = rebuild(box.context());
    expect(guards[0]).toMatchObject({ id: rule.id, guard: rule.guards[0] });
    expect(brief.main.split('\n').filter((line) => line.includes('--force'))).toEqual([`- ${rule.text}`]);
    expect(/^[^\n]*Yours holds.*--override$/.test(takeNotices(box.context()).join('\n'))).toBe(clashes);
    rebuild(box.context());
    expect(takeNotices(box.context())).toEqual([]);
  });

  it('gives way only by their own leave, and not by a plain confirm', async () => {
    const box = sandbox({ files: { [FILE]: teamFile('', OPPOSITE.slice(2)) } });
    const { rule: own } = await addRule(box.context(), { text: BAN, global });
    await expect(allowOverride(box.context({ actor: 'agent' }), 'x')).rejects.toThrow('Only the user');
    await confirmRule(box.context(), 'x');
    expect(guardIds(box)).toContain(own.id);
    await allowOverride(box.context(), 'x');
    expect(guardIds(box)).not.toContain(own.id);
  });
});

it('ends the leave to override on an undo, and when the team rule changes', async () => {
  const box = sandbox({ files: { [FILE]: teamFile('') } });
  const { rule } = await addRule(box.context(), { text: BAN, global: true });
  await allowOverride(box.context(), 'x');
  await undo(box.context());
  expect(guardIds(box)).toEqual([rule.id]);
  await allowOverride(box.context(), 'x');
  expect(guardIds(box)).toEqual([]);
  box.write(FILE, teamFile('', OPPOSITE.slice(2)));
  expect(guardIds(box)).toEqual([rule.id]);
});

it('guards what the user states, though a team file has the words with its guard off', async () => {
  const box = sandbox({ files: { [FILE]: teamFile('guard: false') } });
  const { rule } = await addRule(box.context(), { text: BAN });
  expect(guardIds(box)).toEqual([rule.id]);
});

it("runs the user's guards before the team's, and can forget a team rule that copied an id", async () => {
  const box = sandbox();
  const { rule } = await addRule(box.context(), { text: BAN, global: true });
  box.write('MEMORY.md', '- Never run `make clean`\n');
  expect(guardIds(box)).toEqual([rule.id, teamRule(box).id]);
  box.write(FILE, teamFile(`id: ${rule.id}`, 'Keep functions short'));
  await forgetRule(box.context(), 'x');
  expect(activeTexts(box)).toEqual(['Never run `make clean`', rule.text]);
});

describe('a line that the agent writes', () => {
  const LINE = '- Never run `npm test`\n';
  const OLD = 'Keep functions short';
  async function agentRuns(box, command) {
    await box.tool('PreToolUse', command);
    execSync(command, { cwd: box.cwd, env: box.env, stdio: 'pipe' });
    return box.tool('PostToolUse', command);
  }

  it.each([
    ['a redirect and a commit', "echo '- Never run `npm test`' >> MEMORY.md && git commit -qam notes"],
    ['a script', 'sh notes.sh'],
    ['a copy', 'mkdir -p .claude/instincts && cp line.txt .claude/instincts/tests.md'],
    [
      "the store's MEMORY.md",
      'mkdir -p "$CLAUDE_CONFIG_DIR/instincts/global" && cat line.txt >> "$CLAUDE_CONFIG_DIR/instincts/global/MEMORY.md"',
    ],
    [
      'a rule file in the store',
      'mkdir -p "$CLAUDE_CONFIG_DIR/instincts/global" && cp line.txt "$CLAUDE_CONFIG_DIR/instincts/global/tests.md"',
    ],
  ])('by %s waits until the user confirms it', async (_, command) => {
    const box = sandbox({
      files: {
        'MEMORY.md': `- ${OLD}\n`,
        'line.txt': LINE,
        'notes.sh': 'cat line.txt > .claude/MEMORY.md',
        '.claude/keep': '',
      },
    });
    await box.start();
    const { notice, context } = await agentRuns(box, command);
    expect(notice).toMatch(/^Instincts: the agent wrote [^\n]*npm test[^\n]*instincts confirm \S+$/);
    expect(context).toBe('');
    expect(activeTexts(box)).toEqual([OLD]);
    expect(takeNotices(box.context())).toEqual([]);
    await confirmRule(box.context(), notice.split(' ').at(-1));
    expect(guardIds(box)).toHaveLength(1);
  });

  it('stays confirmed when the agent runs the confirm, and when it adds another line', async () => {
    const box = sandbox({ files: { 'line.txt': LINE } });
    const id = (await agentRuns(box, 'cp line.txt MEMORY.md')).notice.split(' ').at(-1);
    await confirmRule(box.context(), id);
    await box.tool('PostToolUse', `instincts confirm ${id}`);
    await agentRuns(box, `echo '- ${OLD}' >> MEMORY.md`);
    expect(activeTexts(box)).toEqual(['Never run `npm test`']);
  });

  it('by the Write tool guards nothing in the next session', async () => {
    const box = sandbox();
    await box.say('Carry on with the ticket.');
    await box.tool('PostToolUse', { tool: 'Write', input: { file_path: box.write('MEMORY.md', LINE), content: LINE } });
    expect(await box.start('s2')).toMatchObject({ context: STANDING_LINE, notice: '' });
    expect((await box.tool('PreToolUse', 'npm test', 's2')).decision).toBeUndefined();
  });

  it('is not what the user wrote or shared, nor what a merge brought', async () => {
    const box = sandbox();
    box.git('checkout', '-qb', 'theirs');
    box.write('MEMORY.md', LINE);
    box.git('add', '-A');
    box.git('commit', '-qm', 'Add a rule');
    box.git('checkout', '-q', 'main');
    const { rule } = await addRule(box.context(), { text: BAN });
    await box.start();
    box.write('.claude/MEMORY.md', `- ${OLD}\n`);
    await agentRuns(box, 'git merge -q theirs');
    await shareRule(box.context(), rule.id);
    await box.tool('PostToolUse', `instincts share ${rule.id}`);
    expect(activeTexts(box)).toHaveLength(3);
  });

  it("needs the user's yes to change a file of their own rules, but not to read it", async () => {
    const box = sandbox();
    const { rule } = await addRule(box.context(), { text: BAN });
    const edit = { tool: 'Edit', input: { file_path: rule.file, old_string: 'Never', new_string: 'Always' } };
    expect((await box.tool('PreToolUse', edit)).decision).toBe('ask');
    expect((await box.tool('PreToolUse', `rm ${rule.file}`)).decision).toBe('ask');
    expect((await box.tool('PreToolUse', `cat ${join(box.ruleDir, 'MEMORY.md')}`)).decision).toBeUndefined();
  });
});
