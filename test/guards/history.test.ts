import { describe, expect, test } from 'vitest';
import { activityOf } from '../../lib/guards/activity.ts';
import { pastCallsOf, shellCall } from '../../lib/guards/call.ts';
import { classKeywords, isInClass } from '../../lib/guards/command-classes.ts';
import { changed } from '../../lib/guards/facts/changed.ts';
import { did } from '../../lib/guards/facts/did.ts';
import { parseShell } from '../../lib/guards/shell/steps.ts';
import { callOf, resultOf } from '../../lib/hosts/claude-code/call.ts';

const root = '/repo';
const ran = (command, stdout = '') => ['Bash', { command }, { stdout }];
const edited = (file_path) => ['Edit', { file_path }];

function read(
  fact,
  value,
  calls,
  { moment = 'push', part = 'require', since = '', line = `git ${moment}`, ...known } = {},
) {
  const earlier = calls.flatMap(([tool, input, response], at) => {
    const call = callOf(tool, input, root);
    return pastCallsOf(call, resultOf(call, response, false)).map((past) => ({ ...past, ts: `t${at}` }));
  });
  const situation = { root, earlier, parseShell, ...known };
  const activity = activityOf(shellCall(line, root), situation);
  const action = { moment, tool: 'Bash', cwd: root, activity, step: activity.steps[0], since };
  return fact.read(value, action, situation, { test: {}, part })?.holds;
}

test.each([
  [
    '<tests>',
    ['npm test', 'npm run test:unit', 'pnpm --filter web test', 'uv run pytest -x', 'make lint test', './gradlew test'],
    ['git check-ignore a', 'npm ci', 'ls test', 'pnpm add test', 'npm run build test', 'make check', 'jest --version'],
  ],
  ['<linter>', ['npx eslint .', 'bun run lint', 'ruff check'], ['ruff format', 'cat eslint.config.js', 'npm i eslint']],
  ['<typecheck>', ['npx tsc --noEmit', 'yarn typecheck'], ['type node', 'npm run build']],
  ['<formatter>', ['cargo fmt', 'prettier -w .'], ['git format-patch -1', 'npm run fix']],
  ['<build>', ['pnpm build', 'go build ./...'], ['rm -rf build', 'tsc --noEmit']],
  ['<dev-server>', ['npm run dev &', 'vite', 'python manage.py runserver'], ['vite build', 'docker start db']],
  [
    '<add-dependency>',
    ['pnpm add x', 'uv add x', 'npm i -D x', 'pnpm -F web add x', 'pip3 install x', 'go get x', 'uv pip install x'],
    [
      'pnpm install',
      'pnpm install --filter web',
      'pip install -r dev.in',
      'pip install -e .',
      'git add x',
      'npm i -g x',
    ],
  ],
  ['<db-reset>', ['npx prisma migrate reset', 'bin/rails db:drop', 'pnpm db:reset'], ['prisma migrate dev']],
  ['<git-write>', ['git commit -m a', 'git branch -D a'], ['git status', 'git stash list', 'git branch']],
  ['<chained>', ['a && b', 'a; b', 'a || b', 'a\nb'], ['a | b', 'a "b && c"', 'a "$(b)"', 'cat <<E\na\nb\nE']],
])('%s takes in its commands and no others', (name, inside, outside) => {
  const isIn = (line) => parseShell(line, { cwd: root }).steps.some((step, _, all) => isInClass(name, step, all));
  const hasKeyword = (line) => classKeywords(name).some((words) => words.every((word) => line.includes(word)));
  expect(inside.filter((line) => !isIn(line) || !hasKeyword(line))).toEqual([]);
  expect(outside.filter(isIn)).toEqual([]);
});

