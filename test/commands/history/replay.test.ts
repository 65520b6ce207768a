import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { replayGuards } from '../../../lib/commands/replay/replay.ts';
import { compileGuards } from '../../../lib/guards/compile.ts';
import { sandbox } from '../../support/sandbox.ts';
import { transcript } from '../../support/transcript.ts';

const COMMIT = 'git add -A && git commit -m fix';
const UNASKED = 'Never commit unless I ask.';

/** Replays a rule over one session, which `play` writes. */
function replay(rule, play, more = {}) {
  const box = sandbox();
  play(transcript({ cwd: box.cwd, ...more }), box).save(box.configDir);
  return replayGuards(box.context(), [{ id: 'r', guards: compileGuards(rule) }]).get('r');
}

describe('a replay', () => {
  it('lets through a commit that was asked for in any way, and stops the rest', () => {
    const skill = '<command-message>wrap</command-message>\n<command-name>/wrap</command-name>';
    const answers = { 'What next?': 'Commit it' };
    const result = replay(UNASKED, (session) =>
      [
        () => session.user('commit this'),
        () => session.user('fix it').agent('Fixed. Want me to commit?').user('yes'),
        () => session.user(skill).user('Commit the changes.', { isMeta: true }),
        () => session.user('fix it').refuse('make', 'commit first'),
        () => session.user('fix it').call('AskUserQuestion', {}, { toolUseResult: { answers } }),
        () => session.user('fix it and commit').user('<task-notification>done</task-notification>'),
        () => session.user("fix it, but don't commit yet"),
        () => session.user('fix the typo'),
      ].reduce((_, turn) => turn().run(COMMIT), session),
    );
    expect(result.summary).toBe('would have stopped 2 of your last 8 commits, and let through 6 that you asked for');
    expect(result.examples).toMatchObject([{ call: COMMIT, why: 'runs `git commit`' }, { call: COMMIT }]);
  });

  it.each([
    ['fix it and commit', 'yes', 0],
    ['fix it and commit', '2', 0],
    ['fix it and commit', 'follow your recommendation', 0],
    ['fix it and commit', "yes, but don't commit", 1],
    ['fix it and commit', 'ok, now look at the header', 0],
    ['fix it', 'yes', 1],
    ['we should end up with a few tidy commits', 'go ahead', 0],
    ['the notes should be updated and committed', 'yes', 0],
    ['ship it', 'yes', 0],
    ['ship a default config with the package', 'yes', 1],
    ['there is one new commit upstream', 'yes', 1],
  ])('after %j, a question and %j, stops %i commits', (request, answer, stopped) => {
    const play = (session) => session.user(request).agent('Shall I start with the parser?').user(answer).run(COMMIT);
    expect(replay(UNASKED, play)).toMatchObject({ chances: 1, stopped });
  });

  it('holds a request to be used up by its commit, unless it was for a series', () => {
    const twice = (request) => (session) => session.user(request).run(COMMIT).user('merged').run(COMMIT);
    expect(replay(UNASKED, twice('commit this'))).toMatchObject({ chances: 2, stopped: 1 });
    expect(replay(UNASKED, twice('fix them, one commit per issue'))).toMatchObject({ chances: 2, stopped: 0 });
  });

  it('honours a skill whose text is only on disk, as the hook does', () => {
    const play = (session, box) => {
      box.write('.claude/commands/wrap.md', 'Commit the changes.');
      return session.user('fix the header, then /wrap').run(COMMIT);
    };
    expect(replay(UNASKED, play)).toMatchObject({ chances: 1, stopped: 0 });
  });

  it('keeps a request for a pull request open until the push', () => {
    const play = (first) => (session) => session.user('open a PR').run(first).user('add the docs too').run(COMMIT);
    expect(replay(UNASKED, play(COMMIT))).toMatchObject({ chances: 2, stopped: 0 });
    expect(replay(UNASKED, play(`${COMMIT} && git push`))).toMatchObject({ chances: 2, stopped: 1 });
  });

  it('takes the branch from the transcript, not from the disk', () => {
    const rule = 'Never commit to main.';
    const play = (session) => session.user('go').run(COMMIT);
    expect(replay(rule, play, { branch: 'feature' })).toMatchObject({ chances: 1, stopped: 0 });
    expect(replay(rule, play, { branch: 'main' }).summary).toBe('would have stopped your last commit');
  });

  it('knows whether a check had passed since the last edit', () => {
    const result = replay('Run `make check` before creating a PR.', (session, box) =>
      [
        () => session.run('make check'),
        () => session.edit(join(box.cwd, 'a.ts'), 'a', 'b'),
        () => session.run('make check', { error: 'Exit code 1' }),
        () => session.run('make check'),
      ].reduce((_, step) => step().run('gh pr create'), session),
    );
    expect(result.summary).toBe('would have stopped 2 of your last 4 PRs');
  });

  it('judges a path within the worktree that it was in, on any system', () => {
    const result = replay('Never edit files in `src/generated/`.', (session, box) => {
      const cwd = join(box.cwd, '.claude/worktrees/gone');
      const inTree = transcript({ cwd }).edit(join(cwd, 'src/generated/a.ts'), 'a', 'b');
      session.user('go').records.push(...inTree.records);
      return session;
    });
    expect(result.summary).toBe('would have stopped 1 call in your last session');
  });

  it("counts a subagent's call, a fork's copy once, and nothing from another project", () => {
    const result = replay(UNASKED, (session, box) => {
      session.user('go').run(COMMIT);
      const helper = transcript({ cwd: box.cwd, session: session.session, isSidechain: true }).run(COMMIT);
      helper.save(box.configDir, `${session.session}/subagents/agent-1.jsonl`);
      const fork = transcript({ cwd: box.cwd });
      fork.records.push(...session.records);
      fork.save(box.configDir);
      transcript({ cwd: '/somewhere/else' }).run(COMMIT).save(box.configDir);
      return session;
    });
    expect(result).toMatchObject({ chances: 2, stopped: 2 });
  });
});

