import { describe, expect, it } from 'vitest';
import { actionsOf } from '../../../lib/detect/signals/actions.ts';
import { habitSignals } from '../../../lib/detect/signals/habits.ts';
import { objectionSignals } from '../../../lib/detect/signals/objections.ts';
import { SIGNIFICANT } from '../../../lib/detect/signals/signal.ts';

const run = (command) => ({ tool: 'Bash', command });
const say = (text) => ({ text });
const edit = { tool: 'Edit', action: 'patch', path: 'C:\\app\\a.TS' };
const repeat = (count, ...moments) => Array.from({ length: count }, () => moments).flat();
const strong = (signals) =>
  signals.filter(({ significance }) => significance >= SIGNIFICANT).map(({ summary }) => summary);
const habits = (moments) => strong(habitSignals(moments, 's'));

describe('what a call does', () => {
  it.each([
    ['cd app && git add -A && git -C . commit -m "run npm test" | tail', ['git commit']],
    ['pnpm --filter web run lint --fix', ['pnpm lint']],
    ['FOO=1 npx vitest run a.test.ts', ['vitest']],
    ['gh pr view 3; gh pr create --fill', ['gh pr create']],
    ['$TOOL go', []],
  ])('is named alike however `%s` is dressed', (command, names) => {
    expect(actionsOf(run(command))).toEqual(names);
  });
});

describe('a sequence', () => {
  it('is significant when the user keeps asking for its step', () => {
    expect(habits(repeat(3, say('go on'), edit, say('run the linter'), run('rg x'), run('pnpm lint')))).toEqual([
      "edit of .ts files → pnpm lint: 3 times, 3 of them at the user's word.",
    ]);
    expect(habits(repeat(3, say('test, then commit'), run('make test'), run('git commit')))).toContain(
      "make test → git commit: 3 times, 3 of them at the user's word.",
    );
  });

  it.each([
    ['twice only', repeat(2, edit, say('run lint'), run('pnpm lint'))],
    ["the agent's own", repeat(20, say('go on'), edit, run('pnpm lint'))],
    ['a request for a commit', repeat(5, edit, say('commit'), run('git commit'))],
    ['a request for more tests', repeat(5, say('could we add tests for that?'), edit, run('go test'))],
    ['against the word of the user', repeat(5, say("don't run lint"), edit, run('pnpm lint'))],
  ])('is noise when it is %s', (_, moments) => {
    expect(habits(moments)).toEqual([]);
  });
});

describe('a choice of tool', () => {
  it('is significant when the agent dropped a rival at the word of the user', () => {
    expect(habits([run('grep x'), say('try rg'), ...repeat(3, run('rg x'))])).toEqual([
      'rg in place of grep: 3 times in a row.',
    ]);
  });

  it('is noise when the agent chose by itself, or went back', () => {
    expect(habits([run('grep x'), ...repeat(9, run('rg x'))])).toEqual([]);
    expect(habits([run('grep x'), say('try rg'), ...repeat(3, run('rg x')), run('grep y')])).toEqual([]);
  });
});

describe('refusals', () => {
  const refused = (session, key) => ({ kind: 'refusal', subject: 'git push', session, key, example: key });
  const three = [refused('old', 'a'), refused('old', 'b'), refused('s', 'c')];

  it('become significant at the third, counting earlier sessions and each objection once', () => {
    expect(strong(objectionSignals([...three.slice(1), refused('s', 'c')], 's', []))).toEqual([]);
    expect(objectionSignals(three, 's', [])).toMatchObject([
      { count: 1, total: 3, significance: 0.6, keys: ['a', 'b', 'c'] },
    ]);
  });

  it('stay noise when the same session let the command run as often', () => {
    expect(strong(objectionSignals(three, 's', [run('git push')]))).toEqual([]);
  });

  it('are no signal of a session that had none', () => {
    expect(objectionSignals(three, 'other', [])).toEqual([]);
  });
});
