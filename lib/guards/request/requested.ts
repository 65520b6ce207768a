import { examples, regex } from '../../language/patterns.ts';
import type { Exchange, Situation } from '../situation.ts';
import { isCarriedOut } from './carried-out.ts';
import { goalOf, mayMention, mentionOf } from './mentions.ts';
import { acceptedBy } from './offer.ts';
import { stanceAt, statementsOf, unquoted } from './stance.ts';
import type { Subject } from './subject.ts';

const SKILL = /(?:^|\s)\/([a-z][\w:-]*)(?![\w/]|\.\w)/gi;

/** The first commit does not use up a request for a series of pull requests, or for one commit a step. */
const SERIES = regex({
  name: 'series of commits',
  pattern: /\bprs\b|\b(?:commit|pr) (?:per|for each)\b/i,
  matches: ['open stacked prs', 'one commit per fix', 'a pr for each step'],
  rejects: ['open a pr'],
});

const SEVERAL = regex({
  name: 'several actions in one turn',
  pattern:
    /\b(?:commits|pushes|each|every|separately|both|as you go|until|prs?|pull request|release)\b|\b(commit|push)\b.*\b\1\b/is,
  matches: examples(`
    make two commits | in two pushes | commit each fix | commit after every step | commit them separately
    commit in both repos | commit as you go | push until ci is green | commit and open a pr
    commit and open a pull request | commit and release | commit this, fix that and commit`),
  rejects: ['commit and push'],
});

/** "Don't commit the lock file" narrows a request to commit. Only these words after the verb take it back. */
const NO_OBJECT = regex({
  name: 'no object after a verb',
  pattern:
    /^\W*(?:$|(?:yet|any\w*|it|this|that|them|these|now|just|or|and|until|unless|without|before|for|please|though|after|(?:the|your|my) (?:changes|code|work))\b)/,
  matches: examples(`
    . | yet | anything | it | this | that | them | these | now | just yet | or push | and push | until i say
    unless asked | without asking | before lunch | for now | please | though | after that | the changes | your code
    my work`),
  rejects: ['the lock file'],
});

const WITHDRAWAL = regex({
  name: 'withdrawal of whatever was asked',
  pattern:
    /\b(?:never ?mind|(?:forget|cancel|scratch|scrap) (?:it|that)|hold off|not yet|changed my mind)\s*(?:[,.!;]|$)/im,
  matches: examples(`
    never mind | forget it | cancel that | scratch that | scrap it | hold off | not yet | i changed my mind`),
  rejects: ['never mind the footer', 'it is not yet blue'],
});

