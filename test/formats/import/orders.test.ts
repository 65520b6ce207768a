import fc from 'fast-check';
import { expect, test } from 'vitest';
import { importsOf } from '../../../lib/formats/instructions.ts';
import { ruleLinesOf } from '../../../lib/formats/rule-lines.ts';
import { replaceBlock } from '../../../lib/formats/sync/block.ts';
import { damaged } from '../samples.ts';

const proposalsOf = (text) => ruleLinesOf(text).filter(({ guards }) => guards.length > 0);
const rulesIn = (text) => proposalsOf(text).map(({ rule }) => rule);
const LINES = [
  ['- 🚨 **Never** run `git stash`', 'Never run `git stash`'],
  ['This is a monorepo. Use pnpm,\nnot npm. Have fun.', 'This is a monorepo. Use pnpm, not npm. Have fun.'],
  ['> 1. Never edit `dist/**`', 'Never edit `dist/**`'],
  ['**Never:**\n\n- Use `any`', 'Never use `any`'],
  ['### Forbidden commands\nThese lose work:\n- `git reset --hard`', 'These lose work: Never use `git reset --hard`'],
  ['- ❌ `git push --force`', 'Never use `git push --force`'],
  ['## Before committing\n- Run `make lint`', 'Before committing, run `make lint`'],
  ['When committing:\n- Never use `--no-verify`', 'When committing, never use `--no-verify`'],
];

test.each(LINES)('words %j to stand alone', (text, rule) => {
  expect(rulesIn(text)).toEqual([rule]);
});

test.each([
  '```md\nNever run `git stash`\n```',
  '````\n```\nNever run `git stash`\n```\n````',
  '<!--\nNever run `git stash`\n-->',
  '| Old rule | Never run `git stash` |',
  replaceBlock('# Notes\n', '- Never run `git stash`', 'CLAUDE.md'),
  '### If a rebase fails\n- Never run `git stash`',
  '- During a release:\n  - Never run `git stash`',
  'Never run `git stash`. Exception: in your own worktree.',
  "## Do's and don'ts\n- `git stash`",
  '## Commands\n- `git stash`',
  'Pages are built with `vite`, not `webpack`.',
  '- `WIP`: unfinished - never merge',
  '## Testing (service layer)\n- Never use `Mockito.verify`',
  'Spies are out in this module: never use `Mockito.spy`.',
  'Where coverage drops, ask before merging.',
])('proposes nothing for %j', (text) => {
  expect(rulesIn(text)).toEqual([]);
});

test('does not turn the bullets of a list of bans into orders', () => {
  expect(
    proposalsOf("## Don't\n- Use npm instead of pnpm").flatMap(({ guards }) =>
      guards.flatMap(({ forbid }) => forbid[0].command),
    ),
  ).not.toContain('pnpm');
});

test('guards each line of a rule that is repeated, so that either may be deleted', () => {
  const text = '# A\n\n- Use pnpm, not npm\n\nAlways use pnpm instead of npm.';
  expect(proposalsOf(text)).toMatchObject([{ line: 3 }, { line: 5 }]);
});

test('finds the files that are pulled in, outside code', () => {
  expect(importsOf('@AGENTS.md\nSee @docs/git.md, `@not.md` and sam@example.md\n```\n@no.md\n```')).toEqual([
    'AGENTS.md',
    'docs/git.md',
  ]);
});

test('points at a line that exists, whatever the damage', () => {
  fc.assert(
    fc.property(damaged([LINES.map(([text]) => text).join('\n\n# Next\n')]), (text) => {
      for (const { line } of proposalsOf(text)) expect(text.split('\n')[line - 1].trim()).not.toBe('');
    }),
  );
});
