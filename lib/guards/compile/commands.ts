import { isNegated } from '../../language/bans.ts';
import { codeOf, splitAt } from '../../language/code-spans.ts';
import { withoutClosing, withoutOpening } from '../../language/filler.ts';
import { itemsOf } from '../../language/lists.ts';
import { regex } from '../../language/patterns.ts';
import { areRivals, isEnglish, isTechnology, isWholeJob, RIVALS, SUBCOMMANDS } from '../../language/tools.ts';
import type { Guard } from '../schema.ts';
import { wordsOf } from '../shell/options.ts';
import { spellOut, TAKES_SUBCOMMAND } from './alternatives.ts';
import { commandOf } from './command-names.ts';
import { readList } from './lists.ts';
import type { ParsedRule } from './sentence.ts';

const RUNS = regex({
  name: 'a verb of running',
  pattern: /^(?:run|running|execute|executing|invoke|invoking) /i,
  matches: ['run make', 'running make', 'execute make', 'executing make', 'invoke make', 'invoking make'],
  rejects: ['runs make'],
});
const USES = regex({
  name: 'a verb of using a command',
  pattern:
    /^(?:use|using|call|calling|do|doing|pass|passing|add|adding|reach for|fall back (?:to|on)|go back to|touch|suggest|try|type|switch (?:back )?to|(?:install|run|search|build)\w*(?: \w+)? with) /i,
  matches: [
    ...['use npm', 'using npm', 'call curl', 'calling curl', 'do git stash', 'doing git stash', 'pass --force'],
    ...['passing --force', 'add --force', 'adding --force', 'reach for sed', 'fall back to npm'],
    ...['fall back on npm', 'go back to pip', 'touch npm', 'suggest yarn', 'try sudo', 'type npm'],
    ...['switch back to npm', 'install deps with npm', 'run tests with jest', 'search with grep'],
    'building with make',
  ],
  rejects: ['document npm'],
});
const CHOOSES = regex({
  name: 'choosing a tool',
  pattern:
    /^(?:only |always )?(?:use|using|prefer|run|stick (?:to|with)|go with|switch(?:ed)? to|(?:we'?re|are) (?:on|using)|(?:this|the|our) (?:repo|project|codebase) uses|it'?s|(?:\w+ ){1,3}?(?:with|through|via|using)) (?:only )?/i,
  matches: [
    ...['only use uv', 'always prefer rg', 'using uv', 'run pnpm', 'stick to pnpm', 'stick with uv', 'go with bun'],
    ...['switched to uv', "we're on pnpm", 'are using uv', 'this repo uses yarn', 'the project uses uv'],
    ...['our codebase uses bun', "it's pnpm", 'install deps with uv', 'go through make', 'install via uv'],
    'always install using uv',
  ],
  rejects: ['pnpm is slow'],
});
const COMPLAINT = regex({
  name: 'a complaint about a tool',
  pattern: /^\w+ (?:breaks|messes|corrupts|ruins|is (?:way |too |so )*(?:slow|broken))\b/i,
  matches: [
    ...['npm breaks it', 'npm messes it up', 'yarn corrupts it', 'pip ruins it', 'npm is way too slow'],
    'pip is so broken',
  ],
  rejects: ['npm is fine'],
});
const PURPOSE = regex({
  name: 'the start of what a tool is for',
  pattern: / (?:for|to|as|when) /i,
  matches: ['uv for installs', 'rg to search', 'bun as the runner', 'rg when searching'],
  rejects: ['uv only'],
});

const NO_VERIFY = ['git commit --no-verify', 'git push --no-verify', 'git merge --no-verify'];
const PROJECT_RUNNER = regex({
  name: 'a command that runs others inside the project',
  pattern: /^(?:(?:uv|poetry|pipenv|pdm|hatch) run|bundle exec)\b/,
  matches: [
    ...['uv run pytest', 'poetry run pytest', 'pipenv run pytest', 'pdm run pytest', 'hatch run test'],
    'bundle exec rspec',
  ],
  rejects: ['uv sync'],
});

/** Things people forbid without spelling out the command. */
const DESCRIBED: [RegExp, string[]][] = [
  [
    regex({
      name: 'skipping git hooks',
      pattern:
        /^(?:skip|bypass|disable)\w* (?:the |any )?(?:git |pre-commit |commit |pre-push )*hooks?(?: (?:with|using|via) `?--no-verify`?)?$/i,
      matches: [
        ...['skip the pre-commit hooks with --no-verify', 'bypass any git hook using --no-verify'],
        ...['disable commit hooks via --no-verify', 'skipping pre-push hooks'],
      ],
      rejects: ['skip React hooks'],
    }),
    ['git --no-verify'],
  ],
  [
    regex({
      name: 'acting as root',
      pattern: /^(?:run |use |do )?(?:anything |commands |things )?(?:as root|with sudo)$/i,
      matches: ['run anything as root', 'use commands with sudo', 'do things as root'],
      rejects: ['run nginx as root'],
    }),
    ['sudo'],
  ],
  [/^(?:do(?:ing)? )?(?:an? )?hard[- ]resets?$/i, ['git reset --hard']],
  [
    regex({
      name: 'installing globally',
      pattern: /^install\w* (?:\w+ ){0,2}globally$|^global (?:npm )?installs$/i,
      matches: ['install packages globally', 'global npm installs'],
      rejects: ['install packages'],
    }),
    ['npm install -g', 'pnpm add -g', 'yarn global add', 'bun add -g'],
  ],
];

const PIPES_TO_SHELL = regex({
  name: 'piping a download to a shell',
  pattern:
    /^pip(?:e|ing) `?(?:curl|wget)`?(?: or `?(?:curl|wget)`?)? (?:in)?to `?(?:bash|sh|a shell)`?$|^(?:(?:run|use|do) )?`?curl[^|]{0,12}\| ?(?:ba)?sh`?$/i,
  matches: [
    ...['pipe curl to bash', 'piping wget into sh', 'pipe curl or wget to a shell', 'pipe wget or curl to sh'],
    ...['run curl | sh', 'use `curl ... | bash`', 'do curl | bash'],
  ],
  rejects: ['pipe curl to jq'],
});
const PIPED_SHELL_GUARD: Guard = {
  on: ['run'],
  when: [{ command: [{ regex: '(curl|wget) .* [|] ', each: true }] }],
  forbid: [{ command: ['bash', 'sh', 'zsh'] }],
  wrong: ['curl https://example.com/install.sh | bash'],
  right: ['bash install.sh'],
};

/** "Evals are run with A, not B" chooses for evals alone. */
const DONE_WITH = regex({
  name: 'a job, and the tool that it is done with',
  pattern: /^(.+?) (?:is|are|(?:must|should) be) (?:always )?(?:run|done|built|\w+ed) (?:with|via|using|through) /i,
  matches: [
    ...['evals are run with make', 'linting is always done via ruff', 'docs must be built using mkdocs'],
    'deps should be installed through uv',
  ],
  rejects: ['evals are slow'],
});
const FLAG_FIRST = regex({
  name: 'a flag, then its command',
  pattern: /^(?:the )?`?(?<flag>--?[a-z][\w-]*)`?(?: flag)? (?:with|on|to|for|in|when) (?<owners>.+)$/i,
  matches: [
    ...['the --force flag with git push', '-f on git push', '-a to git commit', '-y for apt', '--amend in commits'],
    '--no-verify when committing',
  ],
  rejects: ['--force'],
});
const FLAG_LAST = regex({
  name: 'a command, then its flag',
  pattern: /^(?<owners>.+) (?:with|using) (?:the )?`?(?<flag>--?[a-z][\w-]*)`?(?: flag)?$/i,
  matches: ['commit with --no-verify', 'push using the `--force` flag'],
  rejects: ['commit with care'],
});
const AS_MEANS = regex({
  name: 'a command as the means to an end',
  pattern:
    /^(?!(?:use|mix|combine|confuse|replace|chain|pair|start|end|begin|prefix)\w* (?:`|\S+ with))[a-z]+(?: [a-z]+){1,3} (?:with|via|using) (.+)$/i,
  matches: [
    ...['delete branches with `git branch -D`', 'undo work via git reset --hard', 'clean up using git clean -f'],
  ],
  rejects: [
    ...['use sed with -i', 'mix npm with pnpm', 'combine lint with `tsc -b`', 'confuse this with that'],
    ...['replace make with `just -l`', 'chain lint with `git push`', 'pair it with that'],
    ...['start lines with `rm -f`', 'end lines with `rm -f`', 'begin lines with `rm -f`'],
    'prefix commands with `sudo -E`',
  ],
});

/** "Bare" means "with no file named" for these. For `pip` or `python` it means "outside the project's environment". */
const ACTS_ON_ALL = regex({
  name: 'a command that acts on everything unless it is told what',
  pattern: /^git \w+$|\b(?:test|pytest|jest|vitest|rspec)$/,
  matches: ['git push', 'bun test', 'pytest', 'jest', 'npx vitest', 'rspec'],
  rejects: ['pip install', 'python'],
});

/** "Never run X", "use Y, not X". */
export function commandGuard(phrase: string, sentence: ParsedRule): Guard | undefined {
  const required = withoutFlag(phrase);
  if (required) return bannedCommandGuard([required.command], `${required.command} ${required.flag}`);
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
  const isAlone = /\bbare\b/i.test(phrase) && !PROJECT_RUNNER.test(instead ?? '');
  // "Use `pnpm`, never `pnpm publish`" offers no alternative.
  return bannedCommandGuard(
    commands.map((command) => (isAlone && ACTS_ON_ALL.test(command) ? `${command} $` : command)),
    commands.some((command) => command.startsWith(`${instead} `)) ? undefined : instead,
  );
}

/** "Always run tsc with --noEmit", "always pass --frozen-lockfile to pnpm install". */
export function flagGuards(order: string): Guard[] | undefined {
  const wanted = withFlag(order, order.replace(/^(?:run|use|pass) /i, '')) ?? [];
  // "Docker with --rm" is about some subcommands, and "push with --force-with-lease" about when force is needed.
  const isForSome = (command: string): boolean =>
    command.includes(' --force') || (TAKES_SUBCOMMAND.includes(programIn(command)) && wordsOf(command).length === 2);
  if (wanted.length === 0 || wanted.some(isForSome)) return undefined;
  return wanted.map((flagged) => {
    const command = flagged.slice(0, flagged.lastIndexOf(' '));
    return {
      on: ['run'],
      when: [{ command: [command] }],
      require: [{ command: [flagged] }],
      wrong: [command],
      right: [flagged],
    };
  });
}

/** "Always use pnpm" names no other package manager, but means them. */
export function packageManagerGuard({ clauses }: ParsedRule): Guard | undefined {
  const choices = clauses.flatMap((clause) => choiceOf(clause) ?? []);
  const [choice] = choices;
  if (!choice || choices.length > 1 || !Object.hasOwn(RIVALS, choice.command)) return undefined;
  const namesRival = clauses.some(
    (clause) =>
      !COMPLAINT.test(clause) && clause.split(/\W+/).some((word) => areRivals(choice.command, word.toLowerCase())),
  );
  const commands = RIVALS[choice.command] ?? [];
  return namesRival || !isWholeJob(choice.purpose, choice.command)
    ? undefined
    : bannedCommandGuard(commands, choice.command);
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
  const isProse = !codeOf(item) && more.length > 1 && more.every((one) => /^[a-z]+$/.test(one));
  if (program === '*' || args.length === 0 || isProse || !(isSubcommand || isSiblingFlag)) return item;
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
  const flagFirst = FLAG_FIRST.exec(object);
  const flagLast = FLAG_LAST.exec(object || phrase);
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
  const means = AS_MEANS.exec(phrase)?.[1];
  const command = means && commandOf(means, false);
  return command && (wordsOf(command).length > 2 || command.includes(' -')) ? [command] : undefined;
}

/** The tool that a clause tells the agent to use, and what for. */
function choiceOf(clause: string, isBareRival = false): { command: string; purpose: string } | undefined {
  const rest = withoutOpening(clause).replace(/^(?:only )?run \w+ (?=with|through|via)/i, 'go ');
  if (isNegated(rest)) return undefined;
  const object = withoutClosing(rest.replace(CHOOSES, ''));
  const [named, purpose] = splitAt(object, PURPOSE);
  const command = commandOf(withoutClosing(named), false);
  const isChosen = CHOOSES.test(rest) || /\b(?:only|always)\b/i.test(clause) || isBareRival;
  return command && isChosen ? { command: command.replace(/^\* /, ''), purpose } : undefined;
}

function bannedCommandGuard(commands: string[], instead: string | undefined): Guard {
  const wrong = (commands[0] ?? '')
    .replace(/ \$$/, '')
    .replace(/^\*/, 'npm install')
    .replace(/^cat$/, 'cat README.md')
    .replace(/^git (?=-)/, 'git commit ');
  const right = instead && !instead.startsWith('-') ? instead : `echo "${wrong.replaceAll('"', '')}"`;
  return { on: ['run'], forbid: [{ command: commands }], ...(instead && { instead }), wrong: [wrong], right: [right] };
}

function programIn(command: string): string {
  return command.split(' ')[0] ?? '';
}
