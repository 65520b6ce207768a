import { regex } from './patterns.ts';
import { isEnglish, knownProgram } from './tools.ts';

const PRONOUN = regex({
  name: 'a word that stands for something named earlier',
  pattern:
    /(?<= )(?:(?:that|this|those|these) (?:files?|folder|dir|directory|branch|command|flag)|it|them|that|those|these|(?:in )?there)(?=$| (?:by|directly|manually|ever|again|or|in|into|to|out|here|yourself)\b)/i,
  matches: [
    ...['edit that file by hand', 'edit this folder directly', 'edit those files manually'],
    ...['touch these files ever', 'touch that dir again', 'edit this directory or its copy'],
    ...['commit to that branch', 'run that command here', 'use that flag yourself', 'check it in'],
    ...['put them into git', 'add that to git', 'leave those out', 'edit these', 'write in there'],
  ],
  rejects: ['edit that config'],
});

const DO_THAT = regex({
  name: 'a ban on doing the same again',
  pattern: /^do (?:it|that|this|so)(?: ever)?(?: again)?$/i,
  matches: ['do it again', 'do that ever again', 'do this', 'do so'],
  rejects: ['do it yourself'],
});

const PRESENT_TENSE: Record<string, string> = {
  'commit(?:t?ed|t?ing)?': 'commit',
  'force[- ]push(?:ed|ing)?': 'force push',
  'push(?:ed|ing)?': 'push',
  'ran|running': 'run',
  'used|using': 'use',
  'edited|editing': 'edit',
  'added|adding': 'add',
};

const DEED = regex({
  name: 'what the agent has done',
  pattern: new RegExp(
    `\\b(?:you|we)(?: (?:just|keep|kept|have))? (${Object.keys(PRESENT_TENSE).join('|')})\\b(.*)`,
    'i',
  ),
  matches: [
    ...['you just committed .env', 'you keep force pushing', 'we kept pushing to main', 'you ran npm'],
    ...['you keep running npm', 'you have used npm', 'you keep using npm', 'you edited dist'],
    ...['you keep editing dist', 'you added any', 'you keep adding any'],
  ],
  rejects: ['I pushed to main'],
});

/** Something with a name, that a later "it" can stand for. */
const NAMED = regex({
  name: 'something with a name',
  pattern:
    /`[^`]+`|(?:\S+ )(?:folder|dir|directory)\b|(?<![\w@])[\w*~-]*[./][\w./*-]*[\w/*]|\b\w+\/|\b(?:main|master|develop|trunk|staging|(?:make|docker|gem|just)file)\b/i,
  matches: [
    ...['`make clean`', 'the legacy folder', 'the gen dir', 'the out directory', 'api/gen', 'vendor/', 'main'],
    ...['master', 'develop', 'trunk', 'staging', 'Makefile', 'Dockerfile', 'Gemfile', 'Justfile'],
  ],
  rejects: ['the code'],
});

const WHOLE_COMMAND = /^\S+(?: [a-z]+)?(?: --?[a-z][\w-]*)+|^\S+(?: [a-z:]+){0,2}(?= (?:is|isn't)\b)/i;

export function withReferent(phrase: string, earlier: string[]): string {
  const deed = DO_THAT.test(phrase) ? earlier.map(deedIn).findLast(Boolean) : undefined;
  if (deed) return deed;
  const referent = earlier.map((clause) => commandNamedIn(clause) ?? NAMED.exec(clause)?.[0]).findLast(Boolean);
  if (!referent) return phrase;
  // A span makes "api/gen" a path, and "hand-edit" needs no object to be understood.
  const name = referent.includes('/') && !/[` ]/.test(referent) ? `\`${referent}\`` : referent;
  if (/^(?:hand[- ]edit|edit by hand)$/i.test(phrase)) return `edit ${name}`;
  return phrase.replace(PRONOUN, (word) => (/there/i.test(word) ? `in ${name}` : name));
}

/** What "never do that" forbids after "you pushed to main". */
function deedIn(clause: string): string | undefined {
  const [, done = '', object] = DEED.exec(clause) ?? [];
  const verb = Object.entries(PRESENT_TENSE).find(([words]) => new RegExp(`^(?:${words})$`, 'i').test(done))?.[1];
  return verb && `${verb}${object}`;
}

/** A command without backticks can be lifted out of prose if its end shows: "git clean -fd wiped…", "npm publish is…". */
function commandNamedIn(clause: string): string | undefined {
  const words = clause.split(' ');
  const start = words.findIndex((word) => knownProgram(word) && !isEnglish(word));
  const command = start < 0 ? undefined : WHOLE_COMMAND.exec(words.slice(start).join(' '))?.[0];
  return command && `\`${command}\``;
}
