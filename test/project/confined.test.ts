import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, rmSync, symlinkSync, truncateSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { addRule } from '../../lib/commands/add.ts';
import { learnConventions } from '../../lib/commands/conventions/conventions.ts';
import { discover } from '../../lib/commands/discover.ts';
import { exportRules } from '../../lib/commands/export.ts';
import { proposeGuards } from '../../lib/commands/import/enforce.ts';
import { importRules } from '../../lib/commands/import/import.ts';
import { writeReport } from '../../lib/commands/report.ts';
import { shareRule } from '../../lib/commands/share.ts';
import { sync } from '../../lib/commands/sync/sync.ts';
import { LEARNING_LOG } from '../../lib/formats/learning-log.ts';
import { readBytes, writablePath } from '../../lib/project/confined.ts';
import { branchAt } from '../../lib/project/git.ts';
import { readLibrary } from '../../lib/store/library.ts';
import { filesIn, sandbox } from '../support/sandbox.ts';

const PRIVATE = '- Never run `git push --zebra`\n';
const FINDING = { title: 'Slow start', category: 'bug', description: 'The cache is cold.' };

function room(box, path) {
  const file = join(box.cwd, path);
  mkdirSync(dirname(file), { recursive: true });
  rmSync(file, { force: true });
  return file;
}
const link = (box, path, target) => symlinkSync(target, room(box, path));
const pipe = (box, path) => execFileSync('mkfifo', [room(box, path)]);
const huge = (box, path) => truncateSync(box.write(path, PRIVATE), 2 ** 30);
const syncTo = (box, to) => sync(box.context(), { to }, () => true);

const REFUSED = [
  ['a link out', 'leads outside the project', (box, path) => link(box, path, box.write('../app-2/x.md', PRIVATE))],
  ['a link to a device', 'leads outside the project', (box, path) => link(box, path, '/dev/zero')],
  ['a link into .git', 'leads into .git', (box, path) => link(box, path, box.write('.git/x.md', PRIVATE))],
  ['a link to .env', 'which is no instruction file', (box, path) => link(box, path, box.write('.env', PRIVATE))],
  ['a link to itself', 'is a loop of links', (box, path) => link(box, path, join(box.cwd, path))],
  ['a pipe', 'is not a file', pipe],
  ['a file of 1 GB', 'is over the limit', huge],
];

