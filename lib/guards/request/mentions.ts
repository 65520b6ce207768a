import { posix } from 'node:path';
import type { Subject } from '../kinds/verdict.ts';
import { escapeRegex } from '../regex.ts';
import { lookUp, wordsOf } from '../shell/options.ts';

/** A word is a verb unless something before or after it makes it a noun: "the last commit", "commit message". */
const NOT_A_NOUN = String.raw`(?<!\b(?:the|a|an|this|that|last|latest|previous|first|each|every|your|my|one|which|of|in|on|from|per|initial|merge|recent|new) |[\w./-])`;
const NOT_A_MODIFIER = String.raw`(?![\w(-]|\.\w| (?:messages?|hash|history|log|sha|id|hooks?|notifications?|events?|failed|fails|is|was|back|button|[0-9a-f]{7,40})\b)`;
const verb = (words: string): string => `${NOT_A_NOUN}(?:${words})${NOT_A_MODIFIER}`;

const OPEN_PR = [
  String.raw`\b(?:create|open|make|raise|submit|file|send|put up|get|organi[sz]e|update|do)\b(?: \S+){0,3} (?:pr|mr|pull request|merge request)s?\b(?! (?:description|title|body|template|comment))`,
  verb(String.raw`(?:ship|pr) (?:it|this|that|them|these)|ship(?=\W*$)`),
  String.raw`^pr\W*$`,
].join('|');
const PUSH = String.raw`${verb('push')}|\b(?:be|get (?:it|this|that)) pushed\b`;
const COMMIT = [
  verb('(?:re-?)?comm?itt?|amend|squash|fixup|check (?:it|this|that) in'),
  // "Split it into three commits", "just a commit", "one commit per fix".
  String.raw`\b(?:make|create|do|add|as|into|with|just)(?: (?:a|an|one|two|three|few|\d+|separate|atomic|new|small|logical|single|own|their|its|multiple|individual|meaningful|clean|git)){1,3} commits?\b(?! (?:message|hook))`,
  String.raw`\b(?:(?:make|create|end up with)(?: \S+){0,5}?|(?:(?:re)?organi[sz]e|split|group)(?: \S+){0,10}?) (?:commits|each commit)\b`,
  String.raw`\b(?:one|a|separate) commits? (?:per|for each)\b|^commits (?:the |these )?changes`,
  // "It should be updated and committed".
  String.raw`\b(?:be(?: \w+ed(?: \S+){0,4} and)?|get (?:it|this|that)) committed\b`,
].join('|');

/** Asking for these asks for the command too: a pull request cannot be had without a commit and a push. */
const GOALS: Record<string, string> = {
  'git add': `${COMMIT}|${PUSH}|${OPEN_PR}`,
  'git commit': `${PUSH}|${OPEN_PR}`,
  'git push': OPEN_PR,
};

/** How people ask for a command without spelling it. */
const PARAPHRASES: Record<string, string> = {
  'git add': verb('stage'),
  'git commit': COMMIT,
  'git push': PUSH,
  'gh pr create': OPEN_PR,
  'gh pr merge': verb('merge|land'),
  'git add .': String.raw`\b(?:stage|add) (?:everything|all)\b`,
  'git add -A': String.raw`\b(?:stage|add) (?:everything|all)\b`,
  'git reset --hard': String.raw`\bhard[- ]reset|\breset(?: \S+)? hard\b`,
  'git commit --amend': verb('amend'),
  'git push --force': String.raw`\bforce[- ]?push|\bpush(?: \S+){0,2} (?:with force|-f\b)|\bforce it\b`,
  'git push --force-with-lease': String.raw`\bforce[- ]?push`,
  '--no-verify': String.raw`\b(?:skip|bypass)(?: \S+){0,2} hooks?\b|\bno[- ]verify`,
};

const USE = String.raw`\b(?:use|using|run|try|with|via|do|call|execute|go ahead and)\b(?: \S+){0,2}? `;
const PERMITTED = `(?= (?:is|are) (?:fine|ok|okay|allowed))`;

const FILE_VERBS = {
  edit: 'edit|change|update|modify|fix|patch|write|add|set|bump|touch|put|create|append|remove|replace|rename|tweak|adjust|increase|raise|lower',
  delete: 'delete|remove|rm|drop|clean|clear|move|rename|wipe',
  read: 'read|show|cat|open|look|check|print|see|view|inspect|grep',
  commit: 'commit|add|stage|include|check in',
};

/** Other words for the checks that a user may waive. */
const CHECK_WORDS: Record<string, string> = {
  test: 'test|spec|suite',
  lint: 'lint|clippy|ruff',
  type: 'type|tsc|mypy',
  format: 'format|fmt|prettier',
};

/** Every paraphrase and goal above holds one of these. */
const PARAPHRASE_CUES =
  /comm?it|amend|squash|fixup|check \w+ in|push|ship|\b[pm]rs?\b|request|merge|land|stage|add (?:every|all)|reset|force|hook|verify/;

