// The runner, the rules that it makes, and the hook that watches the standards.
import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { contradictRule } from '../../lib/commands/contradict.ts';
import { addConvention, removeConvention } from '../../lib/commands/conventions/added.ts';
import { learnConventions } from '../../lib/commands/conventions/conventions.ts';
import { forgetRule } from '../../lib/commands/forget.ts';
import { undo } from '../../lib/commands/undo.ts';
import { DOCUMENT } from '../../lib/conventions/document.ts';
import { upkeep } from '../../lib/session/upkeep.ts';
import { readLibrary } from '../../lib/store/library.ts';
import { filesIn, run, sandbox } from '../support/sandbox.ts';
import { REPO } from '../support/scratch.ts';
import { HOUSES } from './houses.ts';
import { each } from './repo.ts';

const NAMES = ['cart', 'order', 'refund'];
const moduleIn = (quote) => (name) => [
  `src/${name}.ts`,
  `export function ${name}Total() {\n  // log.warn({ old: true });\n  log.info({ step: 1 }, ${quote}adding up${quote});\n}\n`,
];
const SHOP = { ...each(NAMES, moduleIn("'")), 'src/legacy.ts': 'export function old() {\n\n  console.log(1);\n}\n' };
const QUOTES = 'Write TypeScript/JavaScript strings in single quotes.';
const inDays = (days) => new Date(Date.now() + days * 86_400_000);
const activeIn = (context) =>
  readLibrary(context)
    .rules.filter(({ active }) => active)
    .map(({ text }) => text);
const byKey = ({ conventions }, key) => conventions.find((found) => found.key === key);

describe('instincts conventions', () => {
  test('writes one file in the repository, and what a newcomer would get wrong reaches the next session', async () => {
    const box = sandbox({ files: { ...HOUSES.classicDotnet.files, ...HOUSES.python.files, ...SHOP } });
    const { filesRead, conventions } = await box.json(['conventions']);
    expect(filesRead).toBeLessThanOrEqual(50);
    expect(box.git('status', '--porcelain', '-uall')).toBe(`?? ${DOCUMENT}\n`);

    const enforced = conventions.filter(({ status, withheld }) => status === 'enforced' && !withheld);
    const { instincts } = await box.json(['status']);
    expect(instincts.map(({ rule }) => rule).sort()).toEqual(enforced.map(({ rule }) => rule).sort());
    expect(instincts.every(({ active, confidence, guarded }) => active && confidence === 0.7 && !guarded)).toBe(true);
    const { context } = await box.start();
    expect(context).toContain('Write C# tests with xUnit.');
    expect(context).not.toContain('Indent Python code with 4 spaces.');
    expect(box.read(DOCUMENT)).toContain('Indent Python code with 4 spaces.');
    expect(box.read(DOCUMENT) + (await box.cli(['conventions'])).stdout).not.toMatch(/enforc/i);
    expect(Object.values(filesIn(box.store)).join()).not.toContain('m_service');
  });

  test('writes the sections, the evidence and a history that grows only on a change', async () => {
    const box = sandbox({ files: { ...SHOP, 'src/legacy.ts': 'run("`a` <b>", { password: "hunter2-Secret9" });\n' } });
    await learnConventions(box.context({ now: new Date('2026-03-01') }));
    const first = box.read(DOCUMENT);
    expect(first.match(/^##? .*/gm)).toEqual([
      ...['# House Conventions — app', '## Naming', '## Folder Layout', '## DI Registration', '## Error Handling'],
      ...['## Test Conventions', '## Code Style', '## Revision history'],
    ]);
    expect(first).toContain('### Quotes (TypeScript/JavaScript) — tentative\n\n**Pattern:** Write');
    expect(first).toContain("- `src/cart.ts:3` — `log.info({ step: 1 }, 'adding up');`");
    expect(first).toContain('**Counter-examples:**\n- `src/legacy.ts:1` — `` run("`a` <b>"');
    expect(first).not.toContain('hunter2');

    await learnConventions(box.context({ now: new Date('2026-03-02') }));
    expect(box.read(DOCUMENT)).toBe(first);
    rmSync(join(box.cwd, 'src/legacy.ts'));
    await learnConventions(box.context({ now: new Date('2026-03-03') }));
    expect(box.read(DOCUMENT).match(/^\| 2026-\S+ \| \w+/gm)).toEqual([
      '| 2026-03-01 | Initial',
      '| 2026-03-03 | Detected',
    ]);
  });

  test('says so in an empty folder without git, and writes nothing there', async () => {
    const box = sandbox();
    const cwd = join(box.home, 'empty');
    mkdirSync(cwd);
    expect(await box.cli(['conventions'], { cwd })).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('No conventions found'),
    });
    expect(filesIn(cwd)).toEqual({});
  });

  test('takes a limit, refuses one that is no count, and can write nothing', async () => {
    const box = sandbox({ files: SHOP });
    expect((await box.json(['conventions', '--max-files', '2', '--dry-run'])).filesRead).toBe(2);
    expect(existsSync(join(box.cwd, '.claude'))).toBe(false);
    expect(await box.cli(['conventions', '--max-files', 'many'])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('whole number'),
    });
  });

  test.skipIf(process.platform === 'win32')('does not write through a link', async () => {
    const box = sandbox({ files: { ...SHOP, '.claude/pilot/knowledge/notes.md': 'mine\n' } });
    symlinkSync('notes.md', join(box.cwd, DOCUMENT));
    await expect(learnConventions(box.context())).rejects.toThrow(/is a link/);
    expect(box.read(DOCUMENT)).toBe('mine\n');
  });
});

