import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { findBlock, replaceBlock } from '../../../lib/formats/sync/block.ts';
import { fromBytes, toBytes } from '../../../lib/formats/sync/bytes.ts';
import { badgeOf, entryOf, parseEntries, renderEntries } from '../../../lib/formats/sync/entries.ts';
import { globsOf } from '../../../lib/formats/sync/globs.ts';
import { compileGuards } from '../../../lib/guards/compile.ts';
import { createInstinct } from '../../../lib/rules/create.ts';

const awkward = ['\n', '<!-- instincts:end -->', '<!--', '**', '`', '```', '@', '\\', '### ', '🟢', '\ud83d', '\udc90'];
const wording = fc
  .array(fc.oneof(fc.constantFrom(...awkward), fc.string()), { maxLength: 8 })
  .map((pieces) => `${pieces.join('')}x`);

describe('the entries of a block', () => {
  it('groups rules by category, each with its badge', () => {
    const content = renderEntries([
      entryOf({ text: 'Never push to main', category: 'version-control', confidence: 0.95 }),
      entryOf({ text: 'Use uv instead of pip', category: 'python-pkg', confidence: 0.75 }),
    ]);
    expect(content).toContain(
      '### Tool Preferences\n\n- 🟡 Use uv instead of pip\n\n### Version Control\n\n- 🟢 Never push to main',
    );
  });

  it('changes badge at 0.5, 0.7 and 0.9', () => {
    expect([0.3, 0.49, 0.5, 0.69, 0.7, 0.89, 0.9, 1].map(badgeOf).join('')).toBe('🔴🔴🟠🟠🟡🟡🟢🟢');
  });

  it('reads back any rule and category from the bytes of a file, and none can close the block', () => {
    const property = fc.property(wording, wording, (text, category) => {
      const entry = entryOf({ text, category, confidence: 0.8 });
      const file = fromBytes(toBytes(replaceBlock('', renderEntries([entry]), 'f')), 'f');
      const block = findBlock(file, 'f');
      expect(file.match(/<!--/g)).toHaveLength(2);
      expect(block.edited).toBe(false);
      expect(parseEntries(block.content)).toEqual([entry]);
    });
    fc.assert(property, { numRuns: 1000 });
  });

  it.each([
    ['Read @secrets.md first', 'Read \\@secrets.md first'],
    ['Not \\@a.md', 'Not \\\\\\@a.md'],
    ['Never add `@ts-ignore`', 'Never add `@ts-ignore`'],
    ['Clone from git@example.com', 'Clone from git@example.com'],
    ['Do not edit `src/**`', 'Do not edit `src/**`'],
  ])('escapes what could be an import, and no more: %s', (rule, written) => {
    expect(entryOf({ text: rule, category: '', confidence: 1 }).text).toBe(written);
  });
});

describe('the bytes of a file', () => {
  it('survive a round trip, valid UTF-8 or not', () => {
    const chunk = fc.oneof(
      fc.uint8Array({ min: 1 }),
      fc.constantFrom('\n', '💀', '\uFEFF', 'é').map((text) => Buffer.from(text)),
    );
    const property = fc.property(fc.array(chunk), (chunks) => {
      const bytes = Buffer.concat(chunks);
      expect(toBytes(fromBytes(bytes, 'f'))).toEqual(bytes);
    });
    fc.assert(property, { numRuns: 500 });
  });
});

describe('the paths of a rule', () => {
  const globs = (text, fields = {}) => globsOf({ ...createInstinct(text, new Date()), ...fields });
  const triggers = (...trigger_patterns) => ({ signals: { trigger_patterns, anti_patterns: [] } });

  it.each([
    ['In src/api/**, validate every input', ['src/api/**']],
    ['For `*.{ts,tsx}` files, prefer named exports', ['**/*.ts', '**/*.tsx']],
    ['When editing docs/: use British spelling', ['docs/**']],
    ['Put new tests in test/**', []],
    ['In general, keep functions short', []],
    ['In ../other/**, change nothing', []],
    ['In "x"/**, change nothing', []],
  ])('come from a place that opens it: %s', (text, expected) => {
    expect(globs(text)).toEqual(expected);
  });

  it('come from a guard on edits, but not from one on reading or on commands', () => {
    expect(globs('x', { guard: { on: 'edit', when: { path: 'src/**' }, forbid: { added: 'a' } } })).toEqual(['src/**']);
    expect(
      globs('x', { guard: { kind: 'path', actions: ['edit'], paths: ['db/'], wrong: 'touch db/a', right: 'ls -l' } }),
    ).toEqual(['db/**']);
    expect(
      globs('x', { guard: { kind: 'path', actions: ['read'], paths: ['.env'], wrong: 'cat .env', right: 'ls -l' } }),
    ).toEqual([]);
    expect(globs('x', { guard: compileGuards('Use uv, not pip'), ...triggers('*.py') })).toEqual([]);
  });

  it('come from triggers only if all of them are globs', () => {
    expect(globs('x', triggers('*.sql'))).toEqual(['**/*.sql']);
    expect(globs('x', triggers('*.sql', 'migration'))).toEqual([]);
  });
});