describe('a check whose exit status is lost', () => {
  const VITEST = ' Test Files  2 passed (2)\n      Tests  9 passed (9)';
  const CARGO = 'test result: ok. 4 passed; 0 failed; 0 ignored';
  const DOTNET = 'Passed!  - Failed:     0, Passed:     5, Skipped:     0, Total:     5';
  const TURBO = ' Tasks:    4 successful, 4 total';

  test.each([
    ['npm test | tail -5', VITEST],
    ['npm test; git status', VITEST],
    ['npm run validate | tail -1; npm test | tail -5', VITEST],
    ['npm test > /tmp/out.log 2>&1; tail /tmp/out.log', VITEST],
    ['npm test | tail', ' ✓ reports 1 failed job\n\u001b[2m Test Files \u001b[22m \u001b[32m2 passed\u001b[39m (2)'],
    ['npx jest | grep Test', 'Test Suites: 3 passed, 3 total\r\nTests:       8 passed, 8 total'],
    ['bun test | grep -E "pass|fail"', ' 7 pass\n 0 fail'],
    ['node --test | tail', '# tests 3\n# pass 3\n# fail 0'],
    ['npx mocha | grep -E "passing|failing"', '  6 passing (20ms)'],
    ['pytest -q | tail -1', '12 passed, 1 skipped, 2 warnings in 0.31s'],
    ['go test ./... | tail -20', 'ok  \tapp/a\t0.01s\nok  \tapp/b\t(cached)'],
    ['cargo test | grep "test result"', CARGO],
    ['dotnet test | tail -20', DOTNET],
    ['mvn test | tail', '[INFO] BUILD SUCCESS'],
    ['./gradlew test | tail -3', 'BUILD SUCCESSFUL in 4s'],
    ['bundle exec rspec | tail -3', '14 examples, 0 failures, 1 pending'],
    ['vendor/bin/phpunit | tail -2', 'OK (5 tests, 9 assertions)'],
    ['pnpm test | tail -4', TURBO],
    ['node test/test-cart.js | tail -3', 'Failed: 0\nAll cart tests passed!'],
    ['gotestsum | tail -1', 'DONE 12 tests in 0.4s'],
  ])('has passed if `%s` shows the total', (command, output) => {
    expect(read(did, ['<tests>'], [ran(command, output)])).toBe(true);
  });

  test.each([
    ['npm test | tail', ''],
    ['npm test | tail', 'All cart tests passed!\nbad link in a.md'],
    ['gotestsum | tail -1', 'DONE 12 tests, 1 failure in 0.4s'],
    ['npm test | tail', ' Test Files  1 failed | 1 passed (2)\n      Tests  9 passed (9)'],
    ['npm test | tail', `${VITEST}\n     Errors  1 error`],
    ['npm test | tail', `${VITEST}\nnpm error Lifecycle script failed`],
    ['npm test | head -2', VITEST],
    ['npm test --workspaces | tail -2', VITEST],
    ['pnpm -r test | tail', 'packages/a test:  Test Files  2 passed (2)'],
    ['pnpm test | tail', ' Tasks:    3 successful, 4 total'],
    ['pnpm lint | tail -1; pnpm test | grep x', TURBO],
    ['pytest a | tail -1; pytest b | grep x', '3 passed in 0.1s'],
    ['pytest | tail -1', '1 failed, 3 passed in 0.1s'],
    ['pytest | grep -o "3 passed.*"', '3 passed in 0.1s'],
    ['bun test | tail -4', ' 7 pass\n 0 fail\n 2 errors'],
    ['npx mocha | grep passing', '  6 passing (20ms)'],
    ['go test ./... | tail -1', 'ok  \tapp/b\t0.01s'],
    ['go test ./... | grep ok', 'ok  \tapp/a\t0.01s\nok  \tapp/b\t0.01s'],
    ['cargo test | grep -v FAILED', CARGO],
    ['dotnet test | tail -1', DOTNET],
    ['make check | tail -1', 'All checks passed!'],
  ])('has not passed if `%s` shows %j', (command, output) => {
    expect(read(did, ['<tests>'], [ran(command, output)])).toBe(false);
  });

  test('counts for a linter and for a command given by name', () => {
    const calls = [ran('ruff check . | tail -3; pnpm test | tail', `All checks passed!\n${VITEST}`)];
    expect(['<linter>', 'pnpm test', '<typecheck>'].map((item) => read(did, [item], calls))).toEqual([
      true,
      true,
      false,
    ]);
  });
});

describe('a status that the line prints', () => {
  test.each([
    ['npm test > /tmp/log 2>&1; echo "exit: $?"; tail -1 /tmp/log', 'exit: 0\ndone', true],
    ['npm test\necho $?', '0', true],
    [`npm test | tail -1; echo "RC=\${PIPESTATUS[0]}"`, 'done\nRC=0', true],
    ['npm test >/dev/null && echo PASS || echo FAIL', 'PASS', true],
    ['npm test >/dev/null && echo PASS || echo FAIL', 'FAIL', false],
    ['npm test; echo PASS', 'PASS', false],
    ['npm test; echo "exit: $?"', 'exit: 0\nexit: 1', false],
    ['npm test | tail -1; echo "exit: $?"', 'exit: 0', false],
    [`npm test | tail -1; echo "RC=\${PIPESTATUS[1]}"`, 'RC=0', false],
    ['npm test || true; echo "exit: $?"', 'exit: 0', false],
    ['npm test &\necho "exit: $?"', 'exit: 0', false],
    ['npm run lint; echo "lint $?"; npm test; echo "test $?"', 'lint 0\ntest 1', false],
  ])('`%s` showing %j is a pass: %s', (command, output, passed) => {
    expect(read(did, ['<tests>'], [ran(command, output)])).toBe(passed);
  });
});

