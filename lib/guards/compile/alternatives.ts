// People list commands in short: "git restore/checkout", "npm/yarn install", "git add, git commit or git push".

import { withSpansBlanked } from '../../language/code-spans.ts';
import { regex } from '../../language/patterns.ts';
import { isEnglish, knownProgram, SUBCOMMANDS } from '../../language/tools.ts';
import { wordsOf } from '../shell/options.ts';

/** Their first argument is never a path, so a slash in it means "or". */
export const TAKES_SUBCOMMAND =
  wordsOf(`git gh glab npm pnpm yarn docker podman docker-compose kubectl helm terraform tofu
  pulumi cargo go pip pip3 uv poetry brew apt apt-get systemctl prisma rails bundle gem composer dotnet aws gcloud az`);
/** Subcommands that have subcommands of their own. */
const GROUPS = wordsOf('compose pr issue s3 stash state db volume system image container worktree migrate');
const FLAG = /^--?[a-z][\w-]*$/i;
/** An item of a list ends here. */
const ITEM_END = /, | n?or | and |[;:!?()]|\.(?: |$)(?<! \.)| [-–—] |$/;
const BAN = regex({
  name: 'a ban that may open a list',
  pattern: /\b(?:never|not|no|stop|avoid)\b|n't\b/i,
  matches: ['never npm', 'not npm', 'no npm', 'stop using npm', 'avoid npm', "don't use npm"],
  rejects: ['use npm'],
});

/** Each command that an item stands for. */
export function spellOut(item: string): string[] {
  const tick = /^`[^`]+`$/.test(item) ? '`' : '';
  const words = wordsOf(tick ? item.slice(1, -1) : item);
  for (const [at, word] of words.entries()) {
    const choices = word.replace(/^\{(.*)\}$/, '$1').split(/[/|,]/);
    if (choices.length > 1 && choices.every((choice) => isChoice(choice, words.slice(0, at), word.includes('|')))) {
      const spelled = choices.map((choice) => `${tick}${words.with(at, choice).join(' ')}${tick}`);
      return spelled.flatMap(spellOut);
    }
  }
  return [item];
}

/** Whether a command still holds a list, so that no call would ever match it. */
export function holdsList([program = '', ...args]: string[]): boolean {
  if (TAKES_SUBCOMMAND.includes(program) && /^[a-z-]+\//i.test(args[0] ?? '')) return true;
  return args.some((word) => /^(?:n?or|and|\/)$|,$|^-[\w-]+\/-/.test(word));
}

/** Turns the commas of "never run git add, git commit or git push" into "or", so that they end no clause. */
export function joinNamedLists(text: string): string {
  return text.replace(/(?:`[^`]*`|[^.;!?]|\.(?! )|(?<= )\.)+/g, (statement) => {
    const [first = '', ...pieces] = withSpansBlanked(statement).split(', ');
    let joined = statement.slice(0, first.length);
    let end = first.length;
    let clause = first;
    let isInList = false;
    for (const [at, piece] of pieces.entries()) {
      const rest = pieces.slice(at);
      const opensList = (BAN.test(clause) || isName(clause)) && continuesList(rest);
      isInList = (isInList || opensList) && isName(itemAt(piece));
      const start = end + ', '.length;
      end = start + piece.length;
      joined += `${isInList ? ' or ' : ', '}${statement.slice(start, end)}`;
      if (!isInList) clause = piece;
    }
    return joined;
  });
}

/** Two names with only a comma between them may be a ban and its remedy, so a list has an "or" or a third name. */
function continuesList(pieces: string[]): boolean {
  const [next = '', after = ''] = pieces;
  const closing = /^(?:n?or|and) (\S+)/.exec(after) ?? / (?:n?or|and) (\S+)/.exec(next);
  return closing ? isName(closing[1] ?? '') || SUBCOMMANDS.includes(closing[1] ?? '') : isName(itemAt(after));
}

function itemAt(piece: string): string {
  return piece.slice(0, piece.search(ITEM_END));
}

/** A command, path or token, and no prose. */
function isName(item: string): boolean {
  const [first = '', ...args] = wordsOf(item);
  const isSpelled = (word: string): boolean => /^[-.`]|\w[./]\w|[/*]|\w:\w/.test(word);
  if (knownProgram(first) && (args.length > 0 || !isEnglish(first)))
    return args.every((word) => SUBCOMMANDS.includes(word) || isSpelled(word));
  return args.length === 0 && isSpelled(first);
}

function isChoice(choice: string, before: string[], isPiped: boolean): boolean {
  const [program = '', group = ''] = before;
  if (before.length === 0) return !isPiped && knownProgram(choice) !== undefined;
  if (FLAG.test(choice)) return true;
  const followsProgram = before.length === 1;
  if (TAKES_SUBCOMMAND.includes(program)) {
    const isScript = group === 'run' && /^(?:npm|pnpm|yarn)$/.test(program);
    return (
      /^[a-z][a-z:-]*$/.test(choice) &&
      (followsProgram || (before.length === 2 && (isScript || GROUPS.includes(group))))
    );
  }
  return followsProgram && program === 'make' && SUBCOMMANDS.includes(choice);
}
