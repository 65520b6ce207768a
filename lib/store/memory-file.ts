import { statSync } from 'node:fs';
import { memoryBullets } from '../formats/index-files.ts';
import { findBlock } from '../formats/sync/block.ts';
import { reasonOf } from '../project/confined.ts';
import { readTextWithin } from '../project/text.ts';
import { LADDERS } from '../rules/confidence.ts';
import { createInstinct } from '../rules/create.ts';
import { hash } from '../rules/hash.ts';
import { LIMITS } from '../rules/limits.ts';
import { prepare, withCompiledGuard } from './rule.ts';
import type { FolderRules } from './rule-folder.ts';

/** The bullets that someone wrote in a MEMORY.md, as stated rules. */
export function readMemoryFile(file: string, scope: string, root?: string): FolderRules {
  const found: FolderRules = { rules: [], problems: [] };
  try {
    const text = readTextWithin(file, { root, limit: LIMITS.importBytes });
    if (text === undefined) return found;
    const { mtime } = statSync(file);
    if (/^<{7} /m.test(text)) throw new Error('has git conflict markers. Resolve the conflict');
    const bullets = new Map(memoryBullets(text).map(({ rule, written }) => [rule, written]));
    const seen = new Set<string>();
    for (const [bullet, written] of [...bullets].slice(0, LIMITS.rulesPerScope)) {
      // A bullet keeps its id when a heading changes. The same words under a second heading are another rule.
      const digits = hash(`${scope}\n${seen.has(written) ? `${written}\n${bullet}` : written}`);
      seen.add(written);
      const id = `INS-${digits.slice(0, 8)}-${digits.slice(8, 12)}`;
      const stated = { id, status: 'memory' as const, confidence: LADDERS.stated?.[0] ?? 0, source: 'MEMORY.md' };
      const instinct = { ...createInstinct(bullet.slice(0, LIMITS.ruleChars), mtime), ...stated };
      found.rules.push({ ...prepare(withCompiledGuard(instinct)), file });
    }
    if (scope !== 'team' && findBlock(text, file)?.edited) {
      throw new Error(
        'has an edit inside the marked block, which has no effect. Move it below the block, or edit the rule file',
      );
    }
  } catch (error) {
    found.problems.push({ file, message: reasonOf(error).replace(`${file}: `, '') });
  }
  return found;
}
