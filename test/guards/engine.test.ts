import { describe, expect, test } from 'vitest';
import { armGuards } from '../../lib/guards/arm.ts';
import { describeGuard } from '../../lib/guards/describe.ts';
import { withException } from '../../lib/guards/exception.ts';
import { armed, findingOf, stops } from './cases.ts';

const write = (file_path, content = 'x') => ({ tool: 'Write', file_path, content });
const heredoc = (text) => `git commit -m "$(cat <<'EOF'\n${text}\nEOF\n)"`;

describe.each([
  {
    guard: { on: 'run', when: { cwd: '!apps/mobile' }, forbid: { command: ['npm', 'yarn'] } },
    line: 'stops `npm`, `yarn` outside `apps/mobile`',
    what: 'runs `npm`',
    stop: ['npm ci', 'cd apps/web && yarn'],
    pass: ['cd apps/mobile/ios && npm ci', 'npm --prefix apps/mobile ci', 'cd "$DIR" && npm ci'],
  },
  {
    guard: { on: 'commit', require: { command: 'git commit -s' } },
    line: 'requires `git commit -s` for `git commit`',
    what: 'runs `git commit`, but not as `git commit -s`',
    prompts: ['commit this'],
    stop: ['git commit -m x', 'git commit -sm x && git commit -m y'],
    pass: ['git commit --signoff -m x', 'git commit --dry-run', 'git status'],
  },
  {
    guard: { on: 'commit', require: { message: '<conventional-commit>' } },
    line: 'requires the Conventional Commits form in the message for `git commit`',
    what: 'runs `git commit`, but its message does not match the Conventional Commits form',
    prompts: ['commit this'],
    files: { 'bad.txt': 'Fix it', 'good.txt': 'fix: it' },
    stop: [
      'git commit -m "Fix it"',
      heredoc('Fix it\n\nfix: it'),
      'git commit -F bad.txt',
      "git commit -F - <<'EOF'\nFix it\nEOF",
      { tool: 'mcp__github__push_files', branch: 'a', message: 'Fix it', files: [] },
    ],
    pass: [
      heredoc('fix: it\n\nWhy'),
      'git commit -F good.txt',
      'git commit --amend --no-edit',
      'git commit -m "$MSG"',
      'git commit -F gone.txt',
      'git commit --amend --trailer A=b',
    ],
  },
  {
    guard: { on: 'pr', require: { message: '## Test plan' } },
    line: 'requires "## Test plan" in the message for `gh pr create`',
    what: 'runs `gh pr create`, but its message does not match `## Test plan`',
    stop: [
      'gh pr create -t A -b B',
      'gh pr edit 1 -t A -b B',
      { tool: 'mcp__github__create_pull_request', title: 'A', body: 'B' },
    ],
    pass: [
      'gh pr create -t A -b "## Test plan"',
      'gh pr create --fill',
      'gh pr edit 1 -t A',
      'gh pr create -t A -b "$(make notes)"',
    ],
  },
  {
    guard: { on: ['commit', 'push'], forbid: { branch: 'main' } },
    line: 'stops `git commit` or `git push` on main',
    what: 'runs `git push` on main',
    prompts: ['commit and push'],
    stop: ['git push origin main', 'git switch main && git commit -m x'],
    pass: ['git commit -m x && git push'],
  },
  {
    guard: { on: 'branch', require: { branch: ['feat/*', 'fix/'] } },
    line: 'requires a branch named feat/* or fix/ for new branches',
    what: 'makes a branch, but the branch cart does not match `feat/*`, `fix/`',
    stop: [
      'git switch -c cart',
      'git branch cart',
      'git branch -m feat/a cart',
      'git worktree add -b cart ../a',
      { tool: 'mcp__github__create_branch', branch: 'cart' },
    ],
    pass: [
      'git checkout -b feat/a/b',
      'git switch -c fix/a',
      'git branch -d cart',
      'git checkout main',
      'git switch -c "$NAME"',
    ],
  },
  {
    guard: { on: 'tool', forbid: { tool: ['<subagent>', 'mcp__slack__*'] } },
    line: 'stops subagents, `mcp__slack__*`',
    what: 'uses Agent',
    stop: [{ tool: 'Agent', prompt: 'a' }, { tool: 'mcp__slack__post' }],
    pass: [{ tool: 'WebSearch' }, 'ls'],
  },
  {
    guard: { on: 'tool', when: { tool: 'execute_sql' }, forbid: { input: 'drop table' } },
    line: 'stops `execute_sql` with `drop table`',
    what: 'uses mcp__db__execute_sql with `drop table` in its input',
    stop: [{ tool: 'mcp__db__execute_sql', query: 'DROP TABLE a' }],
    pass: [
      { tool: 'mcp__db__execute_sql', query: 'select 1' },
      { tool: 'WebSearch', query: 'drop table' },
    ],
  },
  {
    guard: { on: 'create', forbid: { path: ['*.md', '!docs/'] } },
    line: 'stops creating `*.md`, except `docs/`',
    what: 'creates NOTES.md',
    files: { 'README.md': '' },
    stop: [write('NOTES.md'), 'echo a > b.md', { tool: 'mcp__fs__write_file', path: 'c.md', content: 'x' }],
    pass: [write('README.md'), write('docs/a.md'), write('/tmp/a.md')],
  },
  {
    guard: { on: 'edit', require: { path: 'src/' } },
    line: 'requires a path in `src/` for editing files',
    what: 'edits a.ts, but that path does not match `src/`',
    stop: [write('a.ts')],
    pass: [write('src/a.ts'), write('/tmp/a.ts')],
  },
  {
    guard: { on: 'run', when: { exists: 'uv.lock' }, forbid: { command: ['<add-dependency>', '!uv'] } },
    line: 'stops a new dependency, except `uv` where `uv.lock` exists',
    what: 'runs `pip install`',
    files: { 'uv.lock': '' },
    stop: ['pip install a'],
    pass: ['uv add a'],
  },
  {
    guard: { on: 'run', when: { command: 'tsc' }, forbid: { not: { command: 'tsc --noEmit' } } },
    line: 'stops `tsc` but not by `tsc --noEmit`',
    what: 'runs `tsc`, but not as `tsc --noEmit`',
    prompts: ['run tsc'],
    stop: ['npx tsc'],
    pass: ['npx tsc --noEmit', 'ls'],
  },
  {
    guard: { on: 'run', forbid: { command: '<chained>' } },
    line: 'stops chained commands',
    what: 'runs `cd a && ls`',
    stop: ['cd a && ls', 'ls; pwd'],
    pass: ["grep 'a && b' c"],
  },
])('a guard that $line', ({ guard, line, what, stop, pass, ...situation }) => {
  test('stops what breaks it, and nothing else', () => {
    expect(stop.filter((call) => !stops(guard, call, situation))).toEqual([]);
    expect(pass.filter((call) => stops(guard, call, situation))).toEqual([]);
  });

  test('is put in plain words', () => {
    expect([describeGuard(armed(guard)[0]), findingOf(guard, stop[0], situation).what]).toEqual([line, what]);
  });
});

