import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, realpathSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { activityOf } from '../../../lib/guards/activity.ts';
import { shellCall } from '../../../lib/guards/call.ts';
import { added } from '../../../lib/guards/facts/added.ts';
import { parseShell } from '../../../lib/guards/shell/steps.ts';
import { gitFacts } from '../../../lib/session/guarding/git-status.ts';
import { scratchDir } from '../../support/scratch.ts';

it('judges what a commit adds to the last one, in the files that the guard names', () => {
  const root = realpathSync(scratchDir());
  const git = (...args) => execFileSync('git', ['-c', 'user.name=a', '-c', 'user.email=a@b.c', ...args], { cwd: root });
  const write = (path, text) => writeFileSync(join(root, path), text);
  const detail = (command, guard = {}) => {
    const situation = { root, parseShell, ...gitFacts((path) => path), fileText: (path) => readFileSync(path, 'utf8') };
    const activity = activityOf(shellCall(command, root), situation);
    const action = { moment: 'commit', tool: 'shell', cwd: root, activity, step: activity.steps.at(-1) };
    return added.read(['debugger'], action, situation, { test: {}, part: 'forbid', guard })?.detail;
  };
  git('init', '-q');
  for (const name of ['a.ts', 'b.ts', 'é.ts']) write(name, `// é ${name}\ndebugger;\n`);
  git('add', '.');
  git('commit', '-qm', 'first');

  git('mv', 'a.ts', 'renamed.ts');
  mkdirSync(join(root, 'src'));
  renameSync(join(root, 'b.ts'), join(root, 'src/b.ts'));
  write('é.ts', 'debugger;\nmore();\n');
  expect(detail('git add -A && git commit -m x')).toBeUndefined();

  git('add', 'é.ts');
  write('é.ts', 'debugger;\ndebugger;\n');
  expect(detail('git commit -m x')).toBeUndefined();
  expect(detail('git commit -am x')).toBe('it adds `debugger` to é.ts');
  expect(detail('git commit -am x', { when: [{ path: ['src/'] }] })).toBeUndefined();
  git('add', 'é.ts');
  expect(detail('git commit -m x')).toBe('it adds `debugger` to é.ts');
});
