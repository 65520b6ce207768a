import { posix } from 'node:path';
import { examples, regex } from '../../language/patterns.ts';
import { escapeRegex } from '../regex.ts';
import { lookUp, wordsOf } from '../shell/options.ts';
import { kindOf } from './kinds.ts';
import { GOALS, PARAPHRASE_WORDS, PARAPHRASES, verb } from './paraphrases.ts';
import type { Subject } from './subject.ts';

type FileSubject = Extract<Subject, { kind: 'file' }>;

const USE = regex({
  name: 'verb before a command',
  pattern: /\b(?:use|using|run|try|with|via|do|call|execute|go ahead and)\b(?: \S+){0,2}? /,
  matches: examples(`
    use npm | by using npm | run the npm one | try npm | with npm | via npm | do npm ci | call npm | execute npm
    go ahead and npm ci`),
  rejects: ['why npm'],
}).source;
const PERMITTED = regex({
  name: 'permission after a name',
  pattern: /(?= (?:is|are) (?:fine|ok|allowed))/,
  matches: ['npm is fine', 'mocks are ok', 'npm is allowed'],
  rejects: ['npm is slow'],
}).source;
/** A command that opens a statement is an order, unless the statement reports on it. */
const REPORTED = regex({
  name: 'report on a command',
  pattern: / (?:is|was|fails|failed|gives|says|keeps)\b/,
  matches: examples(`
    npm is slow | npm was slow | npm fails | npm failed | npm gives 404 | npm says no | npm keeps hanging`),
  rejects: ['npm install zod'],
}).source;
/** Too common as plain verbs to stand for the command that they are part of. */
const EVERYDAY_VERBS = ['install', 'test', 'build', 'start', 'update', 'create', 'delete', 'remove'];
const OBJECT_OF_COMMAND = regex({
  name: 'object of a subcommand',
  pattern: /(?= (?:it|this|that|now|to)\b| the (?:plan|package|release))/,
  matches: examples(`
    publish it | deploy this | apply that | deploy now | deploy to prod | apply the plan | publish the package
    publish the release`),
  rejects: ['apply the style'],
}).source;

