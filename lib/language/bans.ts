import { withoutClosing, withoutOpening } from './filler.ts';
import { anyOf } from './lexicon.ts';
import { isEnglish, knownProgram } from './tools.ts';

/** The clause parser has put "you are not allowed to" and its like into the imperative by now. */
const NEGATION = new RegExp(
  `^(?:${anyOf('negation')}|i ${anyOf('negation')} want to|under no circumstance|(?:must|should|shall|may|can) ?not|(?:must|should|ca)n't|(?:you'?re |are )?(?:(?:not|never) (?:ever )?(?:allowed|supposed|permitted)|forbidden) to|no more|no longer|no|not|stop|quit|avoid|refrain from)` +
    '(?: (?:ever|again|even|to|try|attempt|just|directly|manually|be|go(?: and)?|(?:may |should |are )?you|accidentally|blindly))* (.+)',
  'i',
);

/** The active verb for each way of saying what happens to a thing. */
const HAPPENINGS: Record<string, string> = {
  'committ?ed|checked in|staged|tracked|(?:ends? up|go(?:es)?|lands?|appears?|included|added) (?:in|into|to) (?:git|version control|(?:an?y? |the )?commits?)':
    'commit',
  pushed: 'push',
  'force[- ]pushed': 'force push',
  merged: 'merge',
  '(?:hand[- ])?edited|updated|written to|overwritten': 'edit',
  'modified|changed|touched|altered': 'modify',
  'deleted|removed': 'delete',
  'read|opened|printed': 'read',
  'used|called|appear': 'use',
  'run|executed': 'run',
};
const HAPPENS = `(?: (?:ever|to|be|gets?|is|should|may|directly|manually))* (?<happening>${Object.keys(HAPPENINGS).join('|')})\\b(?<rest>.*)`;
const PASSIVES = [
  new RegExp(`^(?<thing>.+?) (?:(?:must|should|can|may|is|are|does|do)(?: ?not| never|n't)|never)${HAPPENS}`, 'i'),
  new RegExp(`^(?:nothing|no (?=\\S))(?<thing>.*?)(?= (?:ever|gets?|is|should|may) )${HAPPENS}`, 'i'),
];

