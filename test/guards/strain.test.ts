// Long sessions, and calls that a guard cannot finish judging.

import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { checkCommand } from '../../lib/commands/check.ts';
import { changeGuard } from '../../lib/commands/guard.ts';
import { shellCall } from '../../lib/guards/call.ts';
import { judge } from '../../lib/guards/judge.ts';
import { earlierFor } from '../../lib/session/guarding/earlier.ts';
import { readFaults } from '../../lib/store/faults.ts';
import { openSession } from '../../lib/store/session.ts';
import { stateRules } from '../support/many-rules.ts';
import { sandbox } from '../support/sandbox.ts';
import { armed } from './cases.ts';

const bash = (command) => shellCall(command, '/repo');
const [SLOW] = armed({ kind: 'command', regex: '(a+)+$', wrong: 'aaa', right: 'b' });
const STALLS = `${'a'.repeat(60)}!`;

describe('an order guard in a long session', () => {
  it('gives the same verdict from saved progress as from the whole session', () => {
    const needs = [{ did: '<tests>' }, { did: 'tsc' }, { changed: 'CHANGELOG.md' }];
    const guards = armed(needs.map((require) => ({ on: 'commit', require })));
    const commands = ['pnpm test', 'pnpm test | tail', 'tsc && vitest', 'ls', 'echo a > src/a.ts'];
    const paths = ['/repo/a.ts', '/repo/CHANGELOG.md', '/repo/README.md', '/tmp/a.ts'];
    const calls = [
      ...commands.map((command) => ({ tool: 'Bash', action: 'run', command })),
      ...paths.map((path) => ({ tool: 'Edit', action: 'patch', path })),
    ];
    const context = sandbox().context();
    let sessions = 0;
    const verdict = (facts) =>
      judge(
        guards.map((guard) => ({ guard })),
        bash('git commit -m a'),
        { root: '/repo', ...facts },
      );
    fc.assert(
      fc.property(fc.array(fc.tuple(fc.constantFrom(...calls), fc.boolean(), fc.boolean())), (steps) => {
        const id = `s${++sessions}`;
        const open = () => openSession(context, id);
        for (const [call, ok, isJudged] of steps) {
          open().append('call', { ...call, ok, cwd: '/repo' });
          if (!isJudged) continue;
          const { save, ...past } = earlierFor(guards, open(), '/repo');
          expect(verdict(past)).toEqual(verdict({ earlier: open().read('call') }));
          save();
          expect(earlierFor(guards, open(), '/repo').earlier).toEqual([]);
        }
      }),
      { seed: 1, numRuns: 60 },
    );
  });

  it('reads a session that has no progress yet, and keeps up as calls finish', async () => {
    const box = sandbox();
    const [{ guards }] = await stateRules(box.context(), ['Always run the tests before committing']);
    const open = () => openSession(box.context(), 's1');
    open().append('call', { tool: 'Edit', path: join(box.cwd, 'a.ts'), cwd: box.cwd, ok: true });
    for (let n = 0; n < 28; n++) open().append('call', { tool: 'Bash', command: 'ls | wc', cwd: box.cwd, ok: true });
    await box.tool('PostToolUse', 'pnpm test');
    expect(earlierFor(guards, open(), box.cwd).earlier).toEqual([]);
    expect((await box.tool('PreToolUse', 'git commit -m a')).decision).toBeUndefined();
    await box.tool('PostToolUse', 'echo a > a.ts');
    expect((await box.tool('PreToolUse', 'git commit -m a')).reason).toContain('since the last code edit');
  });
});

describe('a guard that gives up', () => {
  const write = (content) => ({ tool: 'Write', input: { file_path: 'a.ts', content } });

  it.each([
    ['over 5000 commands', `${'true\n'.repeat(5_000)}npm ci`],
    ['nested too deeply', `${'eval '.repeat(7)}npm ci`],
    ['nested too deeply', `${'nice '.repeat(9)}npm ci`],
    ['command is over 2 MB', `npm ci # ${'x'.repeat(2_200_000)}`],
    ['file is over 2 MB', write(`console.log(1)\n${'x'.repeat(2_200_000)}`)],
    ['regex took over 250 ms', STALLS],
    ['too large', `npm ci # ${'x'.repeat(9_000_000)}`],
  ])('tells the user and doctor: %s', async (why, call) => {
    const box = sandbox({ spawn: why === 'too large' });
    const rules = await stateRules(box.context(), ['Keep it short', 'Never use npm', 'Never use console.log']);
    await changeGuard(box.context(), rules[0].id, { set: SLOW });
    expect((await box.tool('PreToolUse', call)).notice).toMatch(new RegExp(`could not check this call.*${why}`));
    expect(readFaults(box.store).map(({ message }) => message)).toContainEqual(expect.stringContaining(why));
  });

  it('says so to `check`', async () => {
    const box = sandbox();
    const [{ id }] = await stateRules(box.context(), ['Never use npm']);
    const { unchecked } = await checkCommand(box.context(), `${'true\n'.repeat(5_000)}npm ci`);
    expect(unchecked).toEqual([{ id, why: 'it has over 5000 commands' }]);
  });

  it('does not take what it had no time to find for missing', () => {
    const [guard] = armed({ on: 'run', require: { command: { regex: '(a+)+$' } } });
    expect(judge([{ guard }], bash('b'), { root: '/repo' })).toMatchObject([{ outcome: 'broken' }]);
    expect(judge([{ guard }], bash(`${STALLS}; ls`), { root: '/repo' })).toEqual([]);
  });

  it('does not do so for a loop with many values', () => {
    const [guard] = armed({ on: 'read', forbid: { path: '.env' } });
    const loop = bash(`for f in ${'a '.repeat(30)}.env; do cat $f; done`);
    expect(judge([{ guard }], loop, { root: '/repo' })).toMatchObject([{ outcome: 'broken' }]);
  });

  it("leaves the user's own guards their time, however slow the repository's are", () => {
    const team = Array.from({ length: 20 }, () => ({ scope: 'team', guard: SLOW }));
    const own = { scope: 'global', guard: armed({ on: 'run', forbid: { command: { regex: '^npm', each: true } } })[0] };
    const gaveUp = new Set();
    const findings = judge([...team, own], bash(`${STALLS}; npm ci`), { root: '/repo' }, (rule) => gaveUp.add(rule));
    expect(findings).toMatchObject([{ rule: own, outcome: 'broken' }]);
    expect(gaveUp).toEqual(new Set(team));
  });
});