describe('the rules', () => {
  test('do not change or climb on a second run', async () => {
    const box = sandbox({ files: SHOP });
    await learnConventions(box.context());
    const before = filesIn(box.ruleDir);
    expect((await learnConventions(box.context())).rules).toEqual({ started: 0, retired: 0 });
    expect(filesIn(box.ruleDir)).toEqual(before);
  });

  test('follow the code when its style changes, and back again', async () => {
    const box = sandbox({ files: SHOP });
    const quotesAfterWriting = async (quote) => {
      for (const name of NAMES) box.write(...moduleIn(quote)(name));
      await learnConventions(box.context());
      return activeIn(box.context()).filter((text) => text.includes('quotes'));
    };
    expect(await quotesAfterWriting("'")).toEqual([QUOTES]);
    expect(await quotesAfterWriting('"')).toEqual([QUOTES.replace('single', 'double')]);
    expect(await quotesAfterWriting("'")).toEqual([QUOTES]);
  });

  test('outlast a smaller sample', async () => {
    const box = sandbox({ files: SHOP });
    await learnConventions(box.context());
    await learnConventions(box.context(), { maxFiles: 2 });
    expect(activeIn(box.context())).toContain(QUOTES);
  });

  test('stay while their citations are true, and fade when they are not', async () => {
    const box = sandbox({ files: SHOP });
    await learnConventions(box.context());
    const all = activeIn(box.context());
    const later = box.context({ now: inDays(30) });
    await upkeep(later);
    expect(activeIn(later)).toEqual(all);

    for (const name of NAMES) box.write(...moduleIn('"')(name));
    const last = box.context({ now: inDays(60) });
    await upkeep(last);
    expect(activeIn(last)).not.toContain(QUOTES);
  });

  test.each([
    ['forget', forgetRule],
    ['contradict', contradictRule],
    ['undo', undo],
  ])('do not come back after %s', async (_, takeBack) => {
    const box = sandbox({ files: SHOP });
    await takeBack(box.context(), byKey(await learnConventions(box.context()), 'quotes').ruleId);
    expect(byKey(await learnConventions(box.context()), 'quotes').withheld).toBe('you took it back');
    expect(activeIn(box.context())).not.toContain(QUOTES);
  });

  test('give way to what the user has said', async () => {
    const box = sandbox({ files: SHOP });
    await learnConventions(box.context());
    await box.cli(['add', 'Always use double quotes, not single quotes']);
    expect(byKey(await learnConventions(box.context()), 'quotes').withheld).toMatch(/says otherwise/);
    expect(activeIn(box.context())).not.toContain(QUOTES);
  });

  test('do not come from files that the agent wrote', async () => {
    const box = sandbox({ files: SHOP });
    await box.tool('PostToolUse', { tool: 'Write', input: { file_path: join(box.cwd, 'src/cart.ts'), content: '' } });
    expect(byKey(await learnConventions(box.context()), 'quotes')).toMatchObject({
      status: 'enforced',
      withheld: expect.stringContaining('agent'),
    });
    expect(activeIn(box.context())).not.toContain(QUOTES);
  });
});

