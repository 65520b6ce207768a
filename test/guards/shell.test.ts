import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ALIASES } from '../../lib/guards/shell/aliases.ts';
import { touchesOf } from '../../lib/guards/shell/files.ts';
import { branchesChangedBy, branchMadeBy } from '../../lib/guards/shell/git.ts';
import { matchesCommand, telltalesOf } from '../../lib/guards/shell/pattern.ts';
import { isPlain, parsePlain } from '../../lib/guards/shell/plain.ts';
import { innermost } from '../../lib/guards/shell/step.ts';
import { parseShell } from '../../lib/guards/shell/steps.ts';
import { stops } from './cases.ts';

const START = { cwd: '/repo', root: '/repo', home: '/home/dev' };
const parse = (line) => parseShell(line, START);
const programsOf = (steps) => steps.flatMap((step) => innermost(step)[0] ?? []).join(' ');

test.each([
  ['a; b && c || d | e & f', 'a b c d e f'],
  ['(a; { b; })', 'a b'],
  ['a "$(b)" `c` <(d)', 'b c d a'],
  ['bash -lc "a && b"', 'bash a b'],
  ['sh <<EOF\na\nEOF', 'sh a'],
  ['bash -euo pipefail -c "a; b"', 'bash a b'],
  ['bash --norc -O extglob -c -- a', 'bash a'],
  ['bash a -c b', 'a'],
  ['cmd /c a x', 'cmd a'],
  ['cmd.exe //c "a & b"', 'cmd a b'],
  ['pwsh -NoProfile -Command "a; b"', 'pwsh a b'],
  ['rtk proxy a; rtk b; flock /tmp/l c; direnv exec . d; op run -- e; pnpm -w exec f', 'a b c d e f'],
  ['eval "a x"', 'eval a'],
  ['X=1 env Y=2 sudo -u me nice -n 5 /usr/bin/a', 'a'],
  ['timeout 5 xargs -n 1 npx -y a@2', 'a'],
  ['python3 -m a', 'a'],
  ['find . -exec a {} +', 'a'],
  ['if a; then b; else c; fi; while d; do e; done', 'a b c d e'],
  ['tool=a; $tool x', 'a'],
  ['a "b; c" \'$(d)\' # e', 'a'],
  ["a <<'EOF'\n$(b)\nc\nEOF", 'a'],
  ['a <<EOF\n$(b)\nc\nEOF', 'b a'],
  ['a \\\n  b', 'a'],
])('%j runs: %s', (line, programs) => {
  expect(programsOf(parse(line).steps)).toBe(programs);
});

test.each([
  ['a && b', 'a b'],
  ['a; b', 'b'],
  ['a | b', 'b'],
  ['a || b', ''],
  ['a &', ''],
  ['! a', ''],
  ['a || exit 1; b', 'a b'],
  ['set -e; a; b', 'set a b'],
  ['set -o pipefail; a | b', 'a b'],
])('if %j succeeded, so did: %s', (line, programs) => {
  expect(programsOf(parse(line).proven)).toBe(programs);
});

test.each([
  ['a > x 2>&1 < y', ['write /repo/x', 'read /repo/y']],
  ['a >> x 2>/dev/null', ['patch /repo/x']],
  ['a | tee -a x', ['patch /repo/x']],
  ["sed -i '' s/a/b/ x", ['patch /repo/x']],
  ['sed -n 1p x', ['read /repo/x']],
  ['grep -A 3 word x', ['read /repo/x']],
  ['cd src && head -n 5 ../x ~/y', ['read /repo/x', 'read /home/dev/y']],
  ['(cd src); rm x', ['delete /repo/x']],
  ['mv x src/', ['delete /repo/x', 'write /repo/src/x']],
  ['git -C src rm x', ['delete /repo/src/x']],
  ['git rm --cached x', []],
  ['source x; . y z; . .venv/bin/activate', ['read /repo/x', 'read /repo/y']],
  ['cat {x,y}.{a,b}', ['read /repo/x.a', 'read /repo/x.b', 'read /repo/y.a', 'read /repo/y.b']],
  ['rm x{,.{a,b}} "{c,d}"', ['delete /repo/x', 'delete /repo/x.a', 'delete /repo/x.b', 'delete /repo/{c,d}']],
  [
    'sed -Ei s/a/b/ x; sed -i.bak -e s/a/b/ y; sed --in-pl s/a/b/ z',
    ['patch /repo/x', 'patch /repo/y', 'patch /repo/z'],
  ],
  ['chmod -R 755 x; chmod -x y', ['patch /repo/x', 'patch /repo/y']],
  ['cmd /c "type src\\x & del /q y"', ['read /repo/src/x', 'delete /repo/y']],
])('%j touches %j', (line, expected) => {
  const touches = parse(line).steps.flatMap(touchesOf);
  expect(touches.map(({ action, path }) => `${action} ${path}`)).toEqual(expected);
});

