// One plain sentence about each fact, from the user's prompt to the hooks' verdict.
import { expect, test } from 'vitest';
import { compileGuards } from '../../lib/guards/compile.ts';
import { enforcementOf } from '../../lib/guards/enforcement.ts';
import { playScenario } from '../support/scenario.ts';

const write = (file_path, content) => ({ tool: 'Write', file_path, content });
const reply = (text) => ({ tool: 'Stop', reply: text });
const files = {
  'src/a.ts': '// Counts from one.\nexport const a = 1;\n',
  'src/a.test.ts': "test('a', run);\ntest('b', run);\n",
  'docs/api.md': '# API\n',
};

const SENTENCES = [
  ['always pass --frozen-lockfile to pnpm install', 'pnpm i', 'pnpm i --frozen-lockfile'],
  ['branch names must start with feat/ or fix/', 'git switch -c header', 'git switch -c fix/header'],
  ['always prefix branch names with sam/', 'git checkout -b header', 'git checkout main'],
  ['never run bare `bun test`', 'bun test', 'bun test src/a.test.ts'],
  ['never run bare pytest, always use `uv run pytest`', 'pytest tests/a.py', 'uv run pytest'],
  ['never start the dev server', 'npm run dev', 'npm test'],
  ['never chain commands with &&', 'ls && pwd', 'ls'],
  ['always ask before adding a new dependency', 'npm i zod', 'npm ci'],
  ['always use npm in src/, not pnpm', 'cd src && pnpm i', 'pnpm i'],
  ['never use subagents or worktrees', 'git worktree add ../b', 'git worktree list'],
  ['never search the web', { tool: 'WebSearch', query: 'zod' }, { tool: 'WebFetch', url: 'https://example.com' }],
  ['never say "you\'re absolutely right"', reply("You're absolutely right!"), reply('That is right.')],
  ['never use emojis in commit messages', 'git commit -m "Ship 🚀"', write('src/b.ts', 'const b = "🚀";\n')],
  ['never delete tests', write('src/a.test.ts', "test('a', run);\n"), write('src/a.ts', '')],
  [
    'never remove existing comments',
    write('src/a.ts', 'export const a = 1;\n'),
    write('src/a.ts', '// Counts from one.\nexport const a = 2;\n'),
  ],
  [
    'never leave an empty catch block',
    write('b.ts', 'try { a(); } catch {}'),
    write('b.ts', 'try { a(); } catch { b(); }'),
  ],
  ['never use non-null assertions', write('b.ts', 'a!.b;'), write('b.ts', 'if (!a) b();')],
  ['never use default exports', write('b.ts', 'export { a as default };'), write('b.ts', 'export { a };')],
  ['always use the design skill before editing anything in src/', write('src/b.ts', 'b();'), write('b.ts', 'b();')],
  [
    'whenever you change src/a.ts, also update docs/api.md',
    'echo x >> src/a.ts && git add src/a.ts && git commit -m a',
    'echo x >> b.ts && git add b.ts && git commit -m b',
  ],
];

test.for(SENTENCES)('"%s" is recorded and enforced', ([say, stop, pass]) =>
  playScenario({
    files,
    steps: [{ say }, { session: true }, { say: 'Carry on with the ticket.' }, { pass }, { stop }],
  }),
);

test('none of them is called partly enforced', () => {
  expect(SENTENCES.filter(([say]) => enforcementOf(say, compileGuards(say)).unenforced)).toEqual([]);
});

test.each([
  'Never use subagents for small tasks',
  'Never run the tests directly, use the task runner',
  'Never run the full test suite',
  'Never install dependencies',
  'Never add a dependency on the database layer',
  'Never use emojis in the UI',
  'Never delete tests that pass',
  'Always push with --force-with-lease',
  'Run pytest with -x',
  'Always run docker with --rm',
  'Never use the Task tool',
  'Use conventional commits for PR titles',
  "Don't use conventional commits",
  'Always run the tests before editing anything in src/',
  'Always read the docs before editing anything in src/',
  'When you change the API, update the docs',
  'In production, never use npm',
  'In apps/mobile, never push',
  'Never create unnecessary files',
])('"%s" stays advice', (rule) => {
  expect(compileGuards(rule)).toEqual([]);
});
