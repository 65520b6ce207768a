import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { searchHistory } from '../../../lib/commands/backfill/backfill.ts';
import { undo } from '../../../lib/commands/undo.ts';
import { readLibrary } from '../../../lib/store/library.ts';
import { filesIn, sandbox } from '../../support/sandbox.ts';
import { transcript } from '../../support/transcript.ts';

const PNPM = 'From now on, always use pnpm instead of npm';
const NPM = 'From now on, always use npm instead of pnpm';

const said = (box, text, at = '2026-03-01', more = {}) => transcript({ cwd: box.cwd, at, ...more }).user(text);
const search = (box, options) => searchHistory(box.context(), options).report;
function acceptAll(box) {
  const { report, accept } = searchHistory(box.context());
  return accept(report.found.map(({ number }) => number));
}
const active = (box) => readLibrary(box.context()).rules.filter((rule) => rule.active);
const standing = (box) => active(box).map(({ text, confidence }) => [text, confidence]);
function writeHistory(box, ...entries) {
  const lines = entries.map(({ at, ...entry }) =>
    JSON.stringify({ project: box.cwd, timestamp: Date.parse(at), ...entry }),
  );
  writeFileSync(join(box.configDir, 'history.jsonl'), `${lines.join('\n')}\n`);
}

describe('instincts backfill', () => {
  it('shows each rule with its quote and replay, and saves only what is accepted', async () => {
    const box = sandbox();
    const first = said(box, 'Open a PR').run('gh pr create').run('bun verify').run('gh pr create');
    first.user('Always run `bun verify` before creating a PR.').save(box.configDir);
    said(box, PNPM, '2026-03-02').save(box.configDir);

    const shown = await box.cli(['backfill']);
    expect(shown.stdout).toContain('2026-03-01  "Always run `bun verify` before creating a PR"');
    expect(shown.stdout).toContain('Replay: would have stopped 1 of your last 2 PRs');
    expect(shown.stdout).toContain('Nothing was changed.');
    expect(await box.json(['backfill', '--dry-run', '--yes'])).toMatchObject({ accepted: [], sessions: 2 });
    expect(await box.cli(['backfill', '--accept', '1,3'])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('no finding 3'),
    });
    expect(existsSync(box.store)).toBe(false);

    await box.cli(['backfill', '--accept', '2']);
    expect((await box.start()).context).toContain('pnpm');
    expect((await box.tool('PreToolUse', 'npm install')).decision).toBe('deny');
    expect((await box.json(['backfill', '--yes'])).instincts).toMatchObject([
      { rule: expect.stringContaining('bun verify') },
    ]);
  });

  it('finds what was typed mid-turn and while refusing, and nothing that the user did not type', () => {
    const box = sandbox();
    const rule = 'From now on, always deploy on Fridays';
    said(box, 'start')
      .add({ type: 'attachment', attachment: { type: 'queued_command', prompt: 'Never commit to main.' } })
      .refuse('npm i', PNPM)
      .run('cat notes', { error: `Exit code 1\n${rule}` })
      .agent(rule)
      .user(rule, { isMeta: true })
      .user(rule, { isSidechain: true })
      .user(rule, { isCompactSummary: true })
      .user(rule, { planContent: rule })
      .user(`<task-notification>${rule}</task-notification>`)
      .save(box.configDir);
    expect(search(box).found.map(({ rule }) => rule)).toEqual([
      'Never commit to main.',
      'Always use pnpm instead of npm.',
    ]);
  });

  it('files each rule under its own project, though two have one name or a folder is gone', async () => {
    const box = sandbox();
    const twin = sandbox({ home: box.home, name: 'elsewhere/app' });
    said(box, PNPM, '2026-03-01', { cwd: join(box.cwd, '.claude/worktrees/gone') }).save(box.configDir);
    said(twin, NPM).save(box.configDir);
    said(box, 'Never commit to main.', '2026-03-01', { cwd: 'D:\\shop' }).save(box.configDir);
    expect(search(box, { projectOnly: true }).found).toHaveLength(1);
    expect(
      search(box)
        .found.map(({ exists }) => exists)
        .sort(),
    ).toEqual([false, true, true]);
    await acceptAll(box);
    expect([standing(box), standing(twin)]).toEqual([
      [['Always use pnpm instead of npm.', 0.75]],
      [['Always use npm instead of pnpm.', 0.75]],
    ]);
  });

  it('leaves a paused project out, and says so', async () => {
    const box = sandbox();
    said(box, PNPM).save(box.configDir);
    await box.cli(['pause']);
    expect(search(box)).toMatchObject({ found: [], paused: ['app'] });
  });

  it('shows and stores no secret', async () => {
    const box = sandbox();
    const token = `ghp_${'a1B2'.repeat(9)}`;
    said(box, `${PNPM}, since the token ${token} works there`).run(`npm i --token ${token}`).save(box.configDir);
    const { found } = search(box);
    await acceptAll(box);
    expect(found[0].replay.stopped).toBe(1);
    expect(JSON.stringify([found, filesIn(box.store)])).not.toContain(token);
  });

  it('points out, without saving it, an unsure clause that was typed in three sessions', async () => {
    const box = sandbox();
    for (const day of [1, 2, 3]) {
      said(box, `Fix bug ${day}. I prefer short answers without local files.`, `2026-03-0${day}`).save(box.configDir);
    }
    expect(search(box)).toMatchObject({
      found: [],
      refrains: [{ sessions: 3, text: expect.stringContaining('local files') }],
    });
  });
});

