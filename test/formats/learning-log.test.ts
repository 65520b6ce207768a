import fc from 'fast-check';
import { expect, test } from 'vitest';
import { namesFile, parseLearningLog, renderDiscovery } from '../../lib/formats/learning-log.ts';
import { oneLine } from '../../lib/rules/body.ts';
import { markup } from './samples.ts';

const ENTRY = {
  date: '2026-07-19',
  category: 'Gotcha',
  title: 'Totals are cached',
  description: 'The cart keeps its total. Edits do not clear it.',
  files: ['src/cart.ts:12', 'src/pricing/'],
  resolution: 'Call reset() first.',
};

test('writes an entry in the documented shape', () => {
  expect(renderDiscovery(ENTRY)).toBe(`## 2026-07-19 | Gotcha | Totals are cached
The cart keeps its total. Edits do not clear it.
**Files:** \`src/cart.ts:12\`, \`src/pricing/\`
**Resolution:** Call reset() first.
`);
});

test('reads an entry typed in another style, and passes over the text around it', () => {
  const log = `# Log\nNotes.\n\`\`\`\n## date | category | title\n\`\`\`\n### 2026-07-19|Gotcha|Totals are cached
The cart keeps its total.\nEdits do not clear it.\n\n**FILES**:\n- src/cart.ts:12\n- src/pricing/\nResolution: Call reset() first.\n---\n## Other\nText.`;
  expect(parseLearningLog(log)).toEqual([ENTRY]);
});

test.each([
  ['src/cart.ts', true],
  ['SRC\\Cart.ts', true],
  ['src/pricing/tax.ts', true],
  ['src/cart.tsx', false],
  ['test/src/cart.ts', false],
  ['src/pricing-old/tax.ts', false],
])('knows whether an entry names %s', (path, expected) => {
  expect(namesFile(ENTRY, path)).toBe(expected);
});

test('no text can forge or hide an entry', () => {
  const opening = fc.constantFrom('', '## a | b | ', '```', '**Files:** ', '---');
  const text = fc.tuple(opening, markup).map((parts) => oneLine(parts.join('')));
  fc.assert(
    fc.property(text, text, text, (title, description, resolution) => {
      const entry = { ...ENTRY, title, description, resolution };
      expect(parseLearningLog(`${renderDiscovery(entry)}\n${renderDiscovery(ENTRY)}`)).toEqual([entry, ENTRY]);
    }),
    { numRuns: 500 },
  );
});
