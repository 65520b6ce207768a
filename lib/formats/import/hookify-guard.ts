import { armGuards } from '../../guards/arm.ts';
import { escapeRegex } from '../../guards/regex.ts';
import type { ReleasedGuard } from '../../guards/released-schema.ts';
import { fromPythonRegex, globsOf, samplesOf } from './python-regex.ts';

export type Condition = { field?: string; operator?: string; pattern?: string };
type Test = { subject: Subject; source: string; negated: boolean };
type Subject = 'command' | 'path' | 'text';
type Outcome = { guard: unknown } | { reason: string };

const MAX_PATTERN_CHARS = 400;
const MAX_CONDITIONS = 8;
const SUBJECTS = new Map<string, Subject>([
  ['command', 'command'],
  ['file_path', 'path'],
  ['new_text', 'text'],
  ['new_string', 'text'],
  ['content', 'text'],
]);
const OPERATORS = new Map<string, (pattern: string) => string | undefined>([
  ['regex_match', fromPythonRegex],
  ['contains', escapeRegex],
  ['equals', (pattern) => `^${escapeRegex(pattern)}$`],
  ['starts_with', (pattern) => `^${escapeRegex(pattern)}`],
  ['ends_with', (pattern) => `${escapeRegex(pattern)}$`],
]);
/** A guard sees each command without its message, so there "lacks X" would hold for innocent calls too. */
const CARRIES_MESSAGE = /\b(?:commit|tag|gh|glab|echo|printf)\b/;
const INNOCENT = { commands: ['true', 'pwd'], files: ['README.md', 'src/index.js'], text: '' };

/** The guard that stops what these hookify conditions stop, or the reason why none safely does. */
export function guardOfConditions(event: string, conditions: Condition[]): Outcome {
  if (!['bash', 'file', 'all'].includes(event)) return { reason: `guards do not watch "${event}" events` };
  if (!conditions.length || conditions.length > MAX_CONDITIONS)
    return { reason: `it has ${conditions.length} conditions` };
  const tests = conditions.map(testOf);
  const reason = tests.find((test) => typeof test === 'string');
  if (reason) return { reason };
  const candidates = candidatesOf(tests as Test[]);
  if (typeof candidates === 'string') return { reason: candidates };
  // hookify ignores letter case in a regex, and minds it in its other tests.
  const flags = conditions.every(({ operator = 'regex_match' }) => /regex/i.test(operator)) ? '(?i)' : '';
  for (const candidate of candidates) {
    const guard = 'regex' in candidate ? { ...candidate, regex: flags + candidate.regex } : candidate;
    if ('guards' in armGuards(guard)) return { guard };
  }
  return { reason: 'no example of its pattern was stopped in a trial' };
}

/** A string says why the condition cannot be kept. */
function testOf({ field = '', operator = 'regex_match', pattern = '' }: Condition): Test | string {
  const subject = SUBJECTS.get(field.toLowerCase());
  const negated = /^not_/i.test(operator);
  const toRegex = OPERATORS.get(operator.toLowerCase().replace(/^not_/, ''));
  if (!subject) return `guards cannot test the field "${field}"`;
  if (!toRegex || (negated && subject !== 'path')) return `guards cannot test "${field} ${operator}"`;
  if (!pattern || pattern.length > MAX_PATTERN_CHARS) return 'its pattern is empty or too long';
  const source = toRegex(pattern);
  return source ? { subject, source, negated } : 'its pattern is not a regular expression that JavaScript can run';
}

function candidatesOf(tests: Test[]): ReleasedGuard[] | string {
  const sources = (subject: Subject, negated = false): string[] =>
    tests.filter((test) => test.subject === subject && test.negated === negated).map(({ source }) => source);
  if (!sources('command').length) return fileCandidates(sources('path'), sources('path', true), sources('text'));
  if (sources('command').length < tests.length) return 'it tests both a command and a file';
  const regex = allOf(sources('command'));
  const samples = jointSamples(sources('command'));
  if (regex.includes('(?!') && samples.some((sample) => CARRIES_MESSAGE.test(sample))) {
    return 'it may depend on the text of a message';
  }
  const wrongs = samples.flatMap((sample) => [sample.trim(), `${sample}x`, `run ${sample}`]);
  return wrongs.flatMap((wrong) =>
    INNOCENT.commands.map((right): ReleasedGuard => ({ kind: 'command', regex, wrong, right })),
  );
}

function fileCandidates(wanted: string[], excluded: string[], texts: string[]): ReleasedGuard[] | string {
  const globs = [...wanted, ...excluded].map(globsOf);
  if (wanted.length > 1 || globs.includes(undefined)) return 'its file pattern cannot be written as globs';
  const paths = wanted.length ? globs[0] : undefined;
  const except = excluded.length ? { except: globs.slice(wanted.length).flatMap((some) => some ?? []) } : {};
  const files = (paths ?? ['src/index.js']).slice(0, 4).map(fileLike);
  if (texts.length) {
    const base = { kind: 'content', regex: allOf(texts), ...(paths && { paths }), ...except } as const;
    return files.flatMap((file) =>
      jointSamples(texts).map((text) => ({ ...base, wrong: { file, text }, right: { file, text: INNOCENT.text } })),
    );
  }
  if (!paths) return 'it only says which files to leave out';
  return files.flatMap((file) =>
    INNOCENT.files.map((other): ReleasedGuard => {
      const [wrong, right] = [
        { file, text: 'x' },
        { file: other, text: 'x' },
      ];
      return { kind: 'path', actions: ['edit'], paths, ...except, wrong, right };
    }),
  );
}

function allOf(sources: string[]): string {
  return sources.length === 1 ? (sources[0] ?? '') : `^${sources.map((source) => `(?=.*(?:${source}))`).join('')}`;
}

function jointSamples([first = '', ...others]: string[]): string[] {
  const rest = others.map((source) => ` ${samplesOf(source)[0]}`).join('');
  return samplesOf(first)
    .slice(0, 4)
    .map((sample) => sample + rest);
}

function fileLike(glob: string): string {
  return glob.replaceAll('**/', '').replace(/\*+/g, 'x');
}