test.each([
  [{ on: 'commit', forbid: true }, 'git commit -m x', 'commit this'],
  [{ on: 'push', forbid: { branch: 'main' } }, 'git push origin main', 'push it to main'],
  [{ on: 'run', forbid: { command: '<tests>' } }, 'npm test', 'run the tests'],
  [{ on: 'run', forbid: { command: '<add-dependency>' } }, 'npm i zod', 'validate it with zod'],
  [{ on: 'tool', forbid: { tool: '<subagent>' } }, { tool: 'Agent' }, 'use a subagent'],
])('a request waives %j', (guard, call, prompt) => {
  expect(findingOf(guard, call, { prompts: ['fix it'] }).outcome).toBe('broken');
  expect(findingOf(guard, call, { prompts: [prompt] }).outcome).toBe('excepted');
});

test('an exception lets one command through a guard that requires something', () => {
  const guard = withException(armed({ on: 'commit', require: { did: '<tests>' } })[0], 'git commit --amend');
  expect(['git commit --amend', 'git commit'].map((call) => stops(guard, call))).toEqual([false, true]);
});

test.each([
  { on: 'finish', forbid: { message: '—' }, wrong: 'a — b', right: { reply: 'a, b' } },
  { on: 'finish', require: { did: '<tests>' }, wrong: { reply: 'Done' }, right: { reply: 'Done', did: '<tests>' } },
  { on: 'commit', require: { message: '<conventional-commit>' }, wrong: 'Fix it', right: 'git commit -m "fix: it"' },
  { on: 'branch', require: { branch: 'feat/*' }, wrong: 'cart', right: 'feat/cart' },
  { on: 'tool', forbid: { tool: '<web>' }, wrong: { tool: 'WebFetch', url: 'a' }, right: 'Agent' },
  { on: 'Write', forbid: { paths: 'vendor/' }, instead: null, wrong: write('vendor/a'), right: [] },
  {
    on: 'edit',
    when: { path: 'db/' },
    require: { did: 'Read a.md' },
    wrong: 'db/a',
    right: { file: 'db/a', did: 'Read a.md' },
  },
  { on: 'edit', forbid: { removed: 'test(' }, wrong: { file: 'a.ts', was: 'test(1)', text: '' } },
  {
    on: 'commit',
    forbid: { added: 'TODO' },
    wrong: { file: 'a.ts', text: '// TODO' },
    right: { file: 'a.ts', text: '' },
  },
  {
    on: 'commit',
    forbid: { path: '.env' },
    wrong: ['.env', { command: 'git commit', changed: '.env' }],
    right: 'a.ts',
  },
  {
    on: ['edit', 'finish'],
    forbid: [{ added: '—' }, { message: '—' }],
    wrong: [{ reply: '—' }, { file: 'a.ts', text: '—' }],
  },
  {
    on: 'pr',
    when: { changed: 'src/' },
    require: { changed: 'docs/' },
    wrong: { command: 'gh pr create', changed: 'src/a.ts' },
  },
])('%j is armed', (guard) => {
  expect(armGuards(guard)).toEqual({ guards: [expect.anything()] });
});

