import { basename } from 'node:path';
import { expect, test } from 'vitest';
import { addRule } from '../../../lib/commands/add.ts';
import { contradictRule } from '../../../lib/commands/contradict.ts';
import { forgetRule } from '../../../lib/commands/forget.ts';
import { shareRule } from '../../../lib/commands/share.ts';
import { undo } from '../../../lib/commands/undo.ts';
import { readLibrary } from '../../../lib/store/library.ts';
import { sandbox } from '../../support/sandbox.ts';

const active = (box, context = box.context()) => readLibrary(context).rules.filter((rule) => rule.active);

async function share(box, text, options = {}) {
  const { rule } = await addRule(box.context(), { text, ...options });
  return shareRule(box.context(), rule.id);
}

function commit(box) {
  box.git('add', '-A');
  box.git('commit', '-qm', 'Share');
}

/** Another person: their own home and store, and a clone. */
function teammateOf(box) {
  const other = sandbox();
  other.git('fetch', '-q', box.cwd, 'main');
  other.git('reset', '-q', '--hard', 'FETCH_HEAD');
  return other;
}

test('two clones that each share rules, one of them the same, merge without conflict', async () => {
  const ours = sandbox();
  const theirs = teammateOf(ours);
  for (const [box, own] of [
    [ours, 'Never edit migrations/'],
    [theirs, 'Name tables in the plural'],
  ]) {
    await share(box, own);
    await share(box, 'Use pnpm, not npm');
    commit(box);
  }
  theirs.git('pull', '-q', '--no-rebase', '--no-edit', ours.cwd, 'main');
  const { context, notice } = await theirs.start();
  for (const rule of ['Never edit migrations/', 'Name tables in the plural', 'Use pnpm, not npm']) {
    expect(context.split(rule)).toHaveLength(2);
  }
  expect(notice).toContain('a team rule now applies: "Never edit migrations/"');
});

test('a team file holds no quotes, counters or machine paths, and using the rule leaves it clean', async () => {
  const box = sandbox();
  await addRule(box.context({ session: 'private-session' }), { text: `Never edit ${box.cwd}/vendor/` });
  const { path, id } = await box.json(['share', active(box)[0].id]);
  expect(box.read(path)).toContain('vendor/');
  expect(path + box.read(path)).not.toMatch(new RegExp(`${basename(box.home)}|private-session|evidence|score`, 'i'));
  commit(box);

  const other = teammateOf(box);
  const edit = { tool: 'Write', input: { file_path: `${other.cwd}/vendor/a.js`, content: 'x' } };
  expect((await other.tool('PreToolUse', edit)).decision).toBe('deny');
  expect(active(other, other.context({ now: new Date('2099-01-01') }))).toMatchObject([{ id, scope: 'team' }]);
  await forgetRule(other.context(), id);
  expect(active(other)).toEqual([]);
  expect(other.git('status', '--porcelain')).toBe('');
});

test("the sharer keeps the evidence, and follows the team's later edits", async () => {
  const box = sandbox();
  const { id, path } = await share(box, 'Use pnpm, not npm');
  expect(await shareRule(box.context(), id)).toMatchObject({ written: false, path });
  box.write(path, box.read(path).replace(/^Use pnpm, not npm$/m, 'Use bun, not npm'));
  expect(active(box)).toMatchObject([
    { id, scope: 'team', text: 'Use bun, not npm', instinct: { evidence: [{ kind: 'stated' }] } },
  ]);
});

test('undo takes the file out and gives the rule back', async () => {
  const box = sandbox();
  const { id } = await share(box, 'Use pnpm, not npm');
  await undo(box.context());
  expect(box.git('status', '--porcelain')).toBe('');
  expect(active(box)).toMatchObject([{ id, scope: 'project' }]);
  expect(await shareRule(box.context(), id)).toMatchObject({ written: true, active: true });
});

test('a global rule is copied, and goes on holding in other projects', async () => {
  const box = sandbox();
  await share(box, 'Use pnpm, not npm', { global: true });
  expect(active(box)).toMatchObject([{ scope: 'team' }, { scope: 'global' }]);
  expect(active(sandbox({ home: box.home, name: 'other' }))).toMatchObject([{ scope: 'global' }]);
});

test('refuses a rule that is not in force, or that opposes the team', async () => {
  const box = sandbox();
  const { rule } = await addRule(box.context(), { text: 'Name tables in the plural' });
  await contradictRule(box.context(), rule.id);
  await expect(shareRule(box.context(), rule.id)).rejects.toThrow(`instincts confirm ${rule.id}`);
  const { path } = await share(box, 'Use uv, not pip');
  await expect(share(box, 'Use pip, not uv')).rejects.toThrow(`Edit or remove ${path} first`);
});

test('says when git would ignore the file', async () => {
  expect(await share(sandbox({ files: { '.gitignore': '.claude/\n' } }), 'Use tabs')).toMatchObject({ ignored: true });
  expect(await share(sandbox(), 'Use tabs')).toMatchObject({ ignored: false });
});
