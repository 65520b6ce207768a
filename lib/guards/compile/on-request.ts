// The many ways of saying "unless I ask".
import { replaceOutsideCode } from '../../language/code-spans.ts';

const ASKS = String.raw`(?:ask|tell|told|say|said|request|instruct|prompt|approv|confirm|ok\b|okay|direct|allow|want)\w*`;
const PERMISSION =
  'permission|approval|consent|confirmation|ok|okay|go[- ]ahead|green ?light|say[- ]so|sign[- ]?off|word|review|instructions?|request|thumbs up';
const THE_USER = "i|i'?ve|i'?m|we|we'?ve|me|(?:the )?user|my (?:message|prompt)";
/** Words between "unless" and the asking: "unless you have been explicitly told". */
const HELPERS = String.raw`(?:(?:you(?:'re|'ve)?|it'?s|it|they|is|are|was|have|has|had|been|being|am|to|first|\w+ly|get|getting|got|a chance) )*`;
/** What the user does with work before it may leave their hands. */
const REVIEWS = String.raw`(?:review|look|check|see|seen|read|test|verif|sign|give|gave)\w*`;
/** The rest of the clause, up to another order or another condition. */
const REST = String.raw`(?: (?!(?:and(?! (?:said|say|told|approv|g[ai]ve))|or|but|never|don't|do not|always)\b)[^\s,.;:!?()]+){0,8}`;

const REQUEST = `(?:${[
  `(?:${THE_USER}) ${HELPERS}(?:${ASKS}|${REVIEWS})`,
  `${HELPERS}(?:asked|told|requested|instructed|prompted|approved|directed|allowed)`,
  `${HELPERS}(?:ask|check|confirm|talk|hear|tell|warn|consult)\\w*(?: in)?(?: with| to| from)? (?:${THE_USER})\\b`,
  `${HELPERS}(?:ask|asking|checking|confirming)(?= first|[,.;:!?]|$)`,
  `${HELPERS}(?:(?:given|my|our|the|user'?s?|explicit|express|prior|direct|clear|an?) )*(?:${PERMISSION})\\b`,
].join('|')})${REST}`;

const UNLESS_ASKED = new RegExp(
  [
    `(?:^|,? )(?:unless|until|till?|except (?:when|if)|before|without) ${REQUEST}`,
    String.raw` (?:on your own(?: initiative)?|unprompted|unasked|automatically|proactively)\b`,
  ].join('|'),
  'gi',
);

const ACT = '(?:commit|push|merge|run|open|create)[^,.;]{0,60}?';
const WAITS = `ask|check(?: in| with)|confirm|(?:get|wait for|need) (?:me|my|explicit|user|${PERMISSION})`;

/** Each names what must wait for the user: "only commit when I ask", "ask before you commit". */
const ONLY_ON_REQUEST = [
  `\\bonly (?:ever )?([^,.;]{1,60}?) (?:when|if|after|once|with|on|upon) ${REQUEST}`,
  `(?<=^|[,.;:] |always |should |must |on |forward )(${ACT}) only (?:when|if|after|once|with|on|upon) ${REQUEST}`,
  `\\b(?:always )?(?:${WAITS}|let me ${REVIEWS})(?: (?:me|with|the|user|for|to|so|it|go|first|diff|changes|${ASKS}|${REVIEWS}|${PERMISSION}))* before (?:you |any |every |each )?([^,.;]{1,60})`,
  `\\b(?:always )?wait (?:until|till?|for) ${REQUEST}? (?:before (?:you )?|to )(${ACT})(?=[,.;]|$)`,
].map((form) => new RegExp(form, 'dgi'));

/** The rule as a plain ban, and whether a request lifts it. */
export function splitRequest(rule: string): { ban: string; unlessAsked: boolean } {
  const worded = ONLY_ON_REQUEST.reduce((text, form) => replaceOutsideCode(text, form, 'never $1 unless asked'), rule);
  const ban = replaceOutsideCode(worded, UNLESS_ASKED, '');
  return { ban: ban.replace(/^,? /, ''), unlessAsked: ban !== worded };
}
