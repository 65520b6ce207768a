// What a release stored must open, whole, in every later one. Never edit a sample: add one for a new format.
import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { FORMAT_VERSION } from '../../lib/store/format.ts';
import { shiftedClock } from '../support/rule-files.ts';
import { filesIn, sandbox } from '../support/sandbox.ts';
import { REPO } from '../support/scratch.ts';

const SAMPLES = join(REPO, 'test/fixtures/stores');

it('has a sample store of every format version', () => {
  const versions = Array.from({ length: FORMAT_VERSION }, (_, at) => at + 1);
  expect(
    readdirSync(SAMPLES)
      .map(Number)
      .sort((a, b) => a - b),
  ).toEqual(versions);
});

describe('a store of format 1, in a new clone of its project', () => {
  function opened() {
    const box = sandbox({ name: 'elsewhere', files: { '.claude/instincts/tabs.md': 'Indent Makefiles with tabs.\n' } });
    box.git('remote', 'add', 'origin', 'git@example.com:acme/shop.git');
    cpSync(join(SAMPLES, '1'), box.store, { recursive: true });
    return { box, options: { env: shiftedClock(box, (Date.parse('2026-12-27') - Date.now()) / 86_400_000) } };
  }

  it('has every rule, with its counts, and is not changed by reading', async () => {
    const { box, options } = opened();
    const { instincts, problems } = await box.json(['status', '--all'], options);
    const rows = instincts.map((it) => [it.rule, it.scope, it.status, it.confidence, it.guarded, it.outcomes.stopped]);
    expect(problems).toEqual([]);
    expect(rows.sort()).toEqual([
      ['Always run make test before pushing.', 'project', 'memory', 0.75, true, 1],
      ["Don't mock the database.", 'project', 'candidate', 0.5, false, 0],
      ['Indent Makefiles with tabs.', 'team', 'archived', 0.75, false, 0],
      ['Never edit files in vendor/.', 'project', 'memory', 0.75, true, 0],
      ['Never force push.', 'global', 'memory', 0.75, true, 1],
      ['Never run `make deploy`.', 'project', 'archived', 0.75, true, 0],
      ['Never use `console.log` in new code.', 'project', 'memory', 0.75, true, 0],
      ['Use pip, not uv.', 'project', 'memory', 0.75, true, 0],
      ['Use uv, not pip.', 'project', 'archived', 0.75, true, 1],
    ]);
    expect(filesIn(box.store)).toMatchObject(filesIn(join(SAMPLES, '1')));
  });

  it('gives its rules to a session, and its guards of every kind hold', async () => {
    const { box, options } = opened();
    const { context, notice } = await box.hook('SessionStart', { session_id: 's3', source: 'startup' }, options);
    expect([context.match(/^- /gm).length, notice]).toEqual([5, '']);
    for (const command of ['uv add ruff', 'touch vendor/a', 'echo "console.log(1)" > a.js', 'git push']) {
      const call = { session_id: 's3', tool_name: 'Bash', tool_input: { command } };
      expect((await box.hook('PreToolUse', call, options)).decision, command).toBe('deny');
    }
  });

  it('gives each guard in its own kind, and takes it back', async () => {
    const { box, options } = opened();
    const kinds = [];
    for (const { id } of (await box.json(['status'], options)).instincts.filter((it) => it.guarded && it.active)) {
      const { guard } = await box.json(['guard', id]);
      expect((await box.json(['guard', id, '--set', JSON.stringify(guard)])).guard).toEqual(guard);
      kinds.push(guard.kind);
    }
    expect(kinds.sort()).toEqual(['command', 'command', 'content', 'order', 'path']);
  });

  it('has the guards follow rules that are reworded by hand', async () => {
    const { box } = opened();
    const rewordings = [
      ['Never force push.', 'Never run `git stash`.', 'git push -f', 'git stash'],
      ['Use pip, not uv.', 'Use pnpm, not npm.', 'uv add ruff', 'npm i'],
      ['Never edit files in vendor/.', 'Never edit files in dist/.', 'touch vendor/a', 'touch dist/a'],
      [
        'Never use `console.log` in new code.',
        'Never use `debugger`.',
        'echo "console.log(1)" > a.js',
        'echo debugger > a.js',
      ],
      [
        'Always run make test before pushing.',
        'Always run make test before committing.',
        'git push',
        'git commit -m x',
      ],
    ];
    for (const [path, content] of Object.entries(filesIn(box.store))) {
      const [was, text] = rewordings.find(([was]) => content.includes(`Rule\n${was}`)) ?? [];
      if (was) box.write(join(box.store, path), content.replace(`Rule\n${was}`, `Rule\n${text}`));
    }
    await box.start('s3');
    for (const [, text, ...commands] of rewordings) {
      const decisions = [];
      for (const command of commands) decisions.push((await box.tool('PreToolUse', command, 's3')).decision);
      expect(decisions, text).toEqual([undefined, 'deny']);
    }
  });

  it('keeps its settings and its undo', async () => {
    const { box, options } = opened();
    const complaint = { session_id: 's3', prompt: 'why did you commit to main?' };
    expect((await box.hook('UserPromptSubmit', complaint, options)).context).toBe('');
    await box.cli(['undo'], options);
    const { instincts } = await box.json(['status'], options);
    expect(instincts.map(({ rule }) => rule).filter((rule) => rule.includes('uv'))).toEqual(['Use uv, not pip.']);
  });
});