test.each([
  ['rm -rf', 'rm --force -R x', true],
  ['rm -rf', 'rm -f -- -r', false],
  ['git push --force', 'git -C a push -uf', true],
  ['git commit --no-verify', 'git commit -m --no-verify', false],
  ['git branch -D', 'git branch --delete --force a', true],
  ['npm install', 'npm.cmd i', true],
  ['pnpm lint', 'pnpm run lint', true],
  ['bun test', 'bun run test', false],
  ['helm install', 'helm install a --version 1.2', true],
  ['npm', 'npm --version', false],
  ['npm publish', 'npm publish --dry-run', false],
  ['git restore', 'git restore --staged a', false],
  ['git restore', 'git restore --staged --worktree a', true],
  ['HUSKY=0 git commit', 'HUSKY=0 git commit -m a', true],
  ['HUSKY=0 git commit', 'export HUSKY=0; git commit', true],
  ['HUSKY=0', 'env HUSKY=0 git push', true],
  ['HUSKY=0 git commit', 'HUSKY=0 ls; git commit -m HUSKY=0', false],
  ['SKIP=* git commit', 'SKIP=lint bash -c "git commit"', true],
  ['bun test $', 'bun test --timeout 500', true],
  ['bun test $', 'bun test --bail a.test.ts', false],
  ['npm install $', 'npm i -w api', true],
  ['.venv/bin/python', './.venv/bin/python3 a.py', true],
  ['.venv/bin/python', 'source .venv/bin/activate && python a.py', true],
  ['.venv/bin/python', 'uv run python a.py', true],
  ['.venv/bin/python', '. .venv/bin/activate; deactivate; python a.py', false],
  ['.venv/bin/python', '/usr/bin/python a.py', false],
  ['/usr/bin/python', 'python a.py', true],
  ['node_modules/.bin/tsc', 'npx tsc', true],
  ['scripts/deploy.sh', 'cd scripts && bash deploy.sh', true],
  ['git commit --no-verify', 'git commit -uno -m a', false],
  ['git commit --no-verify', 'git commit -Snick -m a', false],
  ['git commit --no-verify', 'git commit -S -nm a', true],
  ['* --no-verify', 'git commit --no-verif', true],
  ['git reset --hard', 'git reset --ha', true],
  ['git merge --ff-only', 'git merge --ff a', false],
  ['git push --force', 'git push --mirror', true],
  ['git push --force', 'git push origin +a', true],
  ['git push --force', 'git push --force-with-lease', false],
  ['git push --delete', 'git push origin :a', true],
  ['git rebase', 'git pull -r', true],
  ['git rebase', 'git pull --rebase=false', false],
  ['git stash push', 'git stash -u', true],
  ['git stash', 'rtk git stash list', false],
  ['sed -i', 'sed -Ei s/a/b/ x', true],
  ['sed -i', 'sed s/a/b/ x | grep -i b', false],
  ['npm uninstall', 'npm --prefix api rm a', true],
  ['yarn install', 'yarn', true],
  ['docker compose down -v', 'docker-compose -f a.yml down --volumes', true],
  ['docker-compose down -v', 'docker compose down -v', true],
  ['docker-compose', 'docker compose up', false],
  ['docker compose', 'docker-compose up', false],
  ['docker rm -f', 'docker container remove --force a', true],
  ['docker rm', 'docker image rm a', false],
  ['docker container', 'docker container rm a', true],
  ['gh pr create --draft', 'gh pr new -d', true],
  ['gh pr merge --delete-branch', 'gh pr merge -sd 1', true],
  ['gh pr review --approve', 'gh pr review -a 1', true],
  ['gh api -X DELETE', 'gh api --method=DELETE a', true],
  ['DROP TABLE', 'psql <<EOF\nselect 1;\ndrop table a;\nEOF', true],
  ['DROP TABLE', 'echo "DROP TABLE a" | docker compose exec -T db mysql', true],
  ['psql TRUNCATE', 'psql --command="truncate a"', true],
  ['DELETE FROM users', 'sqlite3 a.db "delete from users where 1"', true],
  ['DROP TABLE', 'psql -c "select \'a; drop table b\' -- ; drop table c"', false],
  ['DROP TABLE', 'grep "DROP TABLE" psql', false],
])('is %j what %j runs? %s', (pattern, line, expected) => {
  expect(parse(line).steps.some((step) => matchesCommand(pattern, step))).toBe(expected);
  if (expected) for (const word of telltalesOf(pattern)) expect(line.toLowerCase()).toContain(word.toLowerCase());
});

