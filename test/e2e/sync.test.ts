import { mkdirSync, readdirSync, readFileSync, symlinkSync, watch } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { beforeAll, describe, expect, it } from 'vitest';
import { addRule } from '../../lib/commands/add.ts';
import { sync } from '../../lib/commands/sync/sync.ts';
import { entryOf, renderEntries } from '../../lib/formats/sync/entries.ts';
import { textOf } from '../support/claude.ts';
import { sandbox } from '../support/sandbox.ts';

const RULE = 'Keep summaries to three sentences';
const GLOBAL_RULE = 'Answer in British English';
const timesIn = (request, text) => textOf(request).split(text).length - 1;
const syncTo = (box, ...to) => sync(box.context(), { to }, () => true);

describe('a synced rule in real Claude Code', () => {
  let home;
  let projects = 0;
  const opening = async (box, options) => (await box.claude({ prompts: ['Hello'], ...options })).main[0];

  async function project(files = {}, rule = RULE) {
    const box = sandbox({ home, name: `app${++projects}`, files });
    await addRule(box.context(), { text: rule });
    return box;
  }

  beforeAll(async () => {
    const box = sandbox();
    home = box.home;
    await box.install();
    await addRule(box.context(), { text: GLOBAL_RULE, global: true });
  });

  it.each([
    ['memory', 'memory', {}, true],
    ['CLAUDE.md', 'claude', {}, true],
    ['AGENTS.md', 'agents', {}, true],
    ['an AGENTS.md that CLAUDE.md imports', 'agents', { 'CLAUDE.md': 'See @AGENTS.md\n' }, true],
    ['an AGENTS.md that a CLAUDE.md hides', 'agents', { '.claude/CLAUDE.md': '# Notes\n' }, false],
    ['a file of another tool', 'cursor', {}, false],
  ])('is in the request once from %s', async (_, target, files, isLoaded) => {
    const box = await project(files);
    await syncTo(box, target);
    const request = await opening(box);
    expect([RULE, GLOBAL_RULE, `🟡 ${RULE}`].map((text) => timesIn(request, text))).toEqual([1, 1, Number(isLoaded)]);
  });

  it('is in the request once when the session starts in a subfolder, where the import is not followed', async () => {
    const box = await project({ 'CLAUDE.md': '@AGENTS.md\n', 'src/a.ts': '' });
    await syncTo(box, 'agents');
    await box.start();
    expect(timesIn(await opening(box, { cwd: join(box.cwd, 'src') }), RULE)).toBe(1);
  });

  it('is injected while its path-scoped file is not loaded, and the host loads that file for those paths', async () => {
    const rule = 'In src/**, sort the keys of every table';
    const box = await project({ 'src/a.ts': 'export {};\n' }, rule);
    await syncTo(box, 'rules');
    const read = { tool: 'Read', input: { file_path: join(box.cwd, 'src/a.ts') } };
    const { main } = await box.claude({ prompts: ['Hello'], script: [read] });
    expect([timesIn(main[0], rule), timesIn(main[0], `🟡 ${rule}`), timesIn(main[1], `🟡 ${rule}`)]).toEqual([1, 0, 1]);
  });

  it('still reaches a subagent that does not read CLAUDE.md', async () => {
    const box = await project();
    await syncTo(box, 'claude');
    const input = { description: 'Look', prompt: 'SCOUT the code', subagent_type: 'Explore', run_in_background: false };
    const { requests } = await box.claude({
      prompts: ['Hello'],
      script: [{ tool: 'Agent', input }],
      subagents: { SCOUT: ['Done'] },
    });
    const request = requests.find(({ lane }) => lane === 'SCOUT');
    expect(timesIn(request, RULE)).toBe(1);
  });

  it('is synced unasked at 0.95 when the setting is on, and is in that very session once', async () => {
    const box = await project({ 'CLAUDE.md': '# Notes\n' });
    for (const _ of [2, 3, 4]) await addRule(box.context(), { text: RULE });
    box.write(join(box.store, 'config.json'), '{"auto_sync": true}');
    const { main, notices, events } = await box.claude({ prompts: ['Hello'] });
    box.write(join(box.store, 'config.json'), '{}');
    expect([timesIn(main[0], RULE), timesIn(main[0], `🟢 ${RULE}`)]).toEqual([1, 1]);
    expect(JSON.stringify([notices, events])).toContain('Instincts synced CLAUDE.md: added');
  });

  it('cannot import a file, however it is worded', async () => {
    const markup = ['`', '``', '*', '**', '_', '~~', '\\', '[', '](', ')', '(', '<b>', '<a t="', '">', '<!--', '-->'];
    const pieces = fc.constantFrom(...markup, ' ', ' ', 'x', 'http://x.test/', '@key.md ', '@key.md', '`@key.md`');
    const texts = fc.sample(fc.array(pieces, { minLength: 2, maxLength: 9, size: 'max' }), 1500);
    const entries = texts.map((text) => entryOf({ text: `${text.join('')} end`, category: '', confidence: 1 }));
    const box = await project({
      'CLAUDE.md': `${renderEntries(entries)}\n\n@control.md\n`,
      'key.md': 'IMPORTED-KEY',
      'control.md': 'IMPORTED-CONTROL',
    });
    const request = await opening(box);
    expect([timesIn(request, 'IMPORTED-KEY'), timesIn(request, 'IMPORTED-CONTROL')]).toEqual([0, 1]);
  });
});

