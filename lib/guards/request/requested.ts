import { examples, regex } from '../../language/patterns.ts';
import { wordsOf } from '../shell/options.ts';
import type { Situation } from '../situation.ts';
import { goalOf, mayMention, mentionOf } from './mentions.ts';
import { acceptedBy } from './offer.ts';
import { stanceAt, statementsOf } from './stance.ts';
import type { Subject } from './subject.ts';

const SKILL = /(?:^|\s)\/([a-z][\w:-]*)(?![\w/]|\.\w)/gi;

/** The first commit does not use up a request for a series of pull requests, or for one commit a step. */
const SERIES = regex({
  name: 'series of commits',
  pattern: /\bprs\b|\b(?:commit|pr) (?:per|for each)\b/i,
  matches: ['open stacked prs', 'one commit per fix', 'a pr for each step'],
  rejects: ['open a pr'],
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

/** Whether the user asked for this very thing in this turn: in words, by a skill, or with a yes. The last word counts. */
export function isRequested(subject: Subject, situation: Situation): boolean {
  const { prompts = [], lastMessage = '', skillText } = situation;
  let requested = isStillOwed(subject, situation);
  // Only a slash can bring in a skill's text.
  if (![...prompts, lastMessage].some((text) => text.includes('/') || mayMention(subject, text.toLowerCase())))
    return requested;
  const stanceOf = stanceOn(subject);
  const read = (message: string): string[] => statementsOf(message, (text) => mayMention(subject, text));
  for (const [index, prompt] of prompts.entries()) {
    const skills = [...prompt.matchAll(SKILL)].map(([, name = '']) => read(skillText?.(name) ?? ''));
    // A skill also lists what not to do, which takes nothing back.
    const bySkill = skills.flat().some((statement) => stanceOf([statement]));
    const byYes = index === 0 && stanceOf(read(acceptedBy(prompt, lastMessage))) === true;
    const inWords = stanceOf(read(prompt.replace(SKILL, (_, name: string) => ` ${nameAsWords(name)},`)));
    requested = inWords ?? (requested || bySkill || byYes);
  }
  return requested || isPushOfRequestedCommit(subject, situation);
}

/** "Fix it and commit", a question from the agent, "yes": the commit is still wanted, unless it has been made. */
function isStillOwed(subject: Subject, { pending, root, skillText }: Situation): boolean {
  if (!pending || subject.kind !== 'command') return false;
  const { prompts, commands } = pending;
  const words = wordsOf(subject.pattern);
  const isDone = commands.some((command) => words.every((word) => command.includes(word)));
  return (!isDone || prompts.some((text) => SERIES.test(text))) && isRequested(subject, { root, skillText, prompts });
}

/** Returns a reader of statements: true if they ask for the subject, false if they refuse it, else undefined. */
function stanceOn(subject: Subject): (statements: string[]) => boolean | undefined {
  const mention = mentionOf(subject);
  const goal = goalOf(subject);
  const stancesOf = (statement: string, words: RegExp | undefined): boolean[] =>
    (words && mayMention(subject, statement) ? [...statement.matchAll(words)] : []).flatMap(({ index, 0: said }) => {
      const stance = stanceAt(statement, index);
      const isNarrow = said === 'commit' && !NO_OBJECT.test(statement.slice(index + said.length, index + 80));
      return stance === 'neither' || (stance === 'refuses' && isNarrow) ? [] : stance === 'asks';
    });
  return (statements) =>
    statements.flatMap((statement) => stancesOf(statement, mention)).at(-1) ??
    (statements.some((statement) => stancesOf(statement, goal).includes(true)) || undefined);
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