/** A quick test that a clause must pass to mention a command. The full patterns take a hook milliseconds to compile. */
export function mayMention(subject: Subject, text: string): boolean {
  if (subject.kind !== 'command') return true;
  const words = [...wordsOf(subject.pattern), ...(subject.branch ? [subject.branch, 'directly'] : [])];
  const hasWord = words.some((word) => word !== 'git' && text.includes(word.toLowerCase()));
  return hasWord || subject.pattern === 'git' || (/^g(?:it|h) /.test(subject.pattern) && PARAPHRASE_CUES.test(text));
}

/** Matches where a clause speaks of doing this very thing. Whether it asks for it is another matter. */
export function mentionOf(subject: Subject): RegExp {
  switch (subject.kind) {
    case 'command':
      return new RegExp(subject.branch ? onBranch(subject.pattern, subject.branch) : command(subject.pattern), 'g');
    case 'file':
      return new RegExp(file(subject), 'g');
    case 'text':
      return new RegExp(text(subject.text), 'g');
    case 'skip':
      return new RegExp(skipping(subject.check), 'g');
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
    `^(?:(?:please|now|just|then|and|ok) )*${spelled}(?! (?:is|was|fails|failed|gives|says|keeps)\\b)`,
  ];
  const flag = words.find((word) => word.startsWith('--'));
  if (flag) ways.push(`${USE}${whole(escapeRegex(flag))}`, `^(?:commit|push)\\b.{0,40} ${escapeRegex(flag)}\\b`);
  const paraphrase = lookUp(PARAPHRASES, pattern) ?? lookUp(PARAPHRASES, flag ?? '');
  // "Rebase it", "publish the package": the subcommand is the verb.
  const last = words.length > 1 && !words.some((word) => word.startsWith('-')) ? words.at(-1) : undefined;
  if (paraphrase) ways.push(paraphrase);
  else if (
    last &&
    /^[a-z]{4,}$/.test(last) &&
    !/^(?:install|test|build|start|update|create|delete|remove)$/.test(last)
  ) {
    ways.push(
      words[0] === 'git'
        ? verb(last)
        : `${verb(last)}(?= (?:it|this|that|now|to)\\b|[.!?]?$| the (?:plan|package|release))`,
    );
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

function file({ action, path, globs }: Extract<Subject, { kind: 'file' }>): string {
  const folders = globs
    .map((glob) => glob.replace(/^\W*\/|\/[*/]*$/g, ''))
    .filter((glob) => glob !== '' && !glob.includes('*'));
  const stem = posix.parse(path).name;
  const names = [path, posix.basename(path), ...folders, ...(/^[A-Z]{4,}$/.test(stem) ? [stem] : [])];
  const name = String.raw`(?<![\w.-])(?:${names.map((item) => escapeRegex(item.toLowerCase())).join('|')})(?![\w-]|\.\w|/\w)`;
  const verbs = FILE_VERBS[action];
  // "Update the client to match schema.sql" names the file without asking for a change to it.
  const between = String.raw`(?: (?!not\b|from\b|like\b|match|using\b|based\b|except\b|without\b|but\b|leave\b|and (?:then )?(?:read|see|check|keep)\b)\S+){0,8}?`;
  return String.raw`${verb(verbs)}${between} \S*?${name}(?! (?:to|in|into) \S*ignore| alone)|\bin \S*?${name} (?:${verbs})\b`;
}

function text(token: string): string {
  const bare = token.toLowerCase().replace(/^import |^[^\w@]+|[^\w]+$/g, '');
  const name = bare.startsWith('co-author')
    ? 'co-?author\\w*'
    : bare === 'any'
      ? 'any(?= (?:type|here|there|for|cast)|[.!]?$)'
      : escapeRegex(bare || token);
  return String.raw`\b(?:add|use|put|insert|include|keep|credit|with|cast|import|throw in|sprinkle)\b(?: (?!not\b|instead\b|remove\b|replace\b)\S+){0,4}? \W{0,2}${name}s?\b|\b${name}${PERMITTED}`;
}

/** Here the negation is the request: "skip verify", "no need to run the tests". */
function skipping(check: string): string {
  const own =
    check
      .toLowerCase()
      .match(/[a-z]{3,}/g)
      ?.filter((word) => !/^(?:run|npm|pnpm|yarn|bun|make|npx|cargo)$/.test(word)) ?? [];
  const related = Object.values(CHECK_WORDS).filter((words) => new RegExp(words).test(check));
  const name = `(?:${[...own.map((word) => word.replace(/s$/, '')), ...related, String.raw`checks?\b`].join('|')})`;
  const skip = `skip(?:ping)?|without|no need (?:to|for)|(?:don'?t|do not) (?:bother|need|run|re-?run|worry)|bypass|ignore|forget(?: about)?(?! to)`;
  return String.raw`\b(?:${skip})(?: \S+){0,4}? \W?${name}|^no ${name}\w*(?: needed| necessary| this time|[.!]?$)|\bi(?:'ve| have)? (?:already|just) r[au]n(?: \S+){0,2} ${name}|\b${name}\w* (?:is |are )?not (?:needed|necessary)`;
}

function whole(source: string): string {
  return String.raw`(?<![\w./-])${source}(?![\w/-]|\.\w)`;
}