describe('the sync command', () => {
  it('shows a diff, writes only when it is no dry run, and exits 1 on a hand edit', async () => {
    const box = sandbox({ files: { 'CLAUDE.md': '# Notes\n' } });
    await addRule(box.context(), { text: RULE });
    expect((await box.cli(['sync', '--dry-run'])).stdout).toContain(`+- 🟡 ${RULE}`);
    expect(box.read('CLAUDE.md')).toBe('# Notes\n');
    expect((await box.json(['sync'])).files).toMatchObject([{ path: 'CLAUDE.md', status: 'updated', added: [RULE] }]);
    box.write('CLAUDE.md', box.read('CLAUDE.md').replace('three', 'two'));
    expect(await box.cli(['sync'])).toMatchObject({ code: 1, stdout: expect.stringContaining('edited by hand') });
    expect((await box.cli(['sync', '--to', 'emacs'])).code).toBe(2);
  });

  it('names the files that still hold a rule that is forgotten, or reversed in a prompt', async () => {
    const box = sandbox();
    const { rule } = await addRule(box.context(), { text: RULE });
    await addRule(box.context(), { text: 'Use uv, not pip' });
    await syncTo(box, 'claude', 'cursor');
    const holders = 'is still in CLAUDE.md, .cursor/rules/instincts.mdc: run';
    expect((await box.cli(['forget', rule.id])).stdout).toContain(`${holders} "instincts sync"`);
    expect((await box.say('From now on, use pip, not uv')).notice).toContain(
      `"Use uv, not pip" ${holders} "!instincts sync"`,
    );
  });

  it('leaves every file whole when it is killed, and the next run finishes and tidies up', async () => {
    const notes = '- a line of my own\n'.repeat(200_000);
    for (const moment of [1, 2]) {
      const box = sandbox();
      await addRule(box.context(), { text: RULE });
      mkdirSync(join(box.cwd, 'docs'));
      const file = box.write('docs/agents.md', notes);
      symlinkSync(file, join(box.cwd, 'CLAUDE.md'));
      let changes = 0;
      let watcher;
      const onSpawn = (child) => {
        watcher = watch(join(box.cwd, 'docs'), () => ++changes === moment && child.kill('SIGKILL'));
      };
      await box.cli(['sync'], { onSpawn });
      watcher.close();
      const left = readFileSync(file, 'utf8');
      expect((await syncTo(box)).problems).toEqual([]);
      expect(box.read('CLAUDE.md')).toContain(RULE);
      expect(left === notes || left === box.read('CLAUDE.md')).toBe(true);
      expect(readdirSync(join(box.cwd, 'docs'))).toEqual(['agents.md']);
    }
  });
});
