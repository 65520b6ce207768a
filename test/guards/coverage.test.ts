import { expect, test } from 'vitest';
import { armGuard } from '../../lib/guards/arm.ts';
import { compileGuard } from '../../lib/guards/compile.ts';
import { enforcementOf } from '../../lib/guards/enforcement.ts';
import { enforcement } from '../../lib/guards/mention.ts';

const unenforced = (rule) => enforcementOf(rule, [compileGuard(rule)]).unenforced;

test.each([
  ["Don't use git restore/checkout", { commands: ['git restore', 'git checkout'] }],
  ['Never run git add, git commit or git push', { commands: ['git add', 'git commit', 'git push'] }],
  ['Never run git stash, git reset, git clean', { commands: ['git stash', 'git reset', 'git clean'] }],
  ['Never run `terraform apply|destroy`', { commands: ['terraform apply', 'terraform destroy'] }],
  ['Never run `git reset --hard/--mixed`', { commands: ['git reset --hard', 'git reset --mixed'] }],
  ['Never use npm/yarn install', { commands: ['npm install', 'yarn install'] }],
  ['Never run `pytest tests/slow`', { commands: ['pytest tests/slow'] }],
  ['Never edit a.json, b.json, c.json', { paths: ['a.json', 'b.json', 'c.json'] }],
  ['Never edit package.json/package-lock.json', { paths: ['package.json', 'package-lock.json'] }],
  ['Never use console.log/console.error', { tokens: ['console.log', 'console.error'] }],
  ['Never run `git stash` • Never use sudo', { commands: ['git stash', 'sudo'] }],
  ['Run `make a` before committing • Run `make b` before committing', { run: ['make a', 'make b'] }],
])('"%s" is enforced whole', (rule, guard) => {
  expect(compileGuard(rule)).toMatchObject(guard);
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
  ['Never force push and never edit .env', ['never edit .env']],
  ['Never commit secrets or .env', ['secrets']],
  ['Never use eval, always validate input', ['always validate input']],
  ['Never use sudo. Always write tests', ['Always write tests']],
  ['Run `pnpm lint` and update the docs before committing', ['update the docs']],
  ['Never use sudo • Keep functions short • Never edit vendor/', ['Keep functions short', 'Never edit vendor/']],
  ['Never push to main • Never run `git stash`', ['Never run `git stash`']],
])('"%s" names what is not checked', (rule, parts) => {
  expect(unenforced(rule)).toEqual(parts);
});

test('a notice says that a rule is partly enforced', () => {
  const text = 'Never use sudo and never edit .env';
  expect(enforcement({ id: 'a', text, guard: compileGuard(text) })).toBe(
    'Partly enforced: stops `sudo`; not checked: "never edit .env".',
  );
});

test('a guard on a list that no call would hold is not armed', () => {
  const guard = { kind: 'command', commands: ['git restore/checkout'], wrong: 'git restore/checkout', right: 'ls' };
  expect(armGuard(guard).reason).toMatch(/no call would match/);
});
