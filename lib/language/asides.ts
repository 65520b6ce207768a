/** Words that people say around a rule and that are no part of it. */
import { RECORD_CLOSER } from './markers.ts';
import { phrases } from './patterns.ts';
import { type Span, without } from './sentences.ts';

/** Only what can be cut out of a sentence and leave its meaning. */
export const SWEARING = phrases(`
  for (fuck*|god*|christ*|heaven*|pete*) (sake|sakes); for (crying out loud|the love of god); jesus [fucking] [christ]
  (god damn|goddamn|damn|fuck) it; [you] [fucking|stupid|absolute] (idiot|moron|dumbass|muppet); [what] the (fuck|hell) !(up|out)
  (fucking|fuckin|fking|fkn|f*cking|f***ing|effing|freaking|frigging|bloody|god damn|goddamn|goddamned|damn|damned)
  (ffs|wtf|omg|jfc|smh|dammit|damnit|goddammit)`);
/** These take the place of a noun or a verb, so the sentence needs new words. */
const CRUDE = phrases('(fuck*|shit*|bullshit|crap|crappy|stupid|idiotic|asshole)');

const REPEATED = 'second|third|fourth|fifth|tenth|hundredth|millionth|umpteenth|last|2nd|3rd|4th|5th|10th|100th|nth';
const TOLD = 'say|said|saying|tell|told|telling|ask|asked|asking|repeat*|remind*';
/** That the user has said it before. */
export const NAGGING = phrases(`
  [this is|that's|it's|for] [the] (${REPEATED}) time [now|today] (i|i've|i'm|i have|i am) ~ (${TOLD}) [you] [it|this|that|so] [now|today]
  (this is|that's|it's|for) the (${REPEATED}) time [now|today]; <(^|,) (${REPEATED}) time [now|today] ($|,)
  how many times [do i have to|must i|have i|do i need to] [${TOLD}] [you] [it|this|that] !(a|the|it|each)
  [like|as] (i|i've|i have) [already] (told you|keep telling you|keep saying) [this|that] [already|before|twice|so many times|a * times] $`);

const POLITENESS = phrases(
  '(please|pls|plz|thanks|thank you|thx|ok|okay|got it|understood|understand|i mean it|period|full stop) $',
);
const CLOSING_REQUEST = phrases('[please] (remember|memorize|memorise) (that|this) $; keep (that|this) in mind $');
/** After one of these, or a condition, "save that in memory" is what the rule is about. */
const BEFORE_A_VERB =
  /(?:^|\b(?:never|always|not|don'?t|to|and|or|you|ever) )$|^(?:if|when|whenever|once|after|before|(?:every|each|any) ?time) [^,]*$/;

/** Whether these words, between two joints of a sentence, say nothing about the rule. */
export function isAside(span: Span): boolean {
  const { plain } = withoutAsides(span);
  return !/[^\s,.!?)]/.test(plain) || POLITENESS.opening(plain) > 0;
}

/** Cuts out swearing, nagging and a closing request to remember. */
export function withoutAsides(span: Span): Span {
  const found = SWEARING.find(span.plain) ?? NAGGING.find(span.plain) ?? closingRequest(span.plain);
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

/** "docs/wtf.md" is a file. */
function isInName(plain: string, { start, end }: { start: number; end: number }): boolean {
  return /[/.@-]/.test(plain.charAt(start - 1)) || /^(?:\/|[.-]\w)/.test(plain.slice(end));
}