describe('what need not be said', () => {
  test('is what the formatter fixes, and its earlier rule leaves with a notice', async () => {
    const box = sandbox({ files: SHOP });
    await box.cli(['conventions']);
    expect((await box.start()).context).toContain(QUOTES);
    box.write('.prettierrc', '{ "singleQuote": true }');
    expect((await box.cli(['conventions'], { agent: 's1' })).stdout).toContain(`No longer a rule: ${QUOTES}`);
    const next = await box.start('s2');
    expect(next.notice).toContain(QUOTES);
    expect(activeIn(box.context())).not.toContain(QUOTES);
  });
});

describe('a guard on a convention', () => {
  const guard = { on: 'run', forbid: { command: 'npm' }, wrong: 'npm i', right: 'pnpm i' };
  const offer = (box, id, given) => box.cli(['conventions', 'guard', id, JSON.stringify(given)], { agent: 's1' });

  test('stops the call, and outlasts the next run', async () => {
    const box = sandbox({ files: HOUSES.typescript.files });
    const { ruleId } = byKey(await learnConventions(box.context()), 'package_manager');
    expect((await offer(box, ruleId, guard)).code).toBe(0);
    await learnConventions(box.context({ now: inDays(2) }));
    expect((await box.tool('PreToolUse', 'npm i left-pad')).decision).toBe('deny');
  });

  test('is refused if its examples belie it, or if the rule is no convention', async () => {
    const box = sandbox({ files: SHOP });
    const { ruleId } = byKey(await learnConventions(box.context()), 'quotes');
    expect((await offer(box, ruleId, { ...guard, wrong: 'yarn' })).stderr).toContain('The guard is wrong');
    const { id } = await box.json(['add', 'Keep answers short']);
    expect((await offer(box, id, guard)).stderr).toContain('not the rule of a convention');
  });
});

describe('what the model adds', () => {
  const rule = 'Pass log data as an object before the message';
  const addition = {
    key: 'log_fields',
    rule,
    section: 'style',
    cite: NAMES.map((name) => `src/${name}.ts:3:log.info({`),
    against: [],
  };

  test('becomes a rule, survives later runs and moved lines, and can be removed', async () => {
    const box = sandbox({ files: SHOP });
    await addConvention(box.context(), addition);
    expect(activeIn(box.context())).toContain(rule);
    box.write('src/cart.ts', `\n\n${box.read('src/cart.ts')}`);
    expect(byKey(await learnConventions(box.context()), 'log_fields')).toMatchObject({
      status: 'enforced',
      evidence: [{ line: 5 }, { line: 3 }, { line: 3 }],
    });
    await removeConvention(box.context(), 'log_fields');
    expect(activeIn(box.context())).not.toContain(rule);
    expect(box.read(DOCUMENT)).not.toContain(rule);
  });

  test('is tentative with too many counter-examples, and no rule if one file is all it cites', async () => {
    const box = sandbox({ files: { ...SHOP, 'src/many.ts': 'log.info({});\n'.repeat(3) } });
    const contested = await addConvention(box.context(), { ...addition, against: ['src/legacy.ts:3:console.log('] });
    expect(byKey(contested, 'log_fields')).toMatchObject({
      status: 'tentative',
      counterExamples: [{ file: 'src/legacy.ts' }],
    });
    await addConvention(box.context(), { ...addition, cite: [1, 2, 3].map((line) => `src/many.ts:${line}:log.info`) });
    expect(activeIn(box.context())).not.toContain(rule);
  });

  test.each([
    ['src/cart.ts:3', 'expected <file>:<line>:<words'],
    ['src/gone.ts:3:log.info', 'no such file'],
    ['../app/src/cart.ts:3:log.info', 'no such file'],
    ['src/cart.ts:99:log.info', 'those words are on line 3'],
    ['src/cart.ts:3:log.error', 'not in the file'],
    ['src/cart.ts:2:log.warn', 'comments and strings'],
    ['src/cart.ts:3:adding up', 'comments and strings'],
    ['src/cart.ts:3:(', 'at least 4'],
    ['README.md:1:log.info', 'prose'],
  ])('is refused whole for the citation %s', async (citation, cause) => {
    const box = sandbox({ files: { ...SHOP, 'README.md': 'log.info\n' } });
    await expect(addConvention(box.context(), { ...addition, cite: [...addition.cite, citation] })).rejects.toThrow(
      cause,
    );
    expect(existsSync(join(box.cwd, DOCUMENT))).toBe(false);
  });

  test('the command lines of the skill work as written', async () => {
    const box = sandbox({ files: { ...HOUSES.typescript.files, ...SHOP } });
    const skill = readFileSync(join(REPO, 'skills/convention-learner/SKILL.md'), 'utf8');
    const lines = [...skill.matchAll(/```bash\n(.*?)```/gs)].map(([, block]) => block).join('');
    const { ruleId } = byKey(await learnConventions(box.context()), 'package_manager');
    const script = `set -e\ninstincts() { node "$BIN" "$@"; }\n${lines.replace('<rule>', ruleId)}`;
    const { code, stdout } = await run('bash', ['-c', script], {
      cwd: box.cwd,
      env: { ...box.env, BIN: join(REPO, 'lib/cli/bin.js') },
    });
    expect({ code, stdout }).toEqual({
      code: 0,
      stdout: expect.stringMatching(/Given to the agent \(\d+\).*Added as.*Removed log_fields.*Guard added/s),
    });
  });
});

