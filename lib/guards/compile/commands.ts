import { codeOf, splitAt } from '../../language/code-spans.ts';
import { withoutClosing, withoutOpening } from '../../language/filler.ts';
import { itemsOf } from '../../language/lists.ts';
import {
  areRivals,
  isEnglish,
  isTechnology,
  isWholeJob,
  knownProgram,
  RIVALS,
  SUBCOMMANDS,
} from '../../language/tools.ts';
import type { CommandGuard } from '../schema.ts';
import { wordsOf } from '../shell/options.ts';
import { programOf } from '../shell/wrappers.ts';
import { holdsList, spellOut } from './alternatives.ts';
import { readList } from './lists.ts';
import type { ParsedRule } from './sentence.ts';

const RUNS = /^(?:run|running|execute|executing|invoke|invoking) /i;
const USES =
  /^(?:use|using|call|calling|do|doing|pass|passing|add|adding|reach for|fall back (?:to|on)|go back to|touch|suggest|try|type|switch (?:back )?to|(?:install|run|search|build)\w*(?: \w+)? with) /i;
const CHOOSES =
  /^(?:only |always )?(?:use|using|prefer|run|stick (?:to|with)|go with|switch(?:ed)? to|(?:we'?re|are) (?:on|using)|(?:this|the) (?:repo|project|codebase) uses|it'?s|(?:\w+ ){1,3}?(?:with|through|via|using)) (?:only )?/i;
const COMPLAINT = /^\w+ (?:breaks|messes|corrupts|ruins|is (?:way |too |so )*(?:slow|broken))\b/i;
const PURPOSE = / (?:for|to|as|when) /i;

const PROSE =
  /^(?:in|on|at|for|to|with|without|from|the|an?|of|as|by|if|when|that|this|it|is|are|my|our|any|against|inside|outside|into|over|locally|before|after|until|unless|yet|now|today|hooks?|tests|scripts|commands|checks|you|i|we|me|your|they|them|there|while|during|twice|more|all|every|too|so|and|or|but|inside|via|through|like|just|\w+(?:ly|ing|ed))$/i;
/** "`rm -rf` any folders": what every use of the command acts on. */
const ANY_OBJECT =
  /(?<=\s-[\w-]+`?) (?:on )?(?:(?:any|my|remote|local) )*(?:files|folders|directories|branches|commits|changes|packages|things)$/i;
const PLACEHOLDER = /^(?:<.*>|\[.*\]|\{.*\}|\.{3}|…|\$\w+|[A-Z_]+|["'].*|path\/to.*)$/;
const FLAG_OWNERS: Record<string, string> = {
  '--no-verify': 'git',
  '--amend': 'git commit',
  '--no-gpg-sign': 'git',
  '--hard': 'git reset',
  '--force-with-lease': 'git push',
};
const NO_VERIFY = ['git commit --no-verify', 'git push --no-verify', 'git merge --no-verify'];
const PROJECT_RUNNER = /^(?:(?:uv|poetry|pipenv|pdm|hatch) run|bundle exec)\b/;

/** Things people forbid without spelling out the command. */
const DESCRIBED: [RegExp, string[]][] = [
  [
    /^(?:skip|bypass|disable)\w* (?:the |any )?(?:git |pre-commit |commit |pre-push )*hooks?(?: (?:with|using|via) `?--no-verify`?)?$/i,
    ['git --no-verify'],
  ],
  [/^(?:run |use |do )?(?:anything |commands |things )?(?:as root|with sudo)$/i, ['sudo']],
  [/^(?:do(?:ing)? )?(?:an? )?hard[- ]resets?$/i, ['git reset --hard']],
  [
    /^install\w* (?:\w+ ){0,2}globally$|^global (?:npm )?installs$/i,
    ['npm install -g', 'pnpm add -g', 'yarn global add', 'bun add -g'],
  ],
];

const PIPES_TO_SHELL =
  /^pip(?:e|ing) `?(?:curl|wget)`?(?: or `?(?:curl|wget)`?)? (?:in)?to `?(?:bash|sh|a shell)`?$|^(?:(?:run|use|do) )?`?curl[^|]{0,12}\| ?(?:ba)?sh`?$/i;
const PIPED_SHELL_GUARD: CommandGuard = {
  kind: 'command',
  commands: ['bash', 'sh', 'zsh'],
  regex: '(curl|wget) .* [|] ',
  wrong: 'curl https://example.com/install.sh | bash',
  right: 'bash install.sh',
};

/** "Evals are run with A, not B" chooses for evals alone. */
const DONE_WITH =
  /^(.+?) (?:is|are|(?:must|should) be) (?:always )?(?:run|done|built|\w+ed) (?:with|via|using|through) /i;

/** "Never run X", "use Y, not X". */
export function commandGuard(phrase: string, sentence: ParsedRule): CommandGuard | undefined {
  const required = withoutFlag(phrase);
  if (required) return guardOf([required.command], `${required.command} ${required.flag}`);
  if (PIPES_TO_SHELL.test(phrase)) return PIPED_SHELL_GUARD;
  const described = DESCRIBED.find(([words]) => words.test(phrase))?.[1];
  const commands = (described ?? bannedCommands(phrase, sentence))?.flatMap((command) =>
    command === 'git --no-verify' ? NO_VERIFY : command,
  );
  if (!commands) return undefined;
  const program = programIn(commands[0] ?? '');
  const choice = sentence.clauses
    .map((clause) => choiceOf(clause, areRivals(program, clause.toLowerCase())))
    .find((found) => found && !commands.includes(found.command));
  if (choice?.purpose && !isWholeJob(choice.purpose, program) && !commands[0]?.includes(' ')) return undefined;
  const subjects = sentence.clauses.flatMap((clause) => DONE_WITH.exec(withoutOpening(clause))?.[1] ?? []);
  if (!/\b(?:never|don't|do not)\b/i.test(sentence.text) && !subjects.every((subject) => isWholeJob(subject, program)))
    return undefined;
  const meansCommand =
    RUNS.test(phrase) ||
    /`|\b(?:cli|command|bare|plain)\b/i.test(phrase) ||
    areRivals(program, programIn(choice?.command ?? '')) ||
    commands.some((command) => areRivals(program, command) && !isTechnology(command));
  if (commands.some(isTechnology) && !meansCommand) return undefined;
  const instead = choice && (PROJECT_RUNNER.exec(choice.command)?.[0] ?? choice.command);
  // "Use `pnpm`, never `pnpm publish`" offers no alternative.
  return guardOf(commands, commands.some((command) => command.startsWith(`${instead} `)) ? undefined : instead);
}

/** "Always use pnpm" names no other package manager, but means them. */
export function packageManagerGuard({ clauses }: ParsedRule): CommandGuard | undefined {
  const choices = clauses.flatMap((clause) => choiceOf(clause) ?? []);
  const [choice] = choices;
  if (!choice || choices.length > 1 || !Object.hasOwn(RIVALS, choice.command)) return undefined;
  const namesRival = clauses.some(
    (clause) =>
      !COMPLAINT.test(clause) && clause.split(/\W+/).some((word) => areRivals(choice.command, word.toLowerCase())),
  );
  const commands = RIVALS[choice.command] ?? [];
  return namesRival || !isWholeJob(choice.purpose, choice.command) ? undefined : guardOf(commands, choice.command);
}

/** The command that a phrase names. `ran` says that the sentence spoke of running it, so its program may be unknown. */
export function commandOf(phrase: string, ran: boolean): string | undefined {
  const bare = phrase
    .replace(/^(?:(?:the|a|an|any|plain|bare|raw|system|global|old) )+/i, '')
    .replace(/ (?:commands?|flag|option|cli|script|tool)$/i, '')
    .replace(ANY_OBJECT, '');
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

function bannedCommands(phrase: string, { clauses }: ParsedRule): string[] | undefined {
  const verb = RUNS.exec(phrase)?.[0] ?? USES.exec(phrase)?.[0] ?? '';
  const object = phrase.slice(verb.length);
  const spelled = withFlag(phrase, object) ?? asMeans(phrase);
  if (spelled) return spelled;
  const [named, purpose] = splitAt(object, PURPOSE);
  const commands = commandsOf(withoutClosing(named), RUNS.test(phrase));
  if (!commands) return undefined;
  const program = programIn(commands[0] ?? '');
  const isPlainEnglish =
    !verb &&
    !phrase.includes('`') &&
    !clauses.some((clause) => wordsOf(clause).some((word) => areRivals(program, word) && !isEnglish(word))) &&
    commands.some((command) => isEnglish(programIn(command)) && !/ (?:-|\w+:)/.test(command));
  // "Never use `git reset --hard` to undo things": a command this exact has no other use.
  const isItsOnlyUse = /^ to /i.test(purpose) && commands.every((command) => command.includes(' -'));
  return !isPlainEnglish && (isItsOnlyUse || isWholeJob(purpose, program)) ? commands : undefined;
}

function commandsOf(list: string, ran: boolean): string[] | undefined {
  let previous: string | undefined;
  return readList(
    list,
    (item) => {
      const command = commandOf(previous ? completed(item, previous) : item, ran);
      previous = command ?? previous;
      return command;
    },
    (item) => spellOut(item.replace(RUNS, '').replace(USES, '')),
  );
}

/** In "terraform apply or destroy", the second item leaves out what it shares with the first. */
function completed(item: string, previous: string): string {
  const [program = '', ...args] = wordsOf(previous);
  const ending = codeOf(item) ?? item;
  const [word = '', ...more] = wordsOf(ending);
  const isSubcommand = SUBCOMMANDS.includes(word) || /^[a-z]+:[a-z]/.test(word);
  const isSiblingFlag = /^(?:-|\.$)/.test(word) && /^[-.]/.test(args.at(-1) ?? '');
  if (program === '*' || args.length === 0 || !(isSubcommand || isSiblingFlag)) return item;
  return `\`${[program, ...(more.length === 0 ? args.slice(0, -1) : []), ending].join(' ')}\``;
}

/** "`git pull` without --rebase". */
function withoutFlag(phrase: string): { command: string; flag: string } | undefined {
  const [, named = '', flag] = /^(.+) without (?:the )?`?(--?[a-z][\w-]*)`?(?: flag)?$/i.exec(phrase) ?? [];
  const command = flag && commandOf(named.replace(RUNS, '').replace(USES, ''), RUNS.test(phrase));
  return command && flag ? { command, flag } : undefined;
}

/** "`--force` with git push", "commit with --no-verify". */
function withFlag(phrase: string, object: string): string[] | undefined {
  const flagFirst = /^(?:the )?`?(?<flag>--?[a-z][\w-]*)`?(?: flag)? (?:with|on|to|for|in|when) (?<owners>.+)$/i.exec(
    object,
  );
  const flagLast = /^(?<owners>.+) (?:with|using) (?:the )?`?(?<flag>--?[a-z][\w-]*)`?(?: flag)?$/i.exec(
    object || phrase,
  );
  const { flag, owners = '' } = (flagFirst ?? flagLast)?.groups ?? {};
  const commands = itemsOf(owners)
    .flatMap(spellOut)
    .map((owner) => {
      if (/^(?:any(?:thing)? )?git(?: commands?|[- ]related)$/i.test(owner)) return 'git';
      const git = /^(?:an? |you )?(commit|push)(?:s|es|ting|ing)?$/i.exec(owner)?.[1];
      return git ? `git ${git.toLowerCase()}` : commandOf(owner.replace(RUNS, ''), false);
    });
  return flag && commands.every(Boolean) ? commands.map((command) => `${command} ${flag}`) : undefined;
}

/** "Delete branches with `git branch -D`": a command this exact serves no other end. */
function asMeans(phrase: string): string[] | undefined {
  const means =
    /^(?!(?:use|mix|combine|confuse|replace|chain|pair|start|end|begin|prefix)\w* (?:`|\S+ with))[a-z]+(?: [a-z]+){1,3} (?:with|via|using) (.+)$/i.exec(
      phrase,
    )?.[1];
  const command = means && commandOf(means, false);
  return command && (wordsOf(command).length > 2 || command.includes(' -')) ? [command] : undefined;
}

/** The tool that a clause tells the agent to use, and what for. */
function choiceOf(clause: string, isBareRival = false): { command: string; purpose: string } | undefined {
  const rest = withoutOpening(clause).replace(/^(?:only )?run \w+ (?=with|through|via)/i, 'go ');
  if (/^(?:never|not?|don't|do not|stop|avoid)\b/i.test(rest)) return undefined;
  const object = withoutClosing(rest.replace(CHOOSES, ''));
  const [named, purpose] = splitAt(object, PURPOSE);
  const command = commandOf(withoutClosing(named), false);
  const isChosen = CHOOSES.test(rest) || /\b(?:only|always)\b/i.test(clause) || isBareRival;
  return command && isChosen ? { command: command.replace(/^\* /, ''), purpose } : undefined;
}

function guardOf(commands: string[], instead: string | undefined): CommandGuard {
  const wrong = (commands[0] ?? '')
    .replace(/^\*/, 'npm install')
    .replace(/^cat$/, 'cat README.md')
    .replace(/^git (?=-)/, 'git commit ');
  const right = instead && !instead.startsWith('-') ? instead : `echo "${wrong.replaceAll('"', '')}"`;
  return { kind: 'command', commands, ...(instead && { instead }), wrong, right };
}

function programIn(command: string): string {
  return command.split(' ')[0] ?? '';
}
