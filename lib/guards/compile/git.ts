import { codeOf } from '../../language/code-spans.ts';
import { withoutFiller } from '../../language/filler.ts';
import { itemsOf } from '../../language/lists.ts';
import type { CommandGuard } from '../schema.ts';
import { wordsOf } from '../shell/options.ts';
import type { ParsedRule } from './sentence.ts';

const MAKE =
  '(?:(?:make|making|create|creating|do|doing|open|opening|raise|submit|run|running|use|put|land) )?(?:an? |any )?(?:direct |new )?(?:git )?';
const FORCE_PUSH = ['git push --force', 'git push --force-with-lease'];

/** Git's actions as people name them, as verbs or nouns. */
const ACTIONS: [string, string[]][] = [
  ['force[- ]?push(?:es|ing)?|push(?:ing)? with force', FORCE_PUSH],
  ['push (?:--force|-f)', ['git push --force']],
  ['(?:auto[- ]?)?commit(?:s|ting|ing)?', ['git commit']],
  ['(?:auto[- ]?)?push(?:es|ing)?', ['git push']],
  ['merg(?:e|ing) (?:an? |the |any |your own )?(?:prs?|pull requests?)', ['gh pr merge']],
  ['merg(?:e|es|ing)', ['git merge', 'gh pr merge']],
  [
    'amend(?:s|ing)?(?: (?:an? |my |the |any )?(?:existing |previous |last |old )?commits?)?|commit --amend',
    ['git commit --amend'],
  ],
  ['rebas(?:e|es|ing)', ['git rebase']],
  ['stash(?:es|ing)?', ['git stash']],
  ['stag(?:e|ing)', ['git add']],
  ['prs?|pull requests?', ['gh pr create']],
];
const NO_OBJECT =
  / (?:anything|changes|code|work|stuff|things|(?:your|my|the|any|our) (?:changes|work|code)|(?<=push |pushing )(?:commits|(?:a|the|any|my|your) branch)|directly|straight|direct|right|up|to (?:the |a |any )?(?:remote|origin|github|gitlab|git|upstream))(?= |$)/gi;

const USUAL_BRANCH =
  /^(?:main|master|develop|dev|development|trunk|staging|production|prod|release|stable|next|live|qa|uat|gh-pages|canary|beta|mainline|integration|preprod)$/i;
/** "The shared branch" is not called `shared`. */
const DESCRIBES_BRANCH =
  /^(?:an?|any|this|that|my|your|same|current|other|another|wrong|base|parent|remote|upstream|feature|public|old|new|pr|target|\w+(?:ed|ing))$/i;
const DEFAULT_BRANCHES = ['main', 'master'];
const FORBIDDING_WORDS = wordsOf("never no nothing don't shouldn't mustn't forbidden banned");
const CONNECTING_WORDS =
  wordsOf(`i we you want to see be being made make making do done get gets go goes going land lands
  landing receive receives take takes accept accepts happen happens allow allowed any anything direct directly straight right the a
  our your branch branches on onto into and or should must may ever is are by code changes work git`);
const WORKING = /^(?:work(?:ing)?|develop|make changes)$/i;
const USE_A_BRANCH =
  /^(?:(?:(?:create|make|use|start|open|cut|work (?:on|in|from)|commit (?:on|to)) (?:an? )?(?:new |feature |separate |topic )*)?branch(?:es)?(?: off)?(?: first)?(?: before (?:you )?commit\w*)?)$/i;

