import { expect, test } from 'vitest';
import { armGuards } from '../../lib/guards/arm.ts';
import { compileGuards } from '../../lib/guards/compile.ts';
import { enforcementOf } from '../../lib/guards/enforcement.ts';
import { enforcement } from '../../lib/guards/mention.ts';

const unenforced = (rule) => enforcementOf(rule, compileGuards(rule)).unenforced;

test.each([
  ["Don't use git restore/checkout", { forbid: [{ command: ['git restore', 'git checkout'] }] }],
  ['Never run git add, git commit or git push', { forbid: [{ command: ['git add', 'git commit', 'git push'] }] }],
  ['Never run git stash, git reset, git clean', { forbid: [{ command: ['git stash', 'git reset', 'git clean'] }] }],
  ['Never run `terraform apply|destroy`', { forbid: [{ command: ['terraform apply', 'terraform destroy'] }] }],
  ['Never run `git reset --hard/--mixed`', { forbid: [{ command: ['git reset --hard', 'git reset --mixed'] }] }],
  ['Never use npm/yarn install', { forbid: [{ command: ['npm install', 'yarn install'] }] }],
  ['Never run `pytest tests/slow`', { forbid: [{ command: ['pytest tests/slow'] }] }],
  ['Never edit a.json, b.json, c.json', { forbid: [{ path: ['a.json', 'b.json', 'c.json'] }] }],
  ['Never edit package.json/package-lock.json', { forbid: [{ path: ['package.json', 'package-lock.json'] }] }],
  ['Never use console.log/console.error', { forbid: [{ added: ['console.log', 'console.error'] }] }],
])('"%s" is enforced whole', (rule, guard) => {
  expect(compileGuards(rule)).toMatchObject([guard]);
  expect(unenforced(rule)).toBeUndefined();
});

test.each([
  'Use pnpm, not npm or yarn',
  'Never use npm, it is slow',
  'This project uses yarn, not npm',
  'Never add console.log, use the logger',
  'Never modify, delete or move files in vendor/',
  'Never use var, always const or let',
  'Never use print(), always structlog',
  'Poetry only, no more pip',
  'Never change existing migrations, always add a new one',
  "We don't use npm and never will",
  'Always format (`cargo fmt`) before you commit',
  "Always run pytest before a PR, don't rely on CI for that",
  'No co-author line in commits',
  'Never commit without running the tests',
])('a reason, a remedy or a second verb does not make "%s" partly enforced', (rule) => {
  expect(unenforced(rule)).toBeUndefined();
});

test.each([
  ['Never force push and never break the build', ['never break the build']],
  ['Never commit secrets or .env', ['secrets']],
  ['Never use eval, always validate input', ['always validate input']],
  ['Never use sudo. Always write tests', ['Always write tests']],
  ['Run `pnpm lint` and update the docs before committing', ['update the docs']],
  ['Never use sudo • Keep functions short • Never edit vendor/', ['Keep functions short']],
])('"%s" names what is not checked', (rule, parts) => {
  expect(unenforced(rule)).toEqual(parts);
});

test.each([
  'Never force push and never edit .env',
  'Never push to main • Never run `git stash`',
  'Run `make a` before committing • Run `make b` before committing',
  'Run the linter and the tests before you push',
])('each half of "%s" has a guard, and is missed without it', (rule) => {
  const guards = compileGuards(rule);
  expect(guards).toHaveLength(2);
  expect(unenforced(rule)).toBeUndefined();
  for (const guard of guards) expect(enforcementOf(rule, [guard]).unenforced).toHaveLength(1);
});

test('a guard that an agent wrote in another form covers the same rule', () => {
  const { guards } = armGuards({ on: ['commit', 'push'], forbid: { branch: 'main' } });
  expect(enforcementOf('Never commit or push to main', guards).unenforced).toBeUndefined();
  expect(enforcementOf('Never commit to main and never use sudo', guards).unenforced).toEqual(['never use sudo']);
});

test('a notice says that a rule is partly enforced', () => {
  const text = 'Never use sudo and never break the build';
  expect(enforcement({ id: 'a', text, guards: compileGuards(text) })).toBe(
    'Partly enforced: stops `sudo`; not checked: "never break the build".',
  );
});

test('a guard on a list that no call would hold is not armed', () => {
  const guard = { kind: 'command', commands: ['git restore/checkout'], wrong: 'git restore/checkout', right: 'ls' };
  expect(armGuards(guard).reason).toMatch(/no call would match/);
});