test('every name of a subcommand matches every other, and holds the words that the prefilter looks for', () => {
  for (const [program, rows] of Object.entries(ALIASES)) {
    for (const names of rows.map((row) => row.split(', ').map((name) => `${program} ${name}`))) {
      for (const [pattern, line] of names.flatMap((one) => names.map((other) => [one, `${other} z`]))) {
        expect(matchesCommand(pattern, parse(line).steps[0]), `${pattern} in ${line}`).toBe(true);
        for (const word of telltalesOf(pattern)) expect(line).toContain(word);
      }
    }
  }
});

test.each([
  ['git checkout src/', 'main'],
  ['git checkout src', 'main'],
  ['git checkout "*.ts"', 'main'],
  ['git checkout docs', 'docs'],
  ['git checkout fix/a', 'fix/a'],
  ['git switch -t origin/fix/a', 'fix/a'],
  ['git branch -m old new', 'main'],
])('after %j on main, a commit goes to %s', (line, branch) => {
  const { steps } = parse(`${line} && git commit`);
  const exists = (path) => ['/repo/src', '/repo/docs', '/repo/.git/refs/heads/docs'].includes(path);
  expect(branchesChangedBy(steps[1], steps, { root: '/repo', branch: () => 'main', exists })).toEqual([branch]);
});

test.each([
  ['git checkout -qb a main', 'a'],
  ['git switch --create=a', 'a'],
  ['git worktree add -b a ../b', 'a'],
  ['git branch a main', 'a'],
  ['git branch -m b a', 'a'],
  ['git branch -d a', undefined],
  ['git branch --contains a', undefined],
  ['git checkout a', undefined],
])('%j makes the branch %s', (line, branch) => {
  expect(branchMadeBy(parse(line).steps[0])).toBe(branch);
});

const ban = (...command) => ({ on: 'run', forbid: { command } });
const inPowerShell = (command) => ({ tool: 'PowerShell', command });

test.each([
  [
    ban('python', '!.venv/bin/python'),
    ['python3 a.py'],
    ['.venv/bin/python a.py', '. .venv/bin/activate && python a.py'],
  ],
  [ban('HUSKY=0 git commit'), ['HUSKY=0 git commit', inPowerShell('$env:HUSKY=0; git commit')], ['git commit']],
  [ban('DROP TABLE'), ['psql <<EOF\ndrop table a;\nEOF'], ['cat > a.sql <<EOF\ndrop table a;\nEOF']],
  [
    { kind: 'command', regex: 'DROP TABLE', wrong: 'psql -c "DROP TABLE a"', right: 'psql' },
    ['echo "DROP TABLE a" | psql'],
    ['echo "DROP TABLE a"'],
  ],
  [ban('rm -rf'), [inPowerShell('ri a -Recurse -Force'), 'pwsh -c "ri a -r -fo"'], [inPowerShell('ri a')]],
  [ban('git rebase'), ['git pull -r'], ['git pull']],
  ['never read .env', ['source .env', 'cat .{env,npmrc}', inPowerShell('gc .\\.env')], ['cat .env.example']],
  ['never add console.log', ["sed -Ei 's/a/console.log(1)/' a.ts", inPowerShell("ac a.ts 'console.log(1)'")], []],
  ['never commit to main', ['git checkout src/ && git commit -am x'], ['git checkout -b a && git commit -am x']],
])('%j gets through the prefilter and stops %j', (rule, stopped, allowed) => {
  const isStopped = (call) => stops(rule, call, { branch: 'main' });
  expect([...stopped, ...allowed].filter(isStopped)).toEqual(stopped);
});

