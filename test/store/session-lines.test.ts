import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { openLines } from '../../lib/store/session-lines.ts';
import { scratchDir } from '../support/scratch.ts';

const kind = fc.constantFrom('call', 'told');
const line = fc
  .tuple(kind, fc.string({ unit: 'grapheme' }), fc.uuid())
  .map(([t, text, id]) => `${JSON.stringify({ t, text, id })}\n`);
const step = fc.record({
  text: fc.oneof(line, line, fc.constantFrom('{"t":"call","te', 'xt":"é"}', '\n')),
  write: fc.constantFrom(appendFileSync, appendFileSync, appendFileSync, writeFileSync),
  asked: kind,
});

it('finds the lines that a whole read would, as a log grows, is torn and is replaced', () => {
  const dir = scratchDir();
  let logs = 0;
  fc.assert(
    fc.property(fc.array(step, { maxLength: 30, size: 'max' }), (steps) => {
      const file = join(dir, `${logs++}`);
      for (const { text, write, asked } of steps) {
        write(file, text);
        const all = readFileSync(file, 'utf8').split('\n');
        const lines = openLines(file);
        expect(lines.textsOf(lines.spansOf(asked))).toEqual(
          all.filter((json) => json.startsWith(`{"t":"${asked}",`) && json.endsWith('}')),
        );
      }
    }),
    { numRuns: 50 },
  );
});
