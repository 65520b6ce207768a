import { codeOf } from '../../language/code-spans.ts';
import { regex } from '../../language/patterns.ts';
import { knownProgram, SUBCOMMANDS } from '../../language/tools.ts';
import { wordsOf } from '../shell/options.ts';
import { programOf } from '../shell/wrappers.ts';
import { holdsList } from './alternatives.ts';

const PROSE = regex({
  name: 'a word that is prose, and no argument',
  pattern:
    /^(?:in|on|at|for|to|with|without|from|the|an?|of|as|by|if|when|that|this|it|is|are|my|our|any|against|inside|outside|into|over|before|after|until|unless|yet|now|today|hooks?|tests|scripts|commands|checks|you|i|we|me|your|they|them|there|while|twice|more|all|every|too|so|and|or|but|via|through|like|just|\w+(?:ly|ing|ed))$/i,
  matches: [
    ...['in', 'on', 'at', 'for', 'to', 'with', 'without', 'from', 'the', 'an', 'of', 'as', 'by', 'if', 'when'],
    ...['that', 'this', 'it', 'is', 'are', 'my', 'our', 'any', 'against', 'inside', 'outside', 'into', 'over'],
    ...['before', 'after', 'until', 'unless', 'yet', 'now', 'today', 'hooks', 'tests', 'scripts', 'commands'],
    ...['checks', 'you', 'I', 'we', 'me', 'your', 'they', 'them', 'there', 'while', 'twice', 'more', 'all'],
    ...['every', 'too', 'so', 'and', 'or', 'but', 'via', 'through', 'like', 'just', 'locally', 'during'],
    'unattended',
  ],
  rejects: ['destroy', 'deploy'],
});

/** "`rm -rf` any folders": what every use of the command acts on. */
const ANY_OBJECT = regex({
  name: 'what every use of a command acts on',
  pattern:
    /(?<=\s-[\w-]+`?) (?:on )?(?:(?:any|my|remote|local) )*(?:files|folders|directories|branches|commits|changes|packages|things)$/i,
  matches: [
    ...['rm -rf any folders', 'rm -f my files', 'rm -r on directories', 'git branch -D local branches'],
    ...['git push -d remote branches', 'git reset --hard commits', 'git checkout -f changes', 'npm i -g packages'],
    'rm -rf things',
  ],
  rejects: ['rm -rf dist'],
});

const PLACEHOLDER = /^(?:<.*>|\[.*\]|\{.*\}|\.{3}|…|\$\w+|[A-Z_]+|["'].*|path\/to.*)$/;

const FLAG_OWNERS: Record<string, string> = {
  '--no-verify': 'git',
  '--amend': 'git commit',
  '--no-gpg-sign': 'git',
  '--hard': 'git reset',
  '--force-with-lease': 'git push',
};

const BEFORE_COMMAND = regex({
  name: 'words before the name of a command',
  pattern: /^(?:(?:the|a|an|any|plain|bare|raw|system|global|old) )+/i,
  matches: [
    ...['the npm', 'a git stash', 'an rm', 'any sudo', 'plain pip', 'bare pytest', 'raw psql', 'system python'],
    ...['global npm', 'old docker-compose'],
  ],
  rejects: ['theme'],
});

const AFTER_COMMAND = regex({
  name: 'a noun after the name of a command',
  pattern: / (?:commands?|flag|option|cli|script|tool)$/i,
  matches: ['git commands', '--force flag', '--hard option', 'aws cli', 'deploy.sh script', 'grep tool'],
  rejects: ['git commit'],
});

/** The command that a phrase names. `ran` says that the sentence spoke of running it, so its program may be unknown. */
export function commandOf(phrase: string, ran: boolean): string | undefined {
  // "The Grep tool" is one of the agent's own.
  if (/\b[A-Z][a-z]+ tool$/.test(phrase)) return undefined;
  const bare = phrase.replace(BEFORE_COMMAND, '').replace(AFTER_COMMAND, '').replace(ANY_OBJECT, '');
  const code = codeOf(bare);
  const all = wordsOf(code ?? bare);
  const end = code ? all.findIndex((word, index) => index > 0 && PLACEHOLDER.test(word)) : -1;
  const [first = '', ...rest] = end < 0 ? all : all.slice(0, end);
  if (/[`|;&<>$(){}=]/.test(first) || rest.some((word) => /[`|;&<>$(){}]/.test(word))) return undefined;
  if (holdsList([first, ...rest])) return undefined;
  if (/^--[a-z][\w-]+$/.test(first) && rest.length === 0) return `${FLAG_OWNERS[first] ?? '*'} ${first}`;

  const known = knownProgram(first) ?? (first.startsWith('./') && knownProgram(programOf(first)) ? first : undefined);
  if (!known && !looksLikeCommand(first, rest, ran, code !== undefined)) return undefined;
  return code || readsAsArguments(rest, ran) ? [known ?? first, ...rest].join(' ') : undefined;
}

/** For a program that we have never heard of, the shape of the words has to show that it is one. */
function looksLikeCommand(program: string, args: string[], ran: boolean, isCode: boolean): boolean {
  if (/^\.\/[\w./-]+$|^[\w./-]+\.sh$|^bin\/\w+$/.test(program)) return ran;
  // `dev` or `build` is the name of a script.
  if (!/^[a-z][\w.-]*$/.test(program) || PROSE.test(program) || SUBCOMMANDS.includes(program)) return false;
  const hasFlag = args.some((word) => /^--?[a-z]/i.test(word));
  const hasSubcommand = SUBCOMMANDS.includes(args[0] ?? '') || /^[a-z]+:[a-z]/.test(args[0] ?? '');
  return isCode ? ran || hasFlag || hasSubcommand : ran && (hasFlag || (hasSubcommand && program.includes('-')));
}

/** Words without backticks are arguments only if they are neither prose nor a version. */
function readsAsArguments(words: string[], ran: boolean): boolean {
  if (/^v?\d{1,2}(?:\.\d+)*$/.test(words[0] ?? '')) return false;
  const plain = words.filter(
    (word, at) => /^[a-z]+$/i.test(word) && !SUBCOMMANDS.includes(word) && !isLaunched(word, words[at - 1]),
  );
  return words.length <= 5 && plain.length <= (ran ? 2 : 0) && !plain.some((word) => PROSE.test(word));
}

/** The `rspec` of "bundle exec rspec". */
function isLaunched(word: string, previous: string | undefined): boolean {
  return (previous === 'exec' || previous === 'run') && knownProgram(word) !== undefined;
}
