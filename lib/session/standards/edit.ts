import { resolve } from 'node:path';
import { foldersOf, isHouseCode, SKIPPED_FOLDERS } from '../../conventions/paths.ts';
import { type Breach, type Change, checkEdit } from '../../conventions/standards/check-edit.ts';
import { type Compiled, standardsInForce } from '../../conventions/standards/in-force.ts';
import { isRecord, type Payload } from '../../hosts/claude-code/payload.ts';
import { linkedPathIn } from '../../project/root.ts';
import { LIMITS } from '../../rules/limits.ts';

/** Checks an Edit or a Write of the project's own code. */
export function breachesOfEdit(payload: Payload, root: string, standards: Compiled[]): Breach[] {
  const file = resolve(payload.cwd, textOf(payload.tool_input.file_path));
  const path = linkedPathIn(root, file);
  if (!path || !isHouseCode(path) || foldersOf(path).some((folder) => SKIPPED_FOLDERS.includes(folder))) return [];
  const change = changeOf(payload);
  if (Math.max(change.before.length, change.after.length) > LIMITS.sourceFileBytes) return [];
  return checkEdit({ path, ...change }, standardsInForce(standards, path));
}

/** The whole file where the host gives it, since a stretch may begin inside a string. */
function changeOf({ tool_input: input, tool_response: response }: Payload): Omit<Change, 'path'> {
  const before = isRecord(response) ? textOf(response.originalFile) : '';
  if (typeof input.content === 'string') return { before, after: input.content, isWhole: true };
  const [removed, added] = [textOf(input.old_string), textOf(input.new_string)];
  if (!removed || !before.includes(removed)) return { before: removed, after: added, isWhole: false };
  return { before, after: before.replace(removed, () => added), isWhole: true };
}

const textOf = (value: unknown): string => (typeof value === 'string' ? value : '');
