import { sentencesOf } from '../../language/sentences.ts';
import { LIMITS } from '../../rules/limits.ts';
import { banOf, CROSS, isBanHeading, uncapitalise } from '../../rules/outline.ts';
import type { Passage } from '../instructions.ts';

/** A heading or lead-in whose bullets are all bans, though none says so: "Never:", "Forbidden commands". */
const BANS =
  /(?:^|\b(?:must|should|you|to) )(?:never|do not|don'?ts?|not|avoid)(?: (?:do|use|run|these|this|things|the following))*\W*$|^(?:forbidden|prohibited|banned|disallowed|anti-?patterns?)\b|\bnot to do\b/i;
/** One that lists both what to do and what not to. */
const MIXED = /\bdo'?s\b|\bdo\W+(?:and|vs|or)?\W*don|\b(?:and|or|&) (?:never|don'?t)/i;
/** One under which the bullets hold only at times, or are no orders. A guard would hold always. */
const LIMITED =
  /^(?:if|when|while|during|unless|in case|for|only|ask|examples?|troubleshooting)\b|^exceptions?\W*$|\b(?:mode|if|when|unless)\b.*:$/i;
/** It holds for one part of the code, which only its surroundings name: "Testing (service layer)", "in this module". */
const ONE_PART =
  /^[^.]{0,40}\blayer\W{0,2}$|\bin (?:this|these|that) (?:layer|folder|director|package|module|section|class|test)/i;
/** These occasions are what a guard watches anyway. */
const USUAL_OCCASION =
  /^when (?:you(?:'re| are)? )?(?:commit|push|writ|edit|work|mak|creat|open)\w*(?: (?:a|on|in|with|this|the|new|code|changes|files|commits?|prs?|pull requests?|repo\w*|project|codebase))*:?$/i;
/** "Before committing" turns the "Run X" below it into an order guard. */
const MOMENT = /^before (?:\w+ ){0,3}(?:commit|push|pr\b|pull request)[\w /]{0,30}:?$/i;
const NEGATIVE_START = /^(?:never|do not|don'?t|no|avoid|always|only|instead|prefer)\b/i;
/** In a list of bans, "use X instead of Y" may be the ban or the advice. */
const CONTRAST = /\b(?:instead of|rather than)\b/i;
/** The next sentence takes part of this one back. */
const EXCEPTION = /^(?:the only )?exceptions?\b|^(?:however|but|except|unless|otherwise)\b/i;
/** Most of an instruction file describes the project ("rendered as Markdown, not reST"). An order has one of these. */
const ORDERING =
  /\b(?:use|prefer|run|ensure|make sure|must|always|never|do not|don'?t|no|avoid|before|package manager)\b/i;
/** A condition that opens a sentence, up to its comma. */
const OPENING_CONDITION = /^(?:if|when|where|while|during|once|in case)\b[^,]*/i;
/** A glossary entry, whose ban is about its term: "`TODO(0)`: never merge". */
const GLOSSARY = /^`[^`]+`(?::| [-–—] )[^`]*$/;

/** The passage's unconditional orders, each with what it needs from above in order to mean the same alone. */
export function ordersOf({ text, isBullet, headings, leads }: Passage): string[] {
  // The first heading is the file's title, and a ban or condition in any other holds for the sections under it.
  const above = [...headings.slice(headings.length > 1 ? 1 : 0), ...leads];
  if (text.length > LIMITS.ruleChars || above.some(isLimiting)) return [];
  const sentences = sentencesOf(text.replace(CROSS, '')).map((sentence) => sentence.text);
  const isBan =
    CROSS.test(text) ||
    (isBullet && above.some((lead) => isBanHeading(lead) || (BANS.test(lead) && !MIXED.test(lead))));
  const moment = above.findLast((lead) => MOMENT.test(lead))?.replace(/:$/, '');
  const worded = sentences.flatMap((sentence, index) => {
    if (EXCEPTION.test(sentences[index + 1] ?? '')) return [];
    if (isBan && index === 0 && !NEGATIVE_START.test(sentence)) return CONTRAST.test(sentence) ? [] : [banOf(sentence)];
    return [moment && /^(?:always )?run\b/i.test(sentence) ? `${moment}, ${uncapitalise(sentence)}` : sentence];
  });
  return worded.filter(isOrder);
}

function isLimiting(lead: string): boolean {
  return ONE_PART.test(lead) || (LIMITED.test(lead) && !USUAL_OCCASION.test(lead));
}

function isOrder(sentence: string): boolean {
  const [condition] = OPENING_CONDITION.exec(sentence) ?? [];
  if (condition && !USUAL_OCCASION.test(condition)) return false;
  return ORDERING.test(sentence) && !GLOSSARY.test(sentence) && !ONE_PART.test(sentence);
}
