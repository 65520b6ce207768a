import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { statusOf } from '../../lib/commands/status.ts';
import { shellWord } from '../../lib/rules/command-line.ts';
import { bundledRunner } from '../support/bundles.ts';
import { filesIn, sandbox } from '../support/sandbox.ts';
import { REPO, scratchDir, scratchEnv } from '../support/scratch.ts';

it('gives the shell any text as one word, on one line', () => {
  const unit = fc.constantFrom(...'a1é -~=;&|$`"\'\\()<>{},*?!#\n\r\t\u0085');
  const texts = fc.sample(fc.string({ unit }), 500);
  const input = `printf '%s\\0' ${texts.map(shellWord).join(' ')}`;
  const cwd = scratchDir();
  const printed = execFileSync('bash', { input, cwd, env: scratchEnv(cwd), encoding: 'utf8' });
  expect(input).not.toContain('\n');
  expect(printed.split('\0').slice(0, -1)).toEqual(texts);
});

it.each(['a;touch X', "a'$(touch X)'", '--help'])('prints an undo that retires the rule with the id %s', async (id) => {
  const box = sandbox({
    files: {
      '.claude/instincts/a.md': `---\nid: ${JSON.stringify(id)}\nconfidence: 0.9\n---\nUse tabs in Makefiles.\n`,
    },
  });
  const notice = (await box.start()).notice + (await box.say('Go on')).notice;
  const [, undo] = /Undo: !(.*)/.exec(notice);
  const script = `instincts() { node "$RUNNER" "$@"; }\n${undo}`;
  execFileSync('bash', ['-c', script], { cwd: box.cwd, env: { ...box.env, RUNNER: await bundledRunner() } });
  expect(existsSync(join(box.cwd, 'X'))).toBe(false);
  expect(statusOf(box.context()).instincts.filter(({ active }) => active)).toEqual([]);
});

it('is the only way in which the source puts an id or a path into a command', () => {
  const byHand = /instincts (?:[a-z-]+ |\$\{\w+\} ){1,3}['"]?\$\{[\w.?]*(?:id|Id|path|file|name)\}/;
  const files = Object.entries(filesIn(join(REPO, 'lib')));
  expect(files.filter(([, text]) => byHand.test(text)).map(([path]) => path)).toEqual([]);
});