test.each([
  [{ forbid: undefined }, 'it needs "forbid" or "require"'],
  [{ on: 'merge' }, '"on" takes only run, read,'],
  [{ except: 'a' }, 'it has an unknown key, "except"; a guard takes on, when,'],
  [{ forbid: { regex: 'a' } }, '"forbid" has an unknown key, "regex"; a test takes command,'],
  [{ forbid: 'npm' }, '"forbid" should be a set of facts'],
  [{ forbid: { command: 5 } }, '"forbid.command" should be text or {"regex": …}'],
  [{ forbid: { command: '<test>' } }, '"forbid.command" is wrong: <test> is not one of <tests>,'],
  [{ forbid: { command: { regex: '(' } } }, '"forbid.command" is wrong: the regex is not valid'],
  [{ when: { added: 'a' } }, '"when.added" means nothing at "run"; it works at edit,'],
  [{ on: ['run', 'finish'] }, '"forbid.command" means nothing at "finish"'],
  [{ wrong: ['npm i', 'yarn'] }, 'it does not stop its wrong example, `yarn`'],
  [{ right: 'npm ci' }, 'it stops its right example, `npm ci`'],
  [{ wrong: { cmd: 'npm' } }, '"wrong" should hold examples'],
])('a guard with %j is refused, with the key at fault', (flaw, reason) => {
  const guard = { on: 'run', forbid: { command: 'npm' } };
  expect(armGuards([guard, { ...guard, ...flaw }]).reason).toContain(`in guard 2, ${reason}`);
});