describe('one prompt counts once', () => {
  it('when backfill runs again, however much evidence a rule has', async () => {
    const box = sandbox();
    for (let day = 0; day < 50; day++) said(box, PNPM, new Date(Date.UTC(2026, 0, day))).save(box.configDir);
    await acceptAll(box);
    expect(search(box)).toMatchObject({ found: [], passedOver: { known: 50 } });
  });

  it('when the hook has heard it, while the same rule in another session still counts', async () => {
    const box = sandbox();
    await box.say(PNPM, 'heard');
    said(box, PNPM, new Date(), { session: 'heard' }).save(box.configDir);
    expect(search(box).found).toEqual([]);
    said(box, PNPM, new Date()).save(box.configDir);
    await acceptAll(box);
    expect(active(box)).toMatchObject([{ confidence: 0.8 }]);
  });

  it('when a fork repeats it, even after the first session has been deleted', async () => {
    const box = sandbox();
    const first = said(box, PNPM);
    const fork = transcript({ cwd: box.cwd, at: '2026-03-05' });
    fork.records.push({ ...first.records[0], sessionId: fork.session });
    const file = first.save(box.configDir);
    fork.user('go on').save(box.configDir);
    await acceptAll(box);
    rmSync(file);
    await acceptAll(box);
    expect(active(box)).toMatchObject([{ confidence: 0.75 }]);
  });

  it('when the prompt history has it too, with or without its session and its paste', async () => {
    const box = sandbox();
    const file = said(box, `${PNPM}.\nTypeError: x is not a function`, '2026-03-01', { session: 'a' }).save(
      box.configDir,
    );
    const display = `${PNPM}.\n[Pasted text #1 +1 lines]`;
    writeHistory(
      box,
      { display, at: '2026-03-01', sessionId: 'a' },
      { display, at: '2026-03-01' },
      { display: PNPM, at: '2025-09-01' },
    );
    await acceptAll(box);
    rmSync(file);
    await acceptAll(box);
    expect(active(box)).toMatchObject([{ confidence: 0.8 }]);
  });
});

describe('an old prompt', () => {
  it('gives way to the last of several changes of mind', async () => {
    const box = sandbox();
    for (const [day, text] of [PNPM, NPM, PNPM].entries()) said(box, text, `2026-03-0${day + 1}`).save(box.configDir);
    await acceptAll(box);
    expect(standing(box)).toEqual([['Always use pnpm instead of npm.', 0.8]]);
    expect(search(box)).toMatchObject({ found: [], passedOver: { known: 2, overruled: 1 } });
  });

  it('does not supersede a newer rule, even one that has since gained older evidence', async () => {
    const box = sandbox();
    await box.say(PNPM);
    said(box, PNPM, '2026-01-01').save(box.configDir);
    await acceptAll(box);
    said(box, NPM, '2026-02-01').save(box.configDir);
    await acceptAll(box);
    expect(standing(box)).toEqual([['Always use pnpm instead of npm.', 0.8]]);
  });

  it('does supersede a rule that is older still, and says which', async () => {
    const box = sandbox();
    said(box, PNPM, '2026-01-01').save(box.configDir);
    await acceptAll(box);
    said(box, NPM, '2026-02-01').save(box.configDir);
    expect(search(box).found).toMatchObject([{ replaces: [{ rule: 'Always use pnpm instead of npm.' }] }]);
    await acceptAll(box);
    expect(standing(box)).toEqual([['Always use npm instead of pnpm.', 0.75]]);
  });

  it('does not bring back a rule that was forgotten, or a backfill that was undone', async () => {
    const box = sandbox();
    await box.say(PNPM);
    await box.cli(['forget', active(box)[0].id]);
    said(box, PNPM).user('Never commit to main.').save(box.configDir);
    expect(await acceptAll(box)).toMatchObject([{ rule: 'Never commit to main.' }]);
    await undo(box.context());
    expect(search(box)).toMatchObject({ found: [], passedOver: { retired: 2 } });
    expect(active(box)).toEqual([]);
  });
});
