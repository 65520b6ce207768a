// Guards as a person or a model writes them, beyond what the compiler makes.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { compileGuards } from '../../lib/guards/compile.ts';
import { armed, stops } from './cases.ts';

const write = (file_path, content = 'x\n') => ({ tool: 'Write', file_path, content });

test.each([
  ['(?m)^beta', 'alpha\nbeta', 'alpha beta'],
  ['(?im)^BETA$', 'alpha\nbeta', 'betas'],
  ['(?s)alpha.*beta', 'alpha\nbeta', 'beta\nalpha'],
  [String.raw`\Abeta`, 'beta\nalpha', 'alpha\nbeta'],
  [String.raw`[^\n]\Z`, 'alpha\nbeta', 'alpha\nbeta\n'],
  [String.raw`\p{Script=Greek}`, 'β', 'beta'],
  [String.raw`C:\\Apps`, String.raw`C:\Apps`, 'C:pps'],
])('reads the regex %s as other languages do', (regex, wrong, right) => {
  const guard = { on: 'edit', forbid: { added: { regex } } };
  expect([wrong, right].map((text) => stops(guard, write('a.py', text)))).toEqual([true, false]);
});

test('bans a command only with the variable or in the folder that its pattern names', () => {
  const guard = { on: 'run', forbid: { command: ['SKIP=* git commit', '/usr/bin/perl'] } };
  const calls = ['SKIP=ruff git commit -m a', '/usr/bin/perl a.pl', 'git commit -m a', 'tools/perl a.pl'];
  expect(calls.map((call) => stops(guard, call))).toEqual([true, true, false, false]);
});

test('knows a Gradle task by its name, whichever module it is in', () => {
  const guard = { on: 'run', forbid: { command: '<tests>' } };
  const calls = ['./gradlew :app:test', 'gradle core:db:test', './gradlew test:assemble'];
  expect(calls.map((call) => stops(guard, call))).toEqual([true, true, false]);
});

test('takes a rewritten match of a regex for a removed one, but not a moved one', () => {
  const guard = { on: 'edit', forbid: { removed: { regex: '^port = .*' } } };
  const files = { 'app.toml': 'port = 80\nname = "a"\n' };
  const texts = ['port = 81\nname = "a"\n', 'name = "b"\nport = 80\n'];
  expect(texts.map((text) => stops(guard, write('app.toml', text), { files }))).toEqual([true, false]);
});

test('requires a step after a change to documentation only where the guard names documentation', () => {
  const after = (changed) => ({ on: 'commit', when: { changed }, require: { did: 'make book' } });
  const setting = { before: [write('guide/a.md')], status: { staged: ['guide/a.md'] } };
  const globs = ['guide/*.md', '*.{md,rst}', 'guide/'];
  expect(globs.map((glob) => stops(after(glob), 'git commit -m a', setting))).toEqual([true, true, false]);
});

test("goes by the session's edits where git shows no files for a pull request", () => {
  const guard = { on: 'pr', when: { changed: 'api/' }, require: { changed: 'openapi.yaml' } };
  const isStoppedAfter = (...paths) =>
    stops(guard, 'gh pr create --fill', { before: paths.map((path) => write(path)) });
  expect(isStoppedAfter('api/a.go')).toBe(true);
  expect(isStoppedAfter('api/a.go', 'openapi.yaml')).toBe(false);
  expect(isStoppedAfter('web/a.ts')).toBe(false);
});

test('does not take a reworded commit for one of the files that the session edited', () => {
  const guard = { on: 'commit', forbid: { changed: 'api/' } };
  expect(stops(guard, 'git commit --amend -m b', { before: [write('api/a.go')] })).toBe(false);
});

const page = (name) => readFileSync(new URL(`../../docs/${name}.md`, import.meta.url), 'utf8');

test('arms every guard that the reference shows', () => {
  const blocks = [...page('guard-format').matchAll(/```yaml\n([^`]+)/g)].map(([, text]) => parse(text));
  expect(blocks.flatMap((block) => armed(block.guard ?? block)).length).toBeGreaterThan(10);
});

test('compiles every sentence that the manual says it does', () => {
  const [, table] = /\| You say .*\n.*\n((?:\|.*\n)+)/.exec(page('guards'));
  const sentences = table.match(/(?<=^\| ).*?(?= \|)/gm);
  expect(sentences.filter((sentence) => compileGuards(sentence).length === 0)).toEqual([]);
});
