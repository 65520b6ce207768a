import { describe, expect, it } from 'vitest';
import { tryOnHistory } from '../../../lib/commands/replay/trial.ts';
import { armGuards } from '../../../lib/guards/arm.ts';
import { sandbox } from '../../support/sandbox.ts';
import { transcript } from '../../support/transcript.ts';

const NO_NPM = { on: 'run', forbid: { command: 'npm' } };
const times = (count, command) => Array.from({ length: count }, (_, at) => command.replace('#', at));

function trial(guard, commands, folder = (box) => box.cwd) {
  const box = sandbox();
  commands
    .reduce((session, command) => session.run(command), transcript({ cwd: folder(box) }).user('go'))
    .save(box.configDir);
  return tryOnHistory(box.context({ transcripts: undefined }), armGuards(guard).guards);
}

describe('the trial of a guard', () => {
  it('counts a call once, and shows different calls with their secrets redacted', async () => {
    const token = `ghp_${'a1B2c3'.repeat(6)}`;
    const commands = ['ls', 'npm ci && npm test', 'npm ci && npm test', `npm publish --token ${token}`];
    const result = await trial([NO_NPM, { on: 'run', forbid: { command: 'npm ci' } }], commands);
    expect(result).toMatchObject({ sessions: 1, calls: 4, stopped: 3, stopsMuch: false });
    expect(result.examples).toEqual(['npm ci && npm test', expect.stringContaining('npm publish')]);
    expect(result.examples.join()).not.toContain(token);
  });

  it('leaves out the sessions of other projects', async () => {
    const result = await trial(NO_NPM, ['npm ci'], () => sandbox({ name: 'other' }).cwd);
    expect(result).toEqual({ sessions: 0, calls: 0, stopped: 0, examples: [], stopsMuch: false });
  });

  const afterReading = { on: 'run', require: { did: 'Read docs/setup.md' } };
  it.each([
    ['a guard that stops many different calls', NO_NPM, [...times(25, 'npm run a#'), ...times(25, 'ls #')], true],
    ['the same with little history', NO_NPM, times(30, 'npm run a#'), false],
    ['one violation that was repeated', NO_NPM, [...times(25, 'npm test'), ...times(25, 'ls #')], false],
    ['violations that are a small share', NO_NPM, [...times(16, 'npm run a#'), ...times(120, 'ls #')], false],
    ['a step that was missed once', afterReading, times(50, 'ls #'), false],
  ])('tells whether %s is much ordinary work', async (_, guard, commands, stopsMuch) => {
    const result = await trial(guard, commands);
    expect(result.stopped).toBeGreaterThan(0);
    expect(result.stopsMuch).toBe(stopsMuch);
  });
});
