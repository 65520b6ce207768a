// The team's guards for the lines of its instruction files. Each line of the file stands alone, so git can merge it.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { cleanText, parseJson } from '../../formats/text.ts';
import { guardField } from '../../guards/key.ts';
import { reasonOf } from '../../project/confined.ts';
import { readTextWithin } from '../../project/text.ts';
import { LADDERS } from '../../rules/confidence.ts';
import { createInstinct } from '../../rules/create.ts';
import { isFields } from '../../rules/fields/keys.ts';
import { hash } from '../../rules/hash.ts';
import { LIMITS } from '../../rules/limits.ts';
import type { Problem } from '../../rules/refusal.ts';
import { teamDir } from '../context.ts';
import { prepare } from '../rule.ts';
import type { FolderRules } from '../rule-folder.ts';

/** `id` is the line's. Its number is left out, since that changes with every line above it. */
export type SharedLine = { file: string; id: string; rule: string; partly?: true; guards: unknown[] };

export function sharedGuardsFile(root: string): string {
  return join(teamDir(root), 'guards.ndjson');
}

/** A line that cannot be read is reported, and the others go on applying. */
export function readSharedLines(root: string): { lines: SharedLine[]; problems: Problem[] } {
  const file = sharedGuardsFile(root);
  const lines = new Map<string, SharedLine>();
  const problems: Problem[] = [];
  try {
    const rows = cleanText(readTextWithin(file, { root, limit: LIMITS.sharedGuardsBytes }) ?? '').split('\n');
    for (const [at, row] of rows.slice(0, LIMITS.rulesPerScope).entries()) {
      const line = row.trim() ? sharedLineIn(row) : undefined;
      if (typeof line === 'object') lines.set(line.id, line);
      else if (line && problems.length === 0) problems.push({ file, message: `line ${at + 1} ${line}` });
    }
  } catch (error) {
    problems.push({ file, message: reasonOf(error) });
  }
  return { lines: [...lines.values()], problems };
}

/** Sorted by id, so that two people's additions seldom meet in one place. */
export function renderSharedLines(lines: SharedLine[]): string {
  const rows = lines.map(({ id, file, rule, partly, guards }) => JSON.stringify({ id, file, rule, partly, guards }));
  return `${rows.sort().join('\n')}\n`;
}

/** As team rules, each tied to its line. */
export function readSharedRules(root: string): FolderRules {
  const { lines, problems } = readSharedLines(root);
  const path = sharedGuardsFile(root);
  const rules = lines.map(({ file, id, rule, partly, guards }) => {
    const digits = hash(`shared\n${id}`);
    const prepared = prepare({
      ...createInstinct(rule.slice(0, LIMITS.ruleChars), statSync(path).mtime),
      id: `INS-${digits.slice(0, 8)}-${digits.slice(8, 12)}`,
      status: 'memory',
      confidence: LADDERS.stated?.[0] ?? 0,
      source: 'imported',
      guard: guardField(guards),
      stated_in: file,
      from_line: { file, id, ...(partly && { partly }) },
    });
    return { ...prepared, file: path };
  });
  return { rules, problems };
}

/** The line, or what is wrong with it. */
function sharedLineIn(row: string): SharedLine | string {
  if (/^([<=>|])\1{6}/.test(row)) return 'is a git conflict marker. Resolve the conflict';
  let data: unknown;
  try {
    data = parseJson(row);
  } catch {
    return 'is not JSON';
  }
  const { file, id, rule, partly, guards } = isFields(data) ? data : ({} as Record<string, unknown>);
  if (
    typeof file !== 'string' ||
    typeof id !== 'string' ||
    typeof rule !== 'string' ||
    !rule.trim() ||
    !Array.isArray(guards)
  )
    return 'needs the texts "id", "file" and "rule", and the list "guards"';
  if (/^(?:[~/\\]|[A-Za-z]:)|(?:^|[\\/])\.\.[\\/]/.test(file)) return 'names a file outside the project';
  return { file, id, rule, guards, ...(partly === true && { partly }) };
}