const powershell = (line) => parseShell(line, { ...START, dialect: 'powershell' }).steps;

test.each([
  ['get-content -Raw -Path .\\src\\x', ['read /repo/src/x']],
  ['gc x, y -Tail 5 2>$null', ['read /repo/x', 'read /repo/y']],
  ['type "C:\\My Files\\x"', ['read /c/My Files/x']],
  ['Select-String -Pattern a -Path x; sls a y; ls | sls a', ['read /repo/x', 'read /repo/y']],
  ["Set-Content x 'it''s'", ["write /repo/x it's"]],
  ['Add-Content -Value "a`tb" -LiteralPath x', ['patch /repo/x a\tb']],
  ["@'\r\na $b\r\n'@ | Out-File -Encoding utf8 -FilePath x", ['write /repo/x a $b']],
  ["(Get-Content x) -replace 'a','b' | Set-Content x", ['read /repo/x', 'write /repo/x']],
  ['cd src; if (Test-Path x) { del x -Force } else { }', ['delete /repo/src/x']],
  ['$p = "x"; Remove-Item `\n $p # ; rm y', ['delete /repo/x']],
  ['Remove-Item x -WhatIf; New-Item -ItemType Directory y', []],
  ['Move-Item x -Destination y', ['delete /repo/x', 'write /repo/y']],
])('in PowerShell, %j touches %j', (line, expected) => {
  const touches = powershell(line).flatMap(touchesOf);
  expect(touches.map(({ action, path, added = '' }) => `${action} ${path} ${added}`.trim())).toEqual(expected);
});

test.each([
  ['rm -rf', 'Remove-Item -Rec -Force x'],
  ['Remove-Item', 'ri x'],
  ['npm install', 'iex "npm i"'],
  ['HUSKY=0 git commit', '$env:HUSKY = "0"; git commit'],
  ['git push', '$out = & "C:\\Program Files\\Git\\git.exe" push 2>&1'],
  ['git stash drop', 'npm test &&\n git stash drop stash@{0}'],
  ['.venv/bin/python', '.\\.venv\\Scripts\\Activate.ps1; python a.py'],
])('in PowerShell, %j is what %j runs', (pattern, line) => {
  expect(powershell(line).some((step) => matchesCommand(pattern, step))).toBe(true);
});

test("a hash table's key is no program", () => {
  expect(programsOf(powershell('$a = @{ npm = 1 }'))).toBe('');
});

test('brackets nested past the limit are reported, not parsed', () => {
  expect(parseShell('('.repeat(1e5), { ...START, dialect: 'powershell' }).unread).toContain('nested too deeply');
});

test('a here-string is one word, whatever it holds', () => {
  const message = "fix: it's done\n\nnpm install; $(rm x) `a`";
  expect(powershell(`git commit -m @'\n${message}\n'@`).map(innermost)).toEqual([['git', 'commit', '-m', message]]);
});

test('any text in PowerShell quotes reaches the program as it is', () => {
  fc.assert(
    fc.property(fc.string(), (text) => {
      expect(powershell(`a '!${text.replaceAll("'", "''")}'`).map(innermost)).toEqual([['a', `!${text}`]]);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('a plain line reads the same with and without the shell parser', () => {
  const word = fc.constantFrom(
    ...'npm git cd sudo time bash eval if done in X=1 --a=b -c . a/b @a/b a,b % + "a" "" \'$a\' ~ ; | * ! {'.split(' '),
  );
  const read = ({ steps, proven }) => [steps, proven].map((list) => list.map(({ forms, cwd }) => ({ forms, cwd })));
  const lines = fc.array(word, { minLength: 1, maxLength: 4 }).map((words) => words.join(' '));
  fc.assert(
    fc.property(lines.filter(isPlain), (line) => {
      expect(read(parsePlain(line, START))).toEqual(read(parse(line)));
    }),
    { seed: 1, numRuns: 1_000 },
  );
});

test('a line that needs the shell parser never passes for one that does nothing', () => {
  expect(() => parsePlain('echo a > b', START)).toThrow('needs the shell parser');
});
