import fc from 'fast-check';
import { expect, test } from 'vitest';
import { touchesOf } from '../../lib/guards/shell/files.ts';
import { matchesCommand } from '../../lib/guards/shell/pattern.ts';
import { isPlain, parsePlain } from '../../lib/guards/shell/plain.ts';
import { innermost } from '../../lib/guards/shell/step.ts';
import { parseShell } from '../../lib/guards/shell/steps.ts';

const START = { cwd: '/repo', root: '/repo', home: '/home/dev' };
const parse = (line) => parseShell(line, START);
const programsOf = (steps) => steps.flatMap((step) => innermost(step)[0] ?? []).join(' ');

test.each([
  ['a; b && c || d | e & f', 'a b c d e f'],
  ['(a; { b; })', 'a b'],
  ['a "$(b)" `c` <(d)', 'b c d a'],
  ['bash -lc "a && b"', 'bash a b'],
  ['sh <<EOF\na\nEOF', 'sh a'],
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
])('is %j what %j runs? %s', (pattern, line, expected) => {
  expect(parse(line).steps.some((step) => matchesCommand(pattern, step))).toBe(expected);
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
