import { join } from 'node:path';
import { expect, test } from 'vitest';
import { appendCapped } from '../../lib/store/capped-log.ts';
import { readRecords } from '../../lib/store/files.ts';
import { sandbox } from '../support/sandbox.ts';

test('keeps the latest records in order, and never more than twice the cap', () => {
  const file = join(sandbox().home, 'log.ndjson');
  const written = [];
  for (let at = 0; at < 20; at++) {
    written.push({ at });
    appendCapped(file, { at }, 3);
    const records = readRecords(file);
    expect(records.slice(-3)).toEqual(written.slice(-3));
    expect(records.length).toBeLessThanOrEqual(6);
  }
});