describe("a project's own scripts", () => {
  const CLEAN = 'All matched files use Prettier code style!';
  const scripts = {
    test: 'node run.js && npm run style',
    style: 'prettier --check .',
    quality: 'npm run style && vitest run',
    lenient: 'vitest run; npm run style',
    loop: 'npm run loop',
    'test:late': 'npm run style && node run.js',
    'test:loose': 'node run.js; npm run style',
  };
  const files = {
    'package.json': JSON.stringify({ scripts }),
    Makefile: 'all: unit\n\t@echo done\nunit:\n\tgo test ./...\nsoft:\n\t-go test ./...\n',
    '.git/config': '[core]\n\thooksPath = .husky/_\n',
    '.husky/_/pre-commit': '. h',
    '.husky/pre-commit': 'npm test\nnpx lint-staged\n',
  };
  const fileText = (path) => files[path.slice(root.length + 1)];

  test.each([
    ['npm run quality', '', true],
    ['make all', '', true],
    ['npm test | tail -3', CLEAN, true],
    ['npm test | tail -3', '', false],
    ['npm run style | tail -1; npm test | tail -3', CLEAN, false],
    ['npm run test:late | tail', CLEAN, false],
    ['npm run test:loose | tail', CLEAN, false],
    ['npm run lenient', '', false],
    ['npm run loop', '', false],
    ['make soft', '', false],
  ])('`%s` showing %j is a pass: %s', (command, output, passed) => {
    expect(read(did, ['<tests>'], [ran(command, output)], { fileText })).toBe(passed);
  });

  test('a commit needs no earlier run if an installed hook runs the tests', () => {
    const commit = (known) => read(did, ['<tests>'], [edited('a.ts')], { moment: 'commit', fileText, ...known });
    expect(commit({})).toBe(true);
    expect(commit({ line: 'git commit -nm x' })).toBe(false);
    expect(commit({ line: 'HUSKY=0 git commit' })).toBe(false);
    expect(commit({ fileText: (path) => (path.endsWith('config') ? '' : fileText(path)) })).toBe(false);
  });
});

describe('did', () => {
  test.each([
    ['Read docs/schema.md', ['Read', { file_path: '/repo/docs/schema.md' }], ['Read', { file_path: '/repo/a.md' }]],
    ['Read docs/*.md', ran('cat docs/schema.md'), ran('ls docs/schema.md')],
    ['Skill review', ['Skill', { skill: 'kit:review' }], ['Agent', { subagent_type: 'review' }]],
    ['Agent reviewer', ['Agent', { subagent_type: 'reviewer' }], ['Agent', { subagent_type: 'Explore' }]],
    ['mcp__docs__*', ['mcp__docs__search', {}], ['mcp__github__search', {}]],
  ])('knows `%s`, which no edit outdates', (item, call, other) => {
    expect(read(did, [item], [call, edited('a.ts')])).toBe(true);
    expect(read(did, [item], [other])).toBe(false);
  });

  test('counts a skill that the user typed', () => {
    expect(read(did, ['Skill review'], [], { prompts: ['/review now'] })).toBe(true);
  });

  test('wants a command again after a code edit, except before another edit', () => {
    const calls = [ran('npm test'), edited('a.ts')];
    expect(read(did, ['<tests>'], calls)).toBe(false);
    expect(read(did, ['<tests>'], calls, { moment: 'edit' })).toBe(true);
  });

  test('requires nothing of a turn that edited no code', () => {
    const calls = [edited('a.ts'), edited('README.md')];
    expect(read(did, ['<tests>'], calls, { moment: 'finish', since: 't0' })).toBe(false);
    expect(read(did, ['<tests>'], calls, { moment: 'finish', since: 't1' })).toBeUndefined();
  });
});

test('changed looks at the commit, the branch or the turn', () => {
  const changes = () => ({ staged: ['/repo/api/a.ts'], modified: ['/repo/web/b.ts'], untracked: [] });
  const inCommit = (globs) => read(changed, globs, [], { moment: 'commit', part: 'when', changes });
  expect([['api/'], ['web/'], ['!api/']].map(inCommit)).toEqual([true, false, false]);
  expect(read(changed, ['api/'], [], { part: 'when', branchFiles: () => ['/repo/api/a.ts'] })).toBe(true);
  expect(read(changed, ['api/'], [], { part: 'when' })).toBeUndefined();
  const inTurn = (since) => read(changed, ['api/'], [edited('api/a.ts')], { moment: 'finish', part: 'when', since });
  expect(['t0', 't1'].map(inTurn)).toEqual([true, false]);
});
