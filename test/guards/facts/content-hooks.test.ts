// Guards about a file's text, from `add` to the hook's answer.
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { sandbox } from '../../support/sandbox.ts';

async function guarded(rule, guard, files) {
  const box = sandbox({ files });
  expect(await box.cli(['add', rule, '--guard', JSON.stringify(guard)])).toMatchObject({ code: 0 });
  let session = 0;
  return { box, decisionOn: async (call) => (await box.tool('PreToolUse', call, `s${session++}`)).decision };
}
const write = (box, path, content) => ({ tool: 'Write', input: { file_path: join(box.cwd, path), content } });

it('finds the parser from the bundled hook', async () => {
  const { box } = await guarded('No casts', { on: 'edit', forbid: { code: '<as-cast>' } });
  const { tool, input } = write(box, 'a.ts', 'const a = b as User;');
  const { reason } = await box.hook('PreToolUse', { tool_name: tool, tool_input: input }, { env: {} });
  expect(reason).toContain('adds an `as` cast to a.ts');
});

it('asks for a header only of the files that another text marks', async () => {
  const guard = { on: 'edit', forbid: { file: 'useState(', not: { file: "'use client'" } } };
  const { box, decisionOn } = await guarded('Mark client components', guard, {
    'a.tsx': 'a()',
    'old.tsx': 'useState(1)',
  });
  expect(await decisionOn(write(box, 'a.tsx', 'useState(1)'))).toBe('deny');
  expect(await decisionOn(write(box, 'a.tsx', "'use client'\nuseState(1)"))).toBeUndefined();
  expect(await decisionOn(write(box, 'old.tsx', 'useState(2)'))).toBeUndefined();
});

it('stops a secret written through an MCP server, and one about to be committed', async () => {
  const guard = { on: ['edit', 'commit'], forbid: { added: '<secret>' } };
  const { box, decisionOn } = await guarded('No secrets in code', guard);
  const content = 'const password = "hunter2!x9";';
  expect(await decisionOn({ tool: 'mcp__fs__write_file', input: { path: 'a.ts', content } })).toBe('deny');
  box.write('a.ts', 'const password = process.env.PASSWORD;');
  expect(await decisionOn('git add -A && git commit -m x')).toBeUndefined();
  box.write('a.ts', content);
  expect(await decisionOn('git add -A && git commit -m x')).toBe('deny');
});

it('takes an edit through an MCP server for one that needs a new test run', async () => {
  const { box } = await guarded('Test first', { on: 'commit', require: { did: '<tests>' } });
  const edit = { tool: 'mcp__fs__write_file', input: { path: join(box.cwd, 'a.ts'), content: 'a' } };
  await box.tool('PostToolUse', 'npm test');
  box.write('a.ts', 'a');
  expect((await box.tool('PreToolUse', 'git add -A && git commit -m x')).decision).toBeUndefined();
  await box.tool('PostToolUse', edit);
  expect((await box.tool('PreToolUse', 'git add -A && git commit -m x')).decision).toBe('deny');
});