describe.skipIf(process.platform === 'win32')("a repository's files", () => {
  it.each(REFUSED)('names %s wherever it stands, and takes nothing from it', async (_, cause, make) => {
    const box = sandbox();
    await addRule(box.context(), { text: 'Use pnpm, not npm' });
    const rules = ['MEMORY.md', '.claude/instincts/x.md'];
    for (const path of [...rules, 'CLAUDE.md', LEARNING_LOG, '.claude/hookify.x.local.md']) make(box, path);
    const named = (path) => ({ file: join(box.cwd, path), message: expect.stringContaining(cause) });

    const library = readLibrary(box.context());
    expect([library.rules.length, library.problems]).toEqual([1, rules.map(named)]);
    expect((await syncTo(box, ['claude'])).problems).toEqual([named('CLAUDE.md')]);
    expect((await importRules(box.context())).problems).toMatchObject([{ message: named('').message }]);
    expect(() => proposeGuards(box.context(), 'CLAUDE.md')).toThrow(cause);
    await expect(discover(box.context(), FINDING)).rejects.toThrow(cause);
    expect(JSON.stringify(filesIn(box.store))).not.toContain('zebra');
  });

  it('keeps the hooks working among refused files, and tells the user', async () => {
    const box = sandbox();
    await addRule(box.context(), { text: 'Use pnpm, not npm' });
    link(box, '.claude/instincts/x.md', box.write('../.netrc', PRIVATE));
    link(box, 'CLAUDE.md', '/dev/zero');
    huge(box, 'AGENTS.md');
    for (const path of ['MEMORY.md', '.claude/settings.json', '.claude/rules/instincts.md']) pipe(box, path);
    const { context, notice, stdout } = await box.start();
    expect(context).toContain('pnpm');
    expect(notice).toMatch(/MEMORY.md: is not a file.*x.md: leads outside the project/s);
    expect(stdout).not.toContain('zebra');
    expect((await box.tool('PreToolUse', 'npm install')).decision).toBe('deny');
  }, 60_000);

  it('neither reads nor writes through a folder that is linked out of the project', async () => {
    const box = sandbox({ files: { '.editorconfig': '[*]\nindent_style = tab\n' } });
    const { rule } = await addRule(box.context(), { text: 'Use pnpm, not npm' });
    const outside = join(box.home, 'elsewhere');
    for (const path of ['instincts/a.md', 'homunculus/instincts/a.md']) box.write(join(outside, path), PRIVATE);
    link(box, '.claude', outside);
    const before = filesIn(outside);
    const cause = 'leads outside the project';

    expect(readLibrary(box.context()).problems).toEqual([{ file: join(box.cwd, '.claude/instincts'), message: cause }]);
    expect((await importRules(box.context())).problems).toMatchObject([{ message: cause }]);
    expect((await syncTo(box, ['rules'])).problems).toMatchObject([{ message: cause }]);
    await expect(shareRule(box.context(), rule.id)).rejects.toThrow(cause);
    await expect(discover(box.context(), FINDING)).rejects.toThrow(cause);
    await expect(learnConventions(box.context())).rejects.toThrow(cause);
    expect(() => exportRules(box.context())).toThrow(cause);
    expect(filesIn(outside)).toEqual(before);
  });

  it('creates nothing at the far end of a dangling link', async () => {
    const box = sandbox();
    await addRule(box.context(), { text: 'Use pnpm, not npm' });
    const target = join(box.home, 'new', 'file.md');
    link(box, 'hop.md', target);
    for (const path of [LEARNING_LOG, 'AGENTS.md', '.claude/instincts-export.json', 'report.html']) {
      link(box, path, join(box.cwd, 'hop.md'));
    }
    await expect(discover(box.context(), FINDING)).rejects.toThrow('outside');
    expect(() => exportRules(box.context())).toThrow('outside');
    expect(() => writeReport(box.context(), { file: 'report.html' })).toThrow('outside');
    expect((await syncTo(box, ['agents'])).problems).toHaveLength(1);
    expect(existsSync(dirname(target))).toBe(false);
  });

  it('resolves ".." after the link before it, as the system does', () => {
    const box = sandbox();
    link(box, 'out', dirname(box.write('../far/away/x', '')));
    link(box, 'a.md', 'out/../new.md');
    link(box, 'b.md', 'missing/../out/new.md');
    for (const name of ['a.md', 'b.md']) expect(() => writablePath(join(box.cwd, name), box.cwd)).toThrow('outside');
  });

  it('follows links that stay inside, also in a project that is reached through a link', async () => {
    const box = sandbox({ files: { 'docs/rules/a.md': 'Name files in kebab-case\n' } });
    link(box, '.claude/instincts', '../docs/rules');
    link(box, LEARNING_LOG, join(box.cwd, 'docs/log.md'));
    await discover(box.context(), FINDING);
    expect(box.read('docs/log.md')).toContain(FINDING.title);
    expect(readLibrary(box.context())).toMatchObject({ rules: [{ scope: 'team' }], problems: [] });
    const alias = join(box.home, 'alias');
    symlinkSync(box.cwd, alias);
    expect(readBytes(join(alias, 'docs/rules/a.md'), { root: alias, limit: 25 })).toHaveLength(25);
    expect(() => readBytes(join(alias, 'docs/rules/a.md'), { root: alias, limit: 24 })).toThrow('over the limit');
  });

  it("skips and names what a project's CLAUDE.md pulls in from outside, but follows the user's own", () => {
    const box = sandbox({
      files: { 'CLAUDE.md': '@~/mine.md\n@pipe.md\n@ok.md\n', 'ok.md': '- Never run `make clean`\n' },
    });
    box.write('../mine.md', PRIVATE);
    pipe(box, 'pipe.md');
    const offers = proposeGuards(box.context(), 'CLAUDE.md');
    expect(offers.proposals.map(({ file }) => file)).toEqual(['ok.md']);
    expect(offers.problems.map(({ message }) => message)).toEqual(['leads outside the project', 'is not a file']);
    const own = box.write(join(box.configDir, 'CLAUDE.md'), '@~/mine.md\n');
    expect(proposeGuards(box.context(), own).proposals).toMatchObject([{ file: '~/mine.md' }]);
  });

  it("lets the user's own files lie anywhere, as long as they are regular files", async () => {
    const box = sandbox();
    await addRule(box.context(), { text: 'Use pnpm, not npm', global: true });
    const dotfile = box.write('../dotfiles/claude.md', '# Me\n');
    symlinkSync(dotfile, join(box.configDir, 'CLAUDE.md'));
    await syncTo(box, ['claude']);
    expect(box.read(dotfile)).toContain('pnpm');
    exportRules(box.context(), { file: '../dotfiles/rules.json', global: true });
    expect(readdirSync(dirname(dotfile))).toContain('rules.json');
    pipe(box, '../pipe.json');
    const { problems } = await importRules(box.context(), { path: '../pipe.json' });
    expect(problems).toMatchObject([{ message: 'is not a file' }]);
  });

  it("does not wait on a pipe among git's files", () => {
    const box = sandbox();
    pipe(box, '.git/HEAD');
    expect(branchAt(box.cwd)).toBeUndefined();
  });
});
