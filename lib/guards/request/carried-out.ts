import { isEdit, type PastCall } from '../call.ts';
import { escapeRegex } from '../regex.ts';
import { wordsOf } from '../shell/options.ts';
import type { Subject } from './subject.ts';

/** What follows hides whether a command worked. */
const HIDES_FAILURE = /\||;/;
const QUOTED = /<<-?\s*['"]?(\w+)[\s\S]*?\n\s*\1\b|"[^"]*"|'[^']*'/g;

/** Whether one of these calls did the thing. `surely` leaves out a command whose failure would not have shown. */
export function isCarriedOut(subject: Subject, calls: PastCall[], surely = false): boolean {
  return calls.some((call) => call.ok && does(call, subject, surely));
}

function does(call: PastCall, subject: Subject, surely: boolean): boolean {
  const { command = '', path = '' } = call;
  switch (subject.kind) {
    case 'command':
      // Telling a class takes the shell parser, so any command counts.
      return subject.pattern.startsWith('<') ? command !== '' : runs(command, subject.pattern, surely);
    case 'file':
      if (subject.action === 'read') return path.endsWith(subject.path) || command.includes(subject.path);
      return isEdit(call) || command.includes(subject.path) || runs(command, 'git commit', surely);
    case 'text':
    case 'skip':
      return isEdit(call) || ['git commit', 'git push', 'gh pr'].some((pattern) => runs(command, pattern, surely));
    case 'tool':
      return call.tool === subject.name;
    case 'dependency':
      return /\b(?:add|install|i|get|require)\b/.test(command);
  }
}

function runs(command: string, pattern: string, surely: boolean): boolean {
  // A flag has too many spellings to look for: `git push -f` carries out `git push --force`.
  const words = wordsOf(pattern).filter((word) => !/^[-*$]/.test(word));
  const spelled = words.map(escapeRegex).join('(?: [^\\s;&|]+){0,4}? ');
  const line = command.replace(QUOTED, '""');
  const found = new RegExp(`(?<![\\w-])${spelled}(?![\\w-])`).exec(line);
  return found !== null && !(surely && HIDES_FAILURE.test(line.slice(found.index)));
}