describe('the hook', () => {
  const files = { ...SHOP, '.editorconfig': '[*]\nindent_style = space\n', 'pnpm-lock.yaml': 'lockfileVersion: 9\n' };
  const write = (box, path, session) =>
    box.tool(
      'PostToolUse',
      { tool: 'Write', input: { file_path: join(box.cwd, path), content: 'if (a) {\n\trun();\n}\n' } },
      session,
    );
  const violationsIn = (box) =>
    Object.values(filesIn(join(box.store, 'events')))
      .join('')
      .match(/"type":"violation".*/g) ?? [];

  test('tells the agent of a broken standard once a session, and records every time', async () => {
    const box = sandbox({ files });
    await learnConventions(box.context());
    const told = await write(box, 'src/new.ts');
    expect(told.context).toContain(
      'src/new.ts now has tabs as indentation, but .editorconfig:2 declares indent style: space',
    );
    expect(told.notice).toBe('');
    expect((await write(box, 'src/other.ts')).context).not.toContain('tabs');
    expect((await write(box, 'src/other.ts', 's2')).context).toContain('tabs');
    expect((await box.tool('PostToolUse', 'npm install left-pad')).context).toContain(
      'this project uses pnpm (pnpm-lock.yaml)',
    );
    expect((await box.tool('PostToolUse', 'npm ci')).context).toBe('');
    expect(violationsIn(box)).toHaveLength(5);
  });

  test('judges an edit within its whole file', async () => {
    const box = sandbox({ files });
    await learnConventions(box.context());
    const edit = (originalFile) =>
      box.tool(
        'PostToolUse',
        { tool: 'Edit', input: { file_path: join(box.cwd, 'src/a.ts'), old_string: 'one', new_string: 'one\n\ttwo' } },
        's1',
        { tool_response: { originalFile } },
      );
    expect((await edit('const table = `\none\n`;\n')).context).not.toContain('tabs');
    expect((await edit('one\n')).context).toContain('tabs');
  });

  test('keeps silent outside the project, and once the config has changed', async () => {
    const box = sandbox({ files });
    await learnConventions(box.context());
    await write(box, '../scratch.ts');
    await write(box, 'node_modules/a/index.js');
    box.write('.editorconfig', '[*]\nindent_style = tab\n');
    rmSync(join(box.cwd, 'pnpm-lock.yaml'));
    await write(box, 'src/new.ts');
    await box.tool('PostToolUse', 'npm install');
    expect(violationsIn(box)).toEqual([]);
  });
});
