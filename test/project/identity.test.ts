import { cpSync, mkdirSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { statusOf } from '../../lib/commands/status.ts';
import { normaliseRemote } from '../../lib/project/identity.ts';
import { stateRules } from '../support/many-rules.ts';
import { sandbox } from '../support/sandbox.ts';

const hasRule = (box, cwd) => statusOf(box.context({ cwd })).instincts.length === 1;

async function withRule(remote) {
  const box = sandbox();
  if (remote) box.git('remote', 'add', 'origin', remote);
  await stateRules(box.context(), ['Keep handlers small']);
  return box;
}

describe('a project', () => {
  it('is the same in a clone, however its remote is written, and keeps no credentials', async () => {
    const box = await withRule('https://me:s3cret@example.com/Acme/app.git');
    const clone = sandbox({ home: box.home, name: 'work' });
    clone.git('remote', 'add', 'origin', 'git@example.com:acme/app');
    box.git('clone', '-q', box.cwd, join(box.home, 'local'));
    expect([clone.cwd, join(box.home, 'local')].map((cwd) => hasRule(box, cwd))).toEqual([true, true]);
    expect(box.read(join(box.ruleDir, 'project.json'))).not.toContain('s3cret');
  });

  it('keeps its rules when a remote is added, and shares them with later clones', async () => {
    const box = await withRule();
    box.git('remote', 'add', 'origin', 'https://example.com/acme/renamed.git');
    expect((await box.start()).context).toContain('Keep handlers small');
    const clone = sandbox({ home: box.home, name: 'work' });
    clone.git('remote', 'add', 'origin', 'ssh://git@example.com:22/acme/renamed.git/');
    expect(hasRule(box, clone.cwd)).toBe(true);
  });

  it('keeps its rules when its folder moves, to another disk too, or is reached by a link', async () => {
    const box = await withRule();
    const [moved, far, link] = ['moved', 'far', 'link'].map((name) => join(box.home, name));
    renameSync(box.cwd, moved);
    symlinkSync(moved, link);
    expect([hasRule(box, moved), hasRule(box, link)]).toEqual([true, true]);
    cpSync(moved, far, { recursive: true });
    rmSync(moved, { recursive: true });
    expect(hasRule(box, far)).toBe(true);
  });

  it('is told from another with its name, which gets a hash', async () => {
    const box = await withRule();
    const other = sandbox({ home: box.home, name: 'elsewhere/App' });
    expect(other.context().slug).toMatch(/^app-[\da-f]{6}$/);
    expect(hasRule(box, other.cwd)).toBe(false);
  });

  it('is not the one that was cloned in its folder before, nor one made from the same template', async () => {
    const box = await withRule('https://example.com/acme/app.git');
    rmSync(box.cwd, { recursive: true });
    mkdirSync(box.cwd);
    box.git('init', '-q');
    box.git('remote', 'add', 'origin', 'https://example.com/rival/app.git');
    box.git('remote', 'add', 'upstream', 'https://example.com/acme/app.git');
    expect(hasRule(box, box.cwd)).toBe(false);
  });

  it('leaves the template that it was cloned from, once it has a remote of its own', async () => {
    const box = await withRule('https://example.com/acme/template.git');
    box.git('remote', 'set-url', 'origin', 'https://example.com/me/one.git');
    await box.start();
    const next = sandbox({ home: box.home, name: 'two' });
    next.git('remote', 'add', 'origin', 'https://example.com/acme/template.git');
    expect([hasRule(box, box.cwd), hasRule(box, next.cwd)]).toEqual([true, false]);
  });

  it('outside git takes in a subfolder that was opened before it had rules', async () => {
    const box = sandbox();
    const [notes, deep] = ['notes', 'notes/a'].map((name) => join(box.home, name));
    mkdirSync(deep, { recursive: true });
    await box.start('s1', { cwd: deep });
    await box.say('Use uv, not pip', 's2', { cwd: notes });
    expect((await box.start('s3', { cwd: deep })).context).toContain('Use uv');
  });

  it('outside git is the folder where the session began, through cd and git init', async () => {
    const box = sandbox();
    const [notes, deep, next] = ['notes', 'notes/a/b', 'next'].map((name) => join(box.home, name));
    for (const dir of [deep, next]) mkdirSync(dir, { recursive: true });
    await box.hook(
      'UserPromptSubmit',
      { cwd: deep, prompt: 'Use uv, not pip' },
      { env: { CLAUDE_PROJECT_DIR: notes } },
    );
    expect([notes, deep, next].map((cwd) => hasRule(box, cwd))).toEqual([true, true, false]);
    box.git('init', '-q', notes);
    expect(hasRule(box, notes)).toBe(true);
  });

  it('has one slug for both Unicode spellings of its name', () => {
    expect(sandbox({ name: 'Cafe\u0301 App' }).context().slug).toBe('caf\u00e9-app');
  });
});

it('takes no Windows or local path for a hosted remote', () => {
  const paths = ['C:\\code\\app', 'C:/code/app', '../app', '/srv/app.git', 'file:///srv/app'];
  expect(paths.map(normaliseRemote)).toEqual(paths.map(() => undefined));
});