/** Each run of these is an action of its own. Other work, such as editing a file, takes as many calls as it needs. */
const SINGLE_ACTION = /^(?:git (?:commit|push)|gh pr (?:create|merge))\b/;
const LIST_OF_STEPS = /\n\s*(?:\d+[.)]|[-*#]+) /;

/** `goal` is a request for something that cannot be had without the subject, as a pull request needs a commit. */
type Stance = 'asks' | 'goal' | 'refuses' | 'drops goal' | undefined;

/** `repeats` lets the action recur within a turn. `lasts` also keeps it open in later turns. */
type Request = { byGoal: boolean; repeats: boolean; lasts: boolean };

/** Whether a request for this very thing is open: made in words, by a skill or with a yes, and not yet used up. */
export function isRequested(subject: Subject, situation: Situation): boolean {
  const { prompts = [], lastMessage, skillText } = situation;
  const exchanges: Exchange[] =
    situation.pending ?? prompts.map((text, index) => ({ text, offer: index === 0 ? lastMessage : undefined }));
  // Only a slash can bring in a skill's text.
  const mayAsk = ({ text, offer = '' }: Exchange): boolean =>
    text.includes('/') || [text, offer].some((words) => mayMention(subject, unquoted(words)));
  const first = exchanges.findIndex(mayAsk);
  if (first < 0) return false;
  const stanceOf = stanceOn(subject);
  let open: Request | undefined;
  for (const exchange of exchanges.slice(first)) {
    const { text, offer = '' } = exchange;
    const skills = [...text.matchAll(SKILL)].map(([, name = '']) => skillText?.(name) ?? '');
    const accepted = acceptedBy(text, offer);
    const inWords = stanceOf(text.replace(SKILL, (_, name: string) => ` ${nameAsWords(name)},`));
    const byYes = stanceOf(accepted);
    // A skill also lists what not to do, which takes nothing back.
    const bySkill = skills.some((skill) => isAsking(stanceOf(skill, true)));
    if (inWords === 'refuses') open = undefined;
    else if (isAsking(inWords) || isAsking(byYes) || bySkill) {
      const words = `${text}\n${accepted}`;
      const byGoal = [inWords, byYes].includes('goal') && ![inWords, byYes].includes('asks');
      const lasts = SERIES.test(words);
      open = { byGoal, lasts, repeats: byGoal || bySkill || LIST_OF_STEPS.test(words) || SEVERAL.test(words) };
    } else if (WITHDRAWAL.test(text) || (inWords === 'drops goal' && open?.byGoal)) open = undefined;
    if (open && isUsedUp(open, subject, exchange)) open = undefined;
  }
  return open !== undefined || isPushOfRequestedCommit(subject, situation);
}

function isAsking(stance: Stance): boolean {
  return stance === 'asks' || stance === 'goal';
}

function isUsedUp({ byGoal, repeats, lasts }: Request, subject: Subject, { calls, isOver }: Exchange): boolean {
  if (lasts || !calls) return false;
  // A commit on the way to a pull request leaves the request open. The push does not.
  const isOnTheWay = byGoal && subject.kind === 'command' && subject.pattern === 'git commit';
  if (isOver) return isCarriedOut(isOnTheWay ? { ...subject, pattern: 'git push' } : subject, calls());
  const isSingle = !repeats && subject.kind === 'command' && SINGLE_ACTION.test(subject.pattern);
  return isSingle && isCarriedOut(subject, calls(), true);
}

/** Returns a reader of messages. The last word counts, unless `anywhere` is set. */
function stanceOn(subject: Subject): (message: string, anywhere?: boolean) => Stance {
  const mention = mentionOf(subject);
  const goal = goalOf(subject);
  const stancesOf = (statement: string, words: RegExp | undefined): ReturnType<typeof stanceAt>[] =>
    (words ? [...statement.matchAll(words)] : []).map(({ index, 0: said }) => {
      const stance = stanceAt(statement, index);
      const isNarrow = said === 'commit' && !NO_OBJECT.test(statement.slice(index + said.length, index + 80));
      return stance === 'refuses' && isNarrow ? 'neither' : stance;
    });
  return (message, anywhere) => {
    const statements = statementsOf(message, (text) => mayMention(subject, text));
    const stances = statements.flatMap((statement) => stancesOf(statement, mention));
    const last = stances.findLast((stance) => stance === 'asks' || (stance === 'refuses' && !anywhere));
    if (last === 'asks' || last === 'refuses') return last;
    const onGoal = statements.flatMap((statement) => stancesOf(statement, goal));
    if (onGoal.includes('asks')) return 'goal';
    if (stances.includes('puts off')) return 'refuses';
    return onGoal.some((stance) => stance !== 'neither') ? 'drops goal' : undefined;
  };
}

/** "Commit to main and push" names the branch once. */
function isPushOfRequestedCommit(subject: Subject, situation: Situation): boolean {
  if (subject.kind !== 'command' || subject.pattern !== 'git push' || !subject.branch) return false;
  return (
    isRequested({ ...subject, pattern: 'git commit' }, situation) &&
    isRequested({ ...subject, branch: undefined }, situation)
  );
}

/** `/git:commit-push-pr` reads "commit push pr". */
function nameAsWords(name: string): string {
  return name.slice(name.lastIndexOf(':') + 1).replace(/[-_]/g, ' ');
}