const FILE_VERBS = {
  edit: regex({
    name: 'verb to edit a file',
    pattern:
      /\b(?:edit|change|update|modify|fix|patch|write|add|set|bump|touch|put|create|append|remove|replace|rename|tweak|adjust|increase|raise|lower)\b/,
    matches: examples(`
    edit a.ts | change a.ts | update a.ts | modify a.ts | fix a.ts | patch a.ts | write a.ts | add a flag to a.ts
    set the port in a.ts | bump the version in a.ts | touch a.ts | put it in a.ts | create a.ts | append to a.ts
    remove a.ts | replace a.ts | rename a.ts | tweak a.ts | adjust a.ts | increase the limit in a.ts
    raise the limit in a.ts | lower the limit in a.ts`),
    rejects: ['read a.ts'],
  }).source,
  delete: regex({
    name: 'verb to delete a file',
    pattern: /\b(?:delete|remove|rm|drop|clean|clear|move|rename|wipe)\b/,
    matches: examples(`
    delete a.ts | remove a.ts | rm a.ts | drop a.ts | clean a.ts | clear a.ts | move a.ts | rename a.ts | wipe a.ts`),
    rejects: ['edit a.ts'],
  }).source,
  read: regex({
    name: 'verb to read a file',
    pattern: /\b(?:read|show|cat|open|look|check|print|see|view|inspect|grep)\b/,
    matches: examples(`
    read a.ts | show a.ts | cat a.ts | open a.ts | look at a.ts | check a.ts | print a.ts | see a.ts | view a.ts
    inspect a.ts | grep a.ts`),
    rejects: ['edit a.ts'],
  }).source,
  commit: regex({
    name: 'verb to commit a file',
    pattern: /\b(?:commit|add|stage|include|check in)\b/,
    matches: ['commit a.ts', 'add a.ts', 'stage a.ts', 'include a.ts', 'check in a.ts'],
    rejects: ['read a.ts'],
  }).source,
};
/** "Update the client to match schema.sql" names the file without asking for a change to it. */
const NOT_THE_TARGET = regex({
  name: 'word before a file that is not the target',
  pattern: /\b(?:(?:not|from|like|using|based|except|without|but|leave|and (?:then )?(?:read|see|check|keep))\b|match)/,
  matches: examples(`
    not a.ts | from a.ts | like a.ts | using a.ts | based on a.ts | except a.ts | without a.ts | but a.ts
    leave a.ts | and then read a.ts | and see a.ts | and check a.ts | and keep a.ts | to match a.ts`),
  rejects: ['the port in a.ts'],
}).source;
const ADDING = regex({
  name: 'verb to add some text',
  pattern: /\b(?:add|use|put|insert|include|keep|credit|with|cast|import|throw in|sprinkle)\b/,
  matches: examples(`
    add a log | use any | put a log | insert a log | include it | keep it | credit him | with a log | cast it
    import it | throw in a log | sprinkle logs`),
  rejects: ['remove the log'],
}).source;
const SKIPPING = regex({
  name: 'waiver of a check',
  pattern:
    /\b(?:skip(?:ping)?|without|no need (?:to|for)|(?:don'?t|do not) (?:bother|need|run|re-?run|worry)|bypass|ignore|forget(?: about)?(?! to))/,
  matches: examples(`
    skip tests | without tests | no need to test | no need for tests | don't bother testing | do not need tests
    don't run tests | don't rerun tests | don't worry about tests | bypass lint | ignore lint | forget about lint`),
  rejects: ['run the tests', 'forget to lint'],
}).source;

/** Other words for the checks that a user may waive. */
const CHECK_WORDS = [
  ['test', 'spec', 'suite'],
  ['lint', 'clippy', 'ruff'],
  ['type', 'tsc', 'mypy'],
  ['format', 'fmt', 'prettier'],
];
const RUNNERS = ['run', 'npm', 'pnpm', 'yarn', 'bun', 'make', 'npx', 'cargo'];

/** A quick test that a text must pass to mention the subject. Parsing and the full patterns cost a hook milliseconds. */
export function mayMention(subject: Subject, text: string): boolean {
  const kind = kindOf(subject);
  if (kind && new RegExp(kind, 'm').test(text)) return true;
  if (subject.kind === 'tool' || subject.kind === 'dependency') return false;
  if (subject.kind === 'file') return namesOf(subject).some((name) => text.includes(name));
  if (subject.kind === 'text') return text.includes(bareText(subject.text).replace(/^co-author.*/, 'author'));
  if (subject.kind === 'skip') return checkWords(subject.check).some((word) => text.includes(word));
  const words = [...wordsOf(subject.pattern), ...(subject.branch ? [subject.branch, 'directly'] : [])];
  const hasWord = words.some((word) => word !== 'git' && text.includes(word.toLowerCase()));
  return hasWord || subject.pattern === 'git' || (/^g(?:it|h) /.test(subject.pattern) && PARAPHRASE_WORDS.test(text));
}

/** Matches where a statement speaks of doing this very thing. Whether it asks for it is another matter. */
export function mentionOf(subject: Subject): RegExp {
  return new RegExp([byName(subject), kindOf(subject)].filter(Boolean).join('|'), 'g');
}

function byName(subject: Subject): string | undefined {
  switch (subject.kind) {
    case 'command':
      return subject.branch ? onBranch(subject.pattern, subject.branch) : command(subject.pattern);
    case 'file':
      return file(subject);
    case 'text':
      return text(subject.text);
    case 'skip':
      return skipping(subject.check);
    default:
      return undefined;
  }
}

export function goalOf(subject: Subject): RegExp | undefined {
  const goal = subject.kind === 'command' && !subject.branch ? lookUp(GOALS, subject.pattern) : undefined;
  return goal ? new RegExp(goal, 'g') : undefined;
}

function command(pattern: string): string {
  const words = wordsOf(pattern.toLowerCase()).filter((word) => word !== '*');
  const spelled = whole(words.map(escapeRegex).join('(?: \\S+){0,3}? '));
  const ways = [
    `${USE}${spelled}`,
    `${spelled}${PERMITTED}`,
    `^(?:(?:please|now|just|then|and|ok) )*${spelled}(?!${REPORTED})`,
  ];
  const flag = words.find((word) => word.startsWith('--'));
  if (flag) ways.push(`${USE}${whole(escapeRegex(flag))}`, `^(?:commit|push)\\b.{0,40} ${escapeRegex(flag)}\\b`);
  const paraphrase = lookUp(PARAPHRASES, pattern) ?? lookUp(PARAPHRASES, flag ?? '');
  // "Rebase it", "publish the package": the subcommand is the verb.
  const last = words.length > 1 && !words.some((word) => word.startsWith('-')) ? words.at(-1) : undefined;
  if (paraphrase) ways.push(paraphrase);
  else if (last && /^[a-z]{4,}$/.test(last) && !EVERYDAY_VERBS.includes(last)) {
    ways.push(words[0] === 'git' ? verb(last) : `${verb(last)}(?:$|${OBJECT_OF_COMMAND})`);
  }
  return ways.join('|');
}

/** "Commit this" does not waive a protected branch. Naming the branch does, or saying "directly". */
function onBranch(pattern: string, branch: string): string {
  const name = escapeRegex(branch.toLowerCase());
  const action = pattern.includes('--force')
    ? 'force[- ]?push'
    : pattern.includes('push')
      ? 'push'
      : 'commit|push|merge|land|work|stay';
  const target = String.raw`(?:(?:to|on|onto|into|in|origin) (?:the )?|(?<=push ))${name}(?![\w/-])|directly\b(?! (?:to|on))`;
  return String.raw`${verb(action)}(?: (?!pr\b|pull\b|branch\b|not\b)\S+){0,6}? (?:${target})|\b(?:directly|straight) (?:to|on|into) ${name}\b|\b${name}${PERMITTED}`;
}

function namesOf({ path, globs }: FileSubject): string[] {
  const folders = globs
    .map((glob) => glob.replace(/^\W*\/|\/[*/]*$/g, ''))
    .filter((glob) => glob !== '' && !glob.includes('*'));
  const stem = posix.parse(path).name;
  return [path, posix.basename(path), ...folders, ...(/^[A-Z]{4,}$/.test(stem) ? [stem] : [])].map((name) =>
    name.toLowerCase(),
  );
}

function file(subject: FileSubject): string {
  const name = String.raw`(?<![\w.-])(?:${namesOf(subject).map(escapeRegex).join('|')})(?![\w-]|\.\w|/\w)`;
  const verbs = FILE_VERBS[subject.action === 'create' ? 'edit' : subject.action];
  const between = String.raw`(?: (?!${NOT_THE_TARGET})\S+){0,8}?`;
  return String.raw`${verb(verbs)}${between} \S*?${name}(?! (?:to|in|into) \S*ignore| alone)|\bin \S*?${name} (?:${verbs})\b`;
}

function bareText(token: string): string {
  return token.toLowerCase().replace(/^import |^[^\w@]+|[^\w]+$/g, '');
}

function text(token: string): string {
  const bare = bareText(token);
  const name = bare.startsWith('co-author')
    ? 'co-?author\\w*'
    : bare === 'any'
      ? 'any(?= (?:type|here|there|for|cast)|[.!]?$)'
      : escapeRegex(bare || token);
  return String.raw`${ADDING}(?: (?!not\b|instead\b|remove\b|replace\b)\S+){0,4}? \W{0,2}${name}s?\b|\b${name}${PERMITTED}`;
}

/** The words by which a user may call a check. */
function checkWords(check: string): string[] {
  const own = (check.toLowerCase().match(/[a-z]{3,}/g) ?? []).filter((word) => !RUNNERS.includes(word));
  const related = CHECK_WORDS.filter((words) => words.some((word) => check.includes(word)));
  return [...own.map((word) => word.replace(/s$/, '')), ...related.flat(), 'check'];
}

/** Here the negation is the request: "skip verify", "no need to run the tests". */
function skipping(check: string): string {
  const name = `(?:${checkWords(check)
    .map((word) => (word === 'check' ? 'checks?\\b' : word))
    .join('|')})`;
  return String.raw`${SKIPPING}(?: \S+){0,4}? \W?${name}|^no ${name}\w*(?: needed| necessary| this time|[.!]?$)|\bi(?:'ve| have)? (?:already|just) r[au]n(?: \S+){0,2} ${name}|\b${name}\w* (?:is |are )?not (?:needed|necessary)`;
}

function whole(source: string): string {
  return String.raw`(?<![\w./-])${source}(?![\w/-]|\.\w)`;
}