/** Other ways to forbid, each with the verb that it implies. */
const INDIRECT: [RegExp, string][] = [
  [/^(.+?) is off[- ]limits for (?:direct )?commits$/i, 'commit to'],
  [
    /^leave (?:the |all )?((?:commit|push|merg)\w*(?: and \w+)?) to me$|^(?:i(?:'ll| will)?|let me) (?:always )?(?:do|handle) (?:the|all|all the) ((?:commit|push)\w*(?: and \w+)?)(?: myself)?$/i,
    'do',
  ],
  [/^(.+?) (?:is|are) (?:strictly )?(?:off[- ]limits|frozen|untouchable)(?: (?:for|to) you)?$/i, 'touch'],
  [
    /^(?:(?:keep your )?hands off(?: of)?|stay (?:out of|away from)|keep (?:out of|away from)) (.+)|^leave (.+) (?:alone|untouched)$/i,
    'touch',
  ],
  [/^(.+?) (?:is|are) read[- ]only(?: for you)?$|^treat (.+) as read[- ]only$/i, 'modify'],
  [/^(?:keep|leave|exclude) (.+) (?:out of|from) (?:git|version control|(?:\w+ )?commits?)$/i, 'commit'],
  [/^(?:keep|leave) (.+) out when(?: you)? (?:commit|stag)\w*$/i, 'commit'],
  [/^(?:keep|leave) (.+) (?:uncommitted|untracked)$/i, 'commit'],
  [/^(.+?) (?:always |must |should )?stays? (?:out of (?:git|commits)|untracked|uncommitted)$/i, 'commit'],
  [
    /^(.+?) (?:is|are) (?:\w+ly |now )?(?:banned|forbidden|prohibited|off[- ]limits|a no[- ]go|(?:not|never) (?:allowed|permitted|ok|okay))(?: (in .+))?$/i,
    'use',
  ],
];

const PRONOUN =
  /(?<= )(?:(?:that|this|those|these) (?:files?|folder|dir|directory|branch|command|flag)|it|them|that|those|these|(?:in )?there)(?=$| (?:by|directly|manually|ever|again|or|in|into|to|out|here|yourself)\b)/i;

const DO_THAT = /^do (?:it|that|this|so)(?: ever)?(?: again)?$/i;
const PRESENT_TENSE: Record<string, string> = {
  'commit(?:t?ed|t?ing)?': 'commit',
  'force[- ]push(?:ed|ing)?': 'force push',
  'push(?:ed|ing)?': 'push',
  'ran|running': 'run',
  'used|using': 'use',
  'edited|editing': 'edit',
  'added|adding': 'add',
};
const DEED = new RegExp(
  `\\b(?:you|we)(?: (?:just|keep|kept|have))? (${Object.keys(PRESENT_TENSE).join('|')})\\b(.*)`,
  'i',
);

/** Something with a name, that a later "it" can stand for. */
const NAMED =
  /`[^`]+`|(?:\S+ )(?:folder|dir|directory)\b|(?<![\w@])[\w*~-]*[./][\w./*-]*[\w/*]|\b\w+\/|\b(?:main|master|develop|trunk|staging|(?:make|docker|gem|just)file)\b/i;

const WHOLE_COMMAND = /^\S+(?: [a-z]+)?(?: --?[a-z][\w-]*)+|^\S+(?: [a-z:]+){0,2}(?= (?:is|isn't)\b)/i;

/** What each clause forbids, in the active voice and without filler: "edit files in vendor/". */
export function bansByClause(clauses: string[]): string[][] {
  return clauses.map((clause, index) => {
    const earlier = clauses.slice(0, index);
    const phrases = phrasesOf(withoutOpening(clause), earlier).map((phrase) =>
      withoutClosing(withReferent(phrase, earlier)),
    );
    return [...phrases, ...phrases.flatMap((phrase) => withApposition(phrase, clauses[index + 1]))];
  });
}

function phrasesOf(clause: string, earlier: string[]): string[] {
  const passive = PASSIVES.map((form) => form.exec(clause)?.groups).find(Boolean);
  const negated = NEGATION.exec(clause)?.[1];
  const phrases = negated
    ? [negated, ...(/^(?:not|never) /i.test(clause) ? withEarlierVerb(negated, earlier) : [])]
    : [];
  if (passive) {
    const verb = Object.entries(HAPPENINGS).find(([words]) =>
      new RegExp(`^(?:${words})$`, 'i').test(passive.happening ?? ''),
    )?.[1];
    phrases.push(`${verb} ${passive.thing}${passive.rest}`.replace(/ +/g, ' '));
  }
  for (const [form, verb] of negated ? [] : INDIRECT) {
    const object = (form.exec(withoutClosing(clause)) ?? form.exec(clause))?.slice(1).filter(Boolean).join(' ');
    if (object) phrases.push(`${verb} ${object}`, ...(verb === 'use' ? [object] : []));
  }
  return phrases;
}

/** "Use fd, not find" forbids using find, and "commit to a branch, never to main" forbids committing to main. */
function withEarlierVerb(object: string, earlier: string[]): string[] {
  const verb = /^(commit|push|work)\b/i.exec(withoutOpening(earlier.at(-1) ?? ''))?.[1];
  if (verb) return [`${verb} to ${object.replace(/^(?:directly |straight )?(?:to|on) /i, '')}`];
  const chooses = earlier.some((clause) => /\b(?:use[sd]?|using|with|via|through|prefer|only|always)\b/i.test(clause));
  return chooses ? [`use ${object.replace(/^(?:with|via|through) /i, '')}`] : [];
}

/** "Never start the dev server (npm run dev)" and "never commit my notes, notes.txt" name the thing second. */
function withApposition(phrase: string, next = ''): string[] {
  const verb = /^(run|start|commit|edit|touch|modify|change|read|open|delete) (?:the|my|our)(?: [a-z]+){1,3}$/i.exec(
    phrase,
  )?.[1];
  return verb && next ? [`${verb.replace(/start/i, 'run')} ${next}`] : [];
}

function withReferent(phrase: string, earlier: string[]): string {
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
