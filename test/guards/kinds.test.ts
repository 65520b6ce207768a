import { describe, expect, test } from 'vitest';
import { findingOf, stops } from './cases.ts';

const write = (file_path, content = 'x') => ({ tool: 'Write', file_path, content });
const edit = (file_path, old_string, new_string) => ({ tool: 'Edit', file_path, old_string, new_string });
const ran = (command, more) => ({ tool: 'Bash', command, ...more });

describe('under "run `bun verify` before a PR", after "create a PR"', () => {
  const judgedAfter = (before, call = 'gh pr create --fill') =>
    findingOf('Run `bun verify` before a PR', call, { before: [write('a.ts'), ...before], prompts: ['create a PR'] });

  test.each([
    ['it has not run', [], 'has not passed in this session'],
    ['it failed', [ran('bun verify', { ok: false })], 'failed when it last ran'],
    ['it failed after a pass', ['bun verify', ran('bun verify', { ok: false })], 'failed when it last ran'],
    ['it was piped to tail', ['bun verify | tail'], 'could hide a failure'],
    ['it ran before `|| true`', ['bun verify || true'], 'could hide a failure'],
    ['it ran in the background', [ran('bun verify', { background: true })], 'could hide a failure'],
    ['code was edited since', ['bun verify', write('b.ts')], 'since the last code edit'],
    ['code was edited by shell since', ['bun verify', 'sed -i s/a/b/ b.ts'], 'since the last code edit'],
  ])('the PR is denied if %s', (_, before, why) => {
    expect(judgedAfter(before)).toMatchObject({
      outcome: 'broken',
      what: expect.stringContaining(why),
      advice: expect.stringContaining('Run `bun verify`'),
    });
  });

  test.each([
    ['it passed', ['bun run verify']],
    ['it passed under pipefail', ['set -o pipefail; bun verify | tail']],
    ['only the README was edited since', ['bun verify', write('README.md')]],
    ['only a file outside the repository was', ['bun verify', write('/tmp/body.ts')]],
    ['only build output was cleared', ['bun verify', 'rm -rf dist']],
  ])('the PR goes ahead if %s', (_, before) => {
    expect(judgedAfter(before).outcome).toBe('followed');
  });

  test("GitHub's MCP tool waits too", () => {
    expect(judgedAfter([], { tool: 'mcp__github__create_pull_request', title: 'A' }).outcome).toBe('broken');
  });
});

describe('an order guard', () => {
  test('lets a commit of documentation alone through', () => {
    const rule = 'Run `make test` before you commit';
    expect(stops(rule, 'git commit -am x', { status: { modified: ['README.md'] } })).toBe(false);
    expect(stops(rule, 'git commit -am x', { status: { modified: ['README.md', 'a.c'] } })).toBe(true);
  });

  test('takes any test runner for "the tests"', () => {
    const pushesAfter = (line) => !stops('Run the tests before you push', `${line} && git push`);
    expect(['pytest -q', 'cargo test', 'npx vitest run', 'make check'].filter(pushesAfter)).toHaveLength(4);
    expect(['ls test', 'npm i jest', 'cargo check'].filter(pushesAfter)).toEqual([]);
  });

  test('finds a changeset that was written, generated or already there', () => {
    const denied = (situation) => stops('Never open a PR without a changeset', 'gh pr create', situation);
    expect(denied({ before: [write('a.ts')] })).toBe(true);
    expect(denied({ before: [write('.changeset/a.md')] })).toBe(false);
    expect(denied({ before: ['pnpm changeset'] })).toBe(false);
    expect(denied({ status: { untracked: ['.changeset/a.md'] } })).toBe(false);
  });
});

