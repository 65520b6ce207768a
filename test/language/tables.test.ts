import { afterAll, expect, it, vi } from 'vitest';

// The next test file must not get the changed tables.
afterAll(() => void vi.resetModules());

/** The modules afresh, after `extend` has changed a table and before anything has read it. */
async function withTable(path, extend) {
  vi.resetModules();
  extend(await import(path));
  const { compare } = await import('../../lib/rules/similarity.ts');
  const { meaningOf } = await import('../../lib/rules/meaning.ts');
  return {
    relation: (a, b) => compare(meaningOf(a), meaningOf(b)).relation,
    ...(await import('../../lib/detect/detect.ts')),
    ...(await import('../../lib/guards/compile.ts')),
    ...(await import('../../lib/guards/facts/tokens.ts')),
    ...(await import('../../lib/rules/support.ts')),
    ...(await import('../../lib/rules/topic.ts')),
    ...(await import('../../lib/rules/triggers.ts')),
  };
}

it('makes a tool known to every reader by one word in the table', async () => {
  const answers = ({ detect, compileGuards, relation, supports, topicOf, triggersOf }) => ({
    detected: JSON.stringify(detect('We only use zorbcheck').rules).includes('zorbcheck'),
    guarded: compileGuards('Never use zorbcheck').length > 0,
    replaces: relation('Use zorbcheck', 'Use mypy') === 'opposite',
    contradicts: supports('use zorbcheck', 'Use mypy') === 'reversed',
    listed: topicOf('Use zorbcheck').stack === 'python',
    triggers: triggersOf('Keep zorbcheck strict and quiet').includes('zorbcheck'),
  });
  const table = '../../lib/language/tools.ts';
  const before = answers(await withTable(table, () => {}));
  const after = answers(
    await withTable(table, ({ TOOL_GROUPS }) =>
      TOOL_GROUPS.find(({ tools }) => tools.includes('mypy')).tools.push('zorbcheck'),
    ),
  );
  expect(Object.keys(before).filter((reader) => before[reader])).toEqual([]);
  expect(Object.keys(after).filter((reader) => !after[reader])).toEqual([]);
});

it('makes a file type known to every reader by one row in the table', async () => {
  const answers = ({ compileGuards, visibleSource, topicOf, triggersOf }) => ({
    byName: JSON.stringify(compileGuards('Never use `eval` in Zorb files')).includes('*.zb'),
    byExtension: JSON.stringify(compileGuards('Never edit main.zb')).includes('main.zb'),
    masked: !visibleSource('go # eval', 'main.zb', 'code').includes('eval'),
    listed: topicOf('Keep Zorb modules small').stack === 'zorb',
    triggers: triggersOf('Keep Zorb modules small').includes('*.zb'),
  });
  const table = '../../lib/language/file-types.ts';
  const row = { name: 'Zorb', extensions: ['zb'], words: ['zorb'], syntax: 'shell', stack: 'zorb' };
  const before = answers(await withTable(table, () => {}));
  const after = answers(await withTable(table, ({ FILE_TYPES }) => FILE_TYPES.push(row)));
  expect(Object.keys(before).filter((reader) => before[reader])).toEqual([]);
  expect(Object.keys(after).filter((reader) => !after[reader])).toEqual([]);
});

it.each([
  ['Use tofu', 'Use terraform', 'opposite'],
  ['Always use OpenTofu', 'Always use terraform', 'opposite'],
  ['Always log with pino', 'Use winston instead of pino', 'opposite'],
  ['Use pytest', 'Use vitest', 'unrelated'],
  ['Use terragrunt', 'Use terraform', 'unrelated'],
  ['Never use npm bro', 'Never use npm', 'same'],
  ['From here on, literally never use npm', 'Never use npm', 'same'],
  ['Never write man pages', 'Never write pages', 'unrelated'],
])('relates "%s" to "%s" as %s', async (a, b, expected) => {
  const { compare } = await import('../../lib/rules/similarity.ts');
  const { meaningOf } = await import('../../lib/rules/meaning.ts');
  expect(compare(meaningOf(a), meaningOf(b)).relation).toBe(expected);
});
