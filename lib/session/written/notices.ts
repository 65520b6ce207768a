// What the user is told when their instruction files are first seen, and when they change.
import { enforcement, named } from '../../guards/mention.ts';
import { clip, oneLine } from '../../rules/body.ts';
import { commandToType } from '../../rules/command-line.ts';
import type { Followed } from '../../store/written/follow.ts';
import type { WrittenLine } from '../../store/written/lines.ts';

const MOST_LINES = 6;
const MOST_FILES = 3;

export function firstSessionLine(lines: WrittenLine[]): string[] {
  const checkable = lines.filter(({ guards }) => guards.length > 0);
  if (checkable.length === 0) return [];
  const rules = checkable.length === 1 ? '1 rule' : `${checkable.length} rules`;
  return [`Instincts: at least ${rules} in ${filesOf(checkable)} can be enforced. To see which, type /enforce`];
}

export function offerLines(lines: WrittenLine[]): string[] {
  const [first] = lines;
  if (!first) return [];
  const more = lines.length > 1 ? ` and ${lines.length - 1} more` : '';
  const how = first.byAgent ? 'the agent added to' : 'new in';
  return [`Instincts: ${how} ${filesOf(lines)}, and not enforced: ${quoted(first)}${more}. To enforce, type /enforce`];
}

export function followedLines(followed: Followed[]): string[] {
  const more = followed.length - MOST_LINES;
  return [
    ...followed.slice(0, MOST_LINES).map((one) => `Instincts: ${sentenceOf(one)}`),
    ...(more > 0 ? [`Instincts: and ${more} more. To list every line: ${commandToType('audit')}`] : []),
  ];
}

function sentenceOf({ rule, file, outcome, line, successor }: Followed): string {
  const gone = `${file} no longer says ${named(rule)}`;
  const forget = commandToType('forget', rule.id);
  if (outcome === 'returned') return `${file} says ${named(rule)} again, so its guard is back.`;
  if (outcome === 'kept')
    return `the agent changed or removed ${named(rule)} in ${file}. The guard stays until you agree: ${forget}`;
  if (outcome === 'said') return `${gone}. It still holds, because you gave it too. To retire it: ${forget}`;
  if (!line) return `${gone}, so its guard is retired. To keep it: ${commandToType('confirm', rule.id)}`;
  const edited = `${file}:${line.line} now says`;
  if (successor) return `${edited} ${named(successor)}, and its guard has followed. ${enforcement(successor)}`;
  return `${edited} ${quoted(line)}, so the guard of ${named(rule)} is retired. For a new one, type /enforce`;
}

function quoted({ rule }: WrittenLine): string {
  return `"${clip(oneLine(rule), 120)}"`;
}

function filesOf(lines: WrittenLine[]): string {
  const files = [...new Set(lines.map(({ file }) => oneLine(file)))];
  const more = files.length - MOST_FILES;
  return files.slice(0, MOST_FILES).join(', ') + (more > 0 ? ` and ${more} more` : '');
}
