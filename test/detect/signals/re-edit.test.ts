import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { revisionsOf } from '../../../lib/detect/signals/re-edit.ts';
import { callOf } from '../../../lib/hosts/claude-code/call.ts';

const path = '/app/a.ts';
const call = (tool, input, ts, ended = ts + 100) => ({
  kind: 'call',
  call: callOf(tool, input, '/app'),
  ts,
  ended,
  outcome: 'ok',
});
const edit = (before, after, ts = 1000) => call('Edit', { file_path: path, old_string: before, new_string: after }, ts);
const write = (content) => call('Write', { file_path: path, content }, 1000);
const reply = { kind: 'reply', text: 'Done.', ts: 9000 };
const revisions = (steps, text, changed = 30_000) => revisionsOf([...steps, reply], { path, text, changed }, 0);

describe("a change to the agent's edit", () => {
  const wrote = edit('// todo', 'var total = sum(a, b);');

  it('gives the line that the agent wrote and what it has become', () => {
    expect(revisions([wrote], 'import x\nconst total = sum(a, b);\n')).toEqual([
      { wrote: 'var total = sum(a, b);', now: 'const total = sum(a, b);' },
    ]);
  });

  it('counts when the line was deleted, or when a line was put inside the edit', () => {
    expect(revisions([wrote], 'import x\n')).toEqual([{ wrote: 'var total = sum(a, b);' }]);
    expect(revisions([write('open();\nclose();')], 'open();\nflush();\nclose();')).toHaveLength(1);
  });

  it('counts for an earlier edit of the turn, too', () => {
    const later = edit('// end', 'export { total };', 2000);
    expect(revisions([wrote, later], 'let total = sum(a, b);\nexport { total };')).toHaveLength(1);
  });

  it.each([
    ['other lines of the file', [wrote], 'mine();\nvar total = sum(a, b);\n'],
    ['quotes, commas and wrapping', [write(`f("a", 'b')\nx => x`)], `f(\r\n  'a',\r\n  'b',\r\n);\r\n(x) => x;`],
    ['sorted imports', [write('import z\nimport b\n')], 'import b\nimport z\n'],
    ["the agent's own later edit", [wrote, edit('var total', 'let total', 2000)], 'let total = sum(a, b);'],
    ["the agent's own wider edit", [wrote, edit('a();\nvar total = sum(a, b);', 'b();', 2000)], 'b();'],
    ['an edit that failed', [{ ...wrote, outcome: 'blocked' }], '// todo'],
  ])('is not seen in %s', (_, steps, text) => {
    expect(revisions(steps, text)).toEqual([]);
  });

  it("is not the user's while a command of the agent's ran, or the hooks after its edit", () => {
    const fix = call('Bash', { command: 'eslint --fix' }, 20_000, 40_000);
    expect(revisions([wrote, fix], 'const total = 1', 30_000)).toEqual([]);
    expect(revisions([wrote, fix], 'const total = 1', 45_000)).toHaveLength(1);
    expect(revisions([wrote], 'const total = 1', 5000)).toEqual([]);
  });

  it('is never seen in a file that holds what the agent wrote, whatever stands around it', () => {
    fc.assert(
      fc.property(fc.string(), fc.string(), fc.string(), (before, text, after) => {
        expect(revisions([edit('x', text)], before + text + after)).toEqual([]);
      }),
    );
  });
});