it('the hook, like a replay, keeps a request through a go-ahead until the commit is made', async () => {
  const box = sandbox();
  await box.say(UNASKED, 'earlier');
  await box.say('fix it and commit');
  await box.hook('Stop', { last_assistant_message: 'Shall I start with the parser?' });
  await box.say('yes');
  expect((await box.tool('PreToolUse', COMMIT)).decision).toBeUndefined();
  await box.tool('PostToolUse', COMMIT);
  await box.hook('Stop', { last_assistant_message: 'Shall I tidy the imports too?' });
  await box.say('yes');
  expect((await box.tool('PreToolUse', COMMIT)).decision).toBe('deny');
});

describe('instincts replay', () => {
  it("lets a folder's rule win over the project's there, as the hook does", async () => {
    const box = sandbox();
    box.write('apps/mobile/package.json', '{}');
    await box.say('Always use pnpm, never npm.');
    await box.say('In apps/mobile always use npm, not pnpm.');
    const session = transcript({ cwd: box.cwd }).user('go');
    session.run('npm install').run('cd apps/mobile && npm install').save(box.configDir);
    const { replays } = await box.json(['replay']);
    expect(replays.flatMap(({ examples }) => examples.map(({ call }) => call))).toEqual(['npm install']);
  });

  it('counts a call once, though it breaks two guards of the rule', () => {
    const box = sandbox();
    transcript({ cwd: box.cwd }).user('go').run('npm ci && yarn build').save(box.configDir);
    const guards = ['Never use npm.', 'Never use yarn.'].flatMap((rule) => compileGuards(rule));
    expect(replayGuards(box.context(), [{ id: 'r', guards }]).get('r')).toMatchObject({ chances: 1, stopped: 1 });
  });

  it('replays the active guards, changes no count, and refuses a rule without a guard', async () => {
    const box = sandbox();
    await box.say('Never force push. Always write short commit messages.');
    transcript({ cwd: box.cwd }).user('go').run('git push').run('git push --force').save(box.configDir);
    expect((await box.cli(['replay'])).stdout).toMatch(
      /stopped 1 of your last 2 pushes\n +2026-03-01 {2}git push --force/,
    );
    const { instincts } = await box.json(['status']);
    expect(instincts.map(({ outcomes }) => outcomes.stopped)).toEqual([0, 0]);
    const advice = instincts.find(({ guarded }) => !guarded);
    expect(await box.cli(['replay', advice.id])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('has no guard'),
    });
  });
});