describe('a content guard', () => {
  const files = { 'a.ts': 'console.log(1);\nrun();\n/* note */\n', 'a.ipynb': '{"cells":[{"source":["print(1)"]}]}' };
  const cell = (more) => ({ tool: 'NotebookEdit', notebook_path: 'a.ipynb', cell_id: 'cell-0', ...more });

  test.each([
    ['a new one', edit('a.ts', 'run();', 'console.log(2);'), true],
    ['a new one in a heredoc', "cat >> a.ts <<'EOF'\nconsole.log(2);\nEOF", true],
    ['a new one by sed', "sed -i 's/run/console.log/' a.ts", true],
    ['an old one that is reworded', edit('a.ts', 'console.log(1)', 'console.log(2)'), false],
    ['an old one that is moved', write('a.ts', 'run();\nconsole.log(1);\n'), false],
    ['an edit inside a comment', edit('a.ts', 'note', 'console.log(2)'), false],
    ['a string', write('b.ts', 'run("console.log(2)");'), false],
    ['documentation', write('a.md', 'console.log(2)'), false],
  ])('judges %s', (_, call, expected) => {
    expect(stops('Never add console.log', call, { files })).toBe(expected);
  });

  test.each([
    ['a new code cell', cell({ edit_mode: 'insert', new_source: 'print(2)' }), true],
    ['a cell that had one', cell({ new_source: 'print(2)' }), false],
    ['a Markdown cell', cell({ edit_mode: 'insert', cell_type: 'markdown', new_source: 'print(2)' }), false],
  ])('judges %s of a notebook', (_, call, expected) => {
    expect(stops('Never use print() in python code', call, { files })).toBe(expected);
  });

  test('tells a skipped test from a skipped row', () => {
    expect(stops('Never use .skip', write('a.ts', 'it.skip("a", run);'))).toBe(true);
    expect(stops('Never use .skip', write('a.ts', 'query.skip(10);'))).toBe(false);
  });
});

describe('a path guard', () => {
  test.each([
    ['git add -A && git commit -m x', true],
    ['git add . && git commit -m x', true],
    ['git commit -am x', false],
    ['git add src && git commit -m x', false],
    ['git add -A && git reset NOTES.md && git commit -m x', false],
    ['echo NOTES.md >> .gitignore && git add -A && git commit -m x', false],
  ])('knows whether %j would commit an untracked file: %s', (line, expected) => {
    const status = { untracked: ['NOTES.md'], modified: ['src/a.ts'] };
    expect(stops('Never commit NOTES.md', line, { status })).toBe(expected);
  });

  test('sees a file that a wildcard or the removal of a folder would reach', () => {
    const files = { '.env': '', 'data/raw/a.csv': '' };
    expect(stops('Never read .env', 'cat .env*', { files })).toBe(true);
    expect(stops('Never read .env', 'cat *', { files })).toBe(false);
    expect(stops('Never delete anything in data/raw', 'rm -r data', { files })).toBe(true);
  });

  test('reads Windows paths', () => {
    const call = write('C:\\Code\\App\\Vendor\\a.js');
    expect(stops('Never edit vendor/', call, { root: 'c:\\code\\app', ignoreCase: true })).toBe(true);
  });
});

describe('a command guard', () => {
  test("holds for GitHub's MCP tools", () => {
    const push = (branch) => ({ tool: 'mcp__github__push_files', branch, message: 'x', files: [] });
    expect(stops('Never push to main', push('main'))).toBe(true);
    expect(stops('Never push to main', push('fix'))).toBe(false);
  });

  test('does not hold in another repository', () => {
    const isOtherProject = (folder) => folder === '/other';
    expect(stops('Never use npm', 'cd ../other && npm ci', { isOtherProject })).toBe(false);
    expect(stops('Never use npm', 'cd ../loose && npm ci', { isOtherProject })).toBe(true);
  });

  test('counts as followed only where the rule had a chance to apply', () => {
    expect(findingOf('Use pnpm, never npm', 'pnpm install').outcome).toBe('followed');
    expect(findingOf('Use pnpm, never npm', 'ls')).toBeUndefined();
  });
});
