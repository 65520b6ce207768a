import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { acceptGuards } from '../../lib/guards/given.ts';
import { change } from '../../lib/store/change.ts';
import { armLines } from '../../lib/store/written/arm.ts';
import { writtenLinesOf } from '../../lib/store/written/lines.ts';
import { sandbox } from '../support/sandbox.ts';

const fileWith = (line) => `# Shop\n\n## Tooling\n- ${line}\n- Never force push\n`;

async function enforcing(files, given) {
  const box = sandbox({ files });
  const judged = writtenLinesOf(box.context()).map((line) => ({
    line,
    guards: given ? acceptGuards(given).guards : line.guards,
  }));
  await change(box.context(), {}, (draft) => armLines(draft, judged));
  await box.start();
  const decisionOn = async (command, session) => (await box.tool('PreToolUse', command, session)).decision;
  return { box, decisionOn };
}

describe('a typed rule that contradicts a written line', () => {
  it.each([
    ['Use pnpm', 'From now on, always use bun', 'bun install', 'pnpm install'],
    ['Never use npm or yarn', 'From now on, always use yarn', 'yarn add zod', 'npm install'],
    ['Use uv, not pip', 'From now on, use pip instead of uv', 'pip install rich', 'uv add rich'],
  ])('names "%s", and its guard lets the new choice through', async (line, prompt, wanted, unwanted) => {
    const { box, decisionOn } = await enforcing({ 'CLAUDE.md': fileWith(line) });
    expect(await decisionOn(wanted, 'before')).toBe('deny');
    const { notice, context } = await box.say(prompt);
    for (const told of [notice, context]) expect(told).toContain(`contradicts CLAUDE.md:4 ("${line}")`);
    expect(await decisionOn(wanted, 's2')).toBeUndefined();
    expect(await decisionOn(unwanted, 's3')).toBe('deny');
    expect(await decisionOn('git push --force', 's4')).toBe('deny');
  });

  it.each([
    ['Dependencies come from the lockfile tool alone', 'pip', 'Use pip instead of uv', 'pip install rich', undefined],
    ['The app is already running', '<dev-server>', 'Use vite instead of webpack', 'vite', 'deny'],
  ])('reads "%s" by the guard that the agent wrote', async (line, command, rule, call, decision) => {
    const guard = { on: 'run', forbid: { command }, wrong: call, right: 'ls' };
    const { box, decisionOn } = await enforcing({ 'CLAUDE.md': `- Remember: ${line}, always\n` }, guard);
    expect(await decisionOn(call, 's1')).toBe('deny');
    await box.cli(['add', rule]);
    expect(await decisionOn(call, 's2')).toBe(decision);
  });

  it('is said to win in later sessions, until the line goes', async () => {
    const box = sandbox({ files: { 'CLAUDE.md': fileWith('Use tabs for indentation') } });
    expect((await box.cli(['add', 'Use spaces for indentation'])).stdout).toContain('contradicts CLAUDE.md:4');
    expect((await box.start('s2')).context).toContain('wins over CLAUDE.md:4');
    box.write(join(box.cwd, 'CLAUDE.md'), fileWith('Keep functions short'));
    expect((await box.start('s3')).context).not.toContain('wins over');
  });

  it('gives the line its guard back when it is undone', async () => {
    const { box, decisionOn } = await enforcing({ 'CLAUDE.md': fileWith('Use pnpm') });
    const { id } = await box.json(['add', 'Use bun']);
    await box.cli(['undo', id]);
    expect(await decisionOn('bun install', 's2')).toBe('deny');
  });

  it('loses to the line once the user says that again', async () => {
    const { box, decisionOn } = await enforcing({ 'CLAUDE.md': '- Never use npm or yarn\n' });
    await box.say('From now on, always use yarn');
    await box.say('Never use npm or yarn');
    expect((await box.start('s2')).context).not.toContain('wins over');
    expect(await decisionOn('yarn add zod', 's2')).toBe('deny');
  });

  it('leaves the line of a nested file alone', async () => {
    const { box } = await enforcing({ 'mobile/CLAUDE.md': fileWith('Use yarn') });
    expect((await box.cli(['add', 'Use bun'])).stdout).not.toMatch(/contradicts|replaces/);
  });
});