/** "Never commit or push to main", "no force pushes", "don't commit" (unless asked). */
export function gitGuard(phrase: string, { text, unlessAsked }: ParsedRule): CommandGuard | undefined {
  // "(no commits)" describes something as often as it forbids.
  if (/^(?:commits|pushes|merges|prs)$/i.test(phrase) && !unlessAsked && !/\bever\b/i.test(text)) return undefined;
  // So does "never merge", of a flawed piece of code.
  if (/^merge$/i.test(phrase) && !unlessAsked && !/\b(?:rebas|squash|yourself|i\b)/i.test(text)) return undefined;
  const bare = phrase
    .replace(/`(git [^`]+)`/g, '$1')
    .replace(/`?(?:git )?push origin (\w+)`?/, 'push to $1')
    .replace(/ (?:while|when|if|whilst)(?: (?:you|we)(?:'?re| are))?(?: checked out)? on /i, ' on ')
    .replace(NO_OBJECT, '');
  const [, doing = bare, target] =
    /^(.+?) (?:to|on|onto|into|in|against) (.+)$/i.exec(bare) ?? /^(.*push) (main|master)$/i.exec(bare) ?? [];
  const branches = target === undefined ? undefined : branchesOf(target);
  if (target !== undefined && !branches) return undefined;
  const commands = branches && WORKING.test(doing) ? ['git commit'] : commandsOf(doing);
  if (!commands || (branches && commands.includes('gh pr create'))) return undefined;
  // "Never merge, always rebase" is about `git merge`, and the branch of `gh pr merge` cannot be seen.
  const aboutPullRequests = !branches && !/\brebas/i.test(text);
  const kept = commands
    .filter((command) => command !== 'gh pr merge' || aboutPullRequests)
    .filter((command) => !command.endsWith('lease') || !/with[- ]lease/i.test(text));
  return kept.length > 0 ? guardOf(kept, branches) : undefined;
}

/** The same bans in any order of words: "main should never get direct commits", "pushes only happen when I ask". */
export function looseGitGuard({ clauses, unlessAsked }: ParsedRule): CommandGuard | undefined {
  for (const clause of clauses) {
    const words = wordsOf(withoutFiller(clause).toLowerCase().replaceAll('`', ''));
    const telling = words.filter((word) => !CONNECTING_WORDS.includes(word));
    const commands = telling.flatMap((word) =>
      /^commit(?:s|t?ed|t?ing)?$/.test(word) ? 'git commit' : /^push(?:es|ed|ing)?$/.test(word) ? 'git push' : [],
    );
    const branches = telling.filter((word) => USUAL_BRANCH.test(word));
    const negations = telling.filter((word) => FORBIDDING_WORDS.includes(word));
    const isUnderstood = negations.length === 1 && commands.length + branches.length + 1 === telling.length;
    if (isUnderstood && commands.length > 0 && (branches.length > 0 || unlessAsked))
      return guardOf([...new Set(commands)], branches.length > 0 ? branches : undefined);
  }
  return undefined;
}

/** "Always work on a feature branch." */
export function featureBranchGuard({ clauses }: ParsedRule): CommandGuard | undefined {
  const asks = clauses.some((clause) => /\balways\b/i.test(clause) && USE_A_BRANCH.test(withoutFiller(clause)));
  return asks ? guardOf(['git commit'], DEFAULT_BRANCHES) : undefined;
}

function commandsOf(doing: string): string[] | undefined {
  const found = itemsOf(doing.replace(/(?<=\w)\/(?=\w)/g, ' or ')).map(
    (item) => ACTIONS.find(([words]) => new RegExp(`^${MAKE}(?:${words})$`, 'i').test(item))?.[1],
  );
  return found.length > 0 && found.every((commands) => commands !== undefined) ? [...new Set(found.flat())] : undefined;
}

function branchesOf(target: string): string[] | undefined {
  if (/^(?:the |our )?(?:default|primary) branch$/i.test(target)) return DEFAULT_BRANCHES;
  const called = /\bbranch(?:es)?$/i.test(target);
  const names = itemsOf(
    target.replace(/\borigin[/ ]/g, '').replace(/\bmain\/master\b|\bmaster\/main\b/i, 'main or master'),
  ).map((item) => {
    const name = item.replace(/^(?:to |on )?(?:the |our )?/i, '').replace(/ branch(?:es)?$/i, '');
    const code = codeOf(name);
    if (USUAL_BRANCH.test(code ?? name)) return (code ?? name).toLowerCase();
    const isName =
      /^[\w./*-]+$/.test(code ?? name) &&
      (code ? called || !/^[.*]|\.\w+$|\/$/.test(code) : /branch$|\*/.test(item) && !DESCRIBES_BRANCH.test(name));
    return isName ? (code ?? name) : undefined;
  });
  return names.length > 0 && names.every((name) => name !== undefined) ? names : undefined;
}

function guardOf(commands: string[], branches: string[] | undefined): CommandGuard {
  const [first = ''] = commands;
  const command = first === 'git commit' ? 'git commit -m "Fix a typo"' : first;
  if (branches) {
    const branch = branches[0]?.replaceAll('*', '1.0') ?? '';
    return { kind: 'command', commands, branches, wrong: { command, branch }, right: { command, branch: 'fix-typo' } };
  }
  // Nobody means that there must never be another commit.
  const onRequest = commands.every((name) => /^(?:git (?:commit|push|add)|gh pr \w+)$/.test(name));
  return {
    kind: 'command',
    commands,
    ...(onRequest && { unless_asked: true }),
    wrong: command,
    right: first.includes('--force') ? 'git push' : 'git status',
  };
}
