/** Words that people say around a rule and that are no part of it. */

import { RECORD_CLOSER } from './markers.ts';
import { examples, phrases, regex } from './patterns.ts';
import { type Span, without } from './sentences.ts';

/** Only what can be cut out of a sentence and leave its meaning. */
export const SWEARING = phrases({
  name: 'swearing',
  pattern: `
    for (fuck*|god*|christ*|heaven*|pete*) (sake|sakes); jesus [fucking] [christ]; (god damn|goddamn|damn|fuck) it
    [you] [fucking|stupid|absolute] (idiot|moron|dumbass|muppet); [what] the (fuck|hell) !(up|out)
    ({swearing}|f*cking|f***ing)`,
  matches: examples(`
    for fucks sake | for god's sakes | for christ's sake | for heaven's sake | jesus fucking christ | god damn it
    goddamn it | damn it | fuck it | you stupid idiot | absolute moron | dumbass | what the fuck | the hell
    f*cking npm | f***ing npm | bloody npm`),
  rejects: ['shut the hell up', 'get the fuck out', 'for the sake of speed'],
});
/** These take the place of a noun or a verb, so the sentence needs new words. */
const CRUDE = phrases({
  name: 'crude word',
  pattern: '(fuck*|shit*|bullshit|crap|crappy|stupid|idiotic|asshole)',
  matches: examples(`
    don't fuck up main | no shitty names | no bullshit | never commit crap | crappy tests | stupid mocks
    idiotic names | asshole`),
  rejects: ['scrap the branch'],
});

const ADDRESS_AT_END = phrases({
  name: 'form of address after an order',
  pattern:
    '<!(use|using|run|say|saying|me|word|the|a|to|of|with|over|than|not|never|or|and|is) ({address}|{exclamation}) ($|,)',
  matches: ['never use npm bro', 'never use npm dude, use pnpm', 'stop pushing lol'],
  rejects: examples(`
    never use man | stop using man | don't run man | never say dude | stop saying bro | don't call me buddy
    avoid the word guys | ask the man | be a pal | pipe it to man | instead of man | look it up with man
    prefer tldr over man | tldr rather than man | use tldr not man | use tldr, never man | info or man | info and man
    the pager is man | read man pages`),
});

const REPEATED = 'second|third|fourth|fifth|tenth|hundredth|millionth|umpteenth|last|2nd|3rd|4th|5th|10th|100th|nth';
const TOLD = 'say|said|saying|tell|told|telling|ask|asked|asking|repeat*|remind*';
/** That the user has said it before. */
export const NAGGING = phrases({
  name: 'said before',
  pattern: `
    [this is|that's|it's|for] [the] (${REPEATED}) time [now|today] (i|i've|i'm|i have|i am) ~ (${TOLD}) [you] [it|this|that|so] [now|today]
    (this is|that's|it's|for) the (${REPEATED}) time [now|today]; <(^|,) (${REPEATED}) time [now|today] ($|,)
    how many times [do i have to|must i|have i|do i need to] [${TOLD}] [you] [it|this|that] !(a|the|it|each)
    [like|as] (i|i've|i have) [already] (told you|keep telling you|keep saying) [this|that] [already|before|twice|so many times] $
    [like|as] (i|i've|i have) [already] told you [this|that] a * times $`,
  matches: examples(`
    second time i have to say this | the third time now i've said it | fourth time today i'm saying so
    the fifth time i have told you | tenth time i am telling you | last time i ask | 2nd time i asked
    3rd time i am asking | 4th time i repeat it | 5th time i remind you | 10th time i tell you
    this is the hundredth time | that's the millionth time | it's the umpteenth time | for the 100th time
    nth time, no npm | how many times do i have to say it | like i told you already | as i've told you this before
    i have told you that twice | i keep telling you | i keep saying this | i've already told you so many times
    i told you a million times`),
  rejects: examples(`
    it fails the second time it runs | how many times a day | how many times the job ran
    how many times each test ran | i told you to fix it`),
});

const POLITENESS = phrases({
  name: 'polite closing',
  pattern: '({politeness}|ok|okay|got it|understood|understand|i mean it|period|full stop) $',
  opens: true,
  matches: examples(`
    thanks | ok | okay | got it | understood | understand? | i mean it | period | full stop`),
  rejects: ['please fix it'],
});
const CLOSING_REQUEST = phrases({
  name: 'closing request to remember',
  pattern: '[please] (remember|memorize|memorise) (that|this) $; keep (that|this) in mind $',
  matches: examples(`
    no npm please remember that | memorize this | memorise that | keep that in mind | keep this in mind`),
  rejects: ['remember that file'],
});
/** After one of these, or a condition, "save that in memory" is what the rule is about. */
const BEFORE_A_VERB = regex({
  name: 'words before a verb',
  pattern:
    /(?:^|\b(?:never|always|not|don'?t|to|and|or|you|ever) ?)$|^(?:if|when|whenever|once|after|before|(?:every|each|any) ?time) [^,]*$/,
  matches: examples(`
    never | always | do not | don't | try to | test and | log or | can you | don't ever | if it fails | when it fails
    whenever it fails | once it works | after a fix | before a push | every time it fails | each time it fails
    any time it fails`),
  rejects: ['never use npm,', 'if it fails, stop,'],
});

/** Whether these words, between two joints of a sentence, say nothing about the rule. */
export function isAside(span: Span): boolean {
  const { plain } = withoutAsides(span);
  return !/[^\s,.!?)]/.test(plain) || POLITENESS.opening(plain) > 0;
}

/** Cuts out swearing, nagging, a closing request to remember and a closing form of address. */
export function withoutAsides(span: Span): Span {
  const found =
    SWEARING.find(span.plain) ?? NAGGING.find(span.plain) ?? closingRequest(span.plain) ?? addressAtEnd(span.plain);
  return found && !isInName(span.plain, found) ? withoutAsides(without(span, found)) : span;
}

/** Whether words are left that are no part of a rule and could not be cut out. */
export function hasStrayWords({ plain }: Span): boolean {
  return [CRUDE.find(plain), SWEARING.find(plain), NAGGING.find(plain), closingRequest(plain)].some(
    (found) => found && !isInName(plain, found),
  );
}

function closingRequest(plain: string): { start: number; end: number } | undefined {
  const found = CLOSING_REQUEST.find(plain) ?? RECORD_CLOSER.find(plain);
  if (!found || BEFORE_A_VERB.test(plain.slice(0, found.start))) return undefined;
  return /^\w+ it /.test(plain.slice(found.start)) ? undefined : found;
}

function addressAtEnd(plain: string): { start: number; end: number } | undefined {
  const found = ADDRESS_AT_END.find(plain);
  return found && plain[found.end - 1] === ',' ? { start: found.start, end: found.end - 1 } : found;
}

/** "docs/wtf.md" is a file. */
function isInName(plain: string, { start, end }: { start: number; end: number }): boolean {
  return /[/.@-]/.test(plain.charAt(start - 1)) || /^(?:\/|[.-]\w)/.test(plain.slice(end));
}
