// The many ways of saying "unless I ask".
import { replaceOutsideCode } from '../../language/code-spans.ts';
import { regex } from '../../language/patterns.ts';

const ASKS = String.raw`(?:ask|tell|told|say|said|request|instruct|prompt|approv|confirm|ok\b|okay|direct|allow|want)\w*`;
const PERMISSION =
  'permission|approval|consent|confirmation|ok|okay|go[- ]ahead|green ?light|say[- ]so|sign[- ]?off|word|review|instructions?|request|thumbs up';
const THE_USER = "i|i'?ve|i'?m|we|we'?ve|me|(?:the )?user|my (?:message|prompt)";
/** Words between "unless" and the asking: "unless you have been explicitly told". */
const AUXILIARIES = String.raw`(?:(?:you(?:'re|'ve)?|it'?s|it|they|is|are|was|have|has|had|been|being|am|to|first|\w+ly|get|getting|got|a chance) )*`;
/** What the user does with work before it may leave their hands. */
const REVIEWS = String.raw`(?:review|look|check|see|read|test|verif|sign|give|gave)\w*`;
/** The rest of the clause, up to another order or another condition. */
const REST = String.raw`(?: (?!(?:and(?! (?:said|say|told|approv|g[ai]ve))|or|but|never|don't|do not|always)\b)[^\s,.;:!?()]+){0,8}`;

const REQUEST = `(?:(?:${THE_USER}) ${AUXILIARIES}(?:${ASKS}|${REVIEWS})|${AUXILIARIES}(?:${[
  'asked|told|requested|instructed|prompted|approved|directed|allowed',
  `(?:ask|check|confirm|talk|hear|tell|warn|consult)\\w*(?: in)?(?: with| to| from)? (?:${THE_USER})\\b(?!(?: [\\w']+){0,4} (?:done|finished|complete)\\b)`,
  '(?:ask|asking|checking|confirming)(?= first|[,.;:!?]|$)',
  `(?:(?:given|my|our|the|user'?s?|explicit|express|prior|direct|clear|an?) )*(?:${PERMISSION})\\b`,
].join('|')}))${REST}`;

const UNLESS_ASKED = regex({
  name: 'unless the user asks',
  pattern: new RegExp(
    [
      `(?:^|,? )(?:unless|until|till?|except (?:when|if)|before|without) ${REQUEST}`,
      String.raw` (?:on your own(?: initiative)?|unprompted|unasked|automatically|proactively)\b`,
    ].join('|'),
    'gi',
  ),
  matches: [
    ...['unless I ask', 'unless I tell you', "until I've told you", 'till we say so', "unless we've said so"],
    ...['except when the user requests it', 'except if my message instructs you', 'unless my prompt allows it'],
    ...['before I approve', 'until I confirm', 'unless I ok it', 'unless I okay it', 'unless I direct you'],
    ...['unless I want it', 'until I review it', 'until I have looked', 'until I check', 'until I see it'],
    ...["until I've read it", 'until I test it', 'until I verify', 'until I sign off', 'until I give the word'],
    ...['unless I gave the word', "unless you're explicitly asked", 'unless you have been told'],
    ...["unless it's requested", 'unless it is instructed', 'without being prompted', 'unless they are approved'],
    ...['unless it was directed', 'unless it has been allowed', 'without first asking me'],
    ...['without checking in with me', 'without confirming with me', 'before talking to me'],
    ...['until you hear from me', 'without telling me', 'without warning me', 'without consulting me'],
    ...['without asking', 'without checking first', 'without confirming', 'without my permission'],
    ...['without getting our approval', 'without user consent', 'without explicit confirmation', 'without an ok'],
    ...['until you get the okay', "until you've got the go-ahead", 'until given a green light'],
    ...['without my express say-so', 'without prior sign-off', 'without my word', 'without my review'],
    ...['without clear instructions', 'without a direct request', 'without my thumbs up', 'push on your own'],
    ...['push unprompted', 'push unasked', 'push automatically', 'push proactively'],
  ],
  rejects: [
    'unless it is a hotfix',
    'without tests',
    "before you tell me it's done",
    'before telling me that you are finished',
    'before telling me the task is complete',
  ],
});

const ACT = '(?:commit|push|merge|run|open|create)[^,.;]{0,60}?';
const WAITS = `ask|check(?: in| with)|confirm|(?:get|wait for|need) (?:me|my|explicit|user|${PERMISSION})`;

const ONLY_WHEN = regex({
  name: '"only do it when I ask"',
  pattern: /\bonly (?:ever )?([^,.;]{1,60}?) (?:when|if|after|once|with|on|upon) /dgi,
  matches: [
    ...['only commit when I ask', 'only ever push if I say so', 'only merge after I approve'],
    ...['only push once I confirm', 'only push with my approval', 'only commit on request'],
    'only commit upon request',
  ],
  rejects: ['only commit small changes'],
});
const ACT_ONLY_WHEN = regex({
  name: '"do it only when I ask"',
  pattern: new RegExp(
    `(?<=^|[,.;:] |always |should |must |on |forward )(${ACT}) only (?:when|if|after|once|with|on|upon) `,
    'dgi',
  ),
  matches: [
    ...['commit only when I ask', 'always push only if I say so', 'you should merge only after I approve'],
    ...['you must run it only once I confirm', 'from now on open PRs only with my approval'],
    ...['going forward create PRs only on request', 'commit only upon request'],
  ],
  rejects: ['commit only small changes'],
});
const ASK_BEFORE = regex({
  name: '"ask before you do it"',
  pattern: new RegExp(
    `\\b(?:always )?(?:${WAITS}|let me ${REVIEWS})(?: (?:me|with|the|user|for|to|so|it|go|first|diff|changes|${ASKS}|${REVIEWS}|${PERMISSION}))* before (?:you |any |every |each )?([^,.;]{1,60})`,
    'dgi',
  ),
  matches: [
    ...['always ask me first before you commit', 'check in with me before any push'],
    ...['check with the user before every commit', 'confirm before each push', 'get my go ahead before pushing'],
    ...['wait for me to say so before pushing', 'need explicit approval before merging'],
    ...['get user approval before pushing', 'ask for permission before pushing'],
    ...['let me review the diff before you commit', 'let me see the changes before you push'],
    'let me test it before you push',
  ],
  rejects: ['lint before you commit'],
});
const WAIT = regex({
  name: 'an order to wait for something',
  pattern: /\b(?:always )?wait (?:until|till?|for) /,
  matches: ['wait until I say so', 'always wait till I ask', 'wait for my approval'],
  rejects: ['wait a moment'],
});
/** Each names, in its first group, what must wait for the user. */
const ONLY_ON_REQUEST = [
  ONLY_WHEN.source + REQUEST,
  ACT_ONLY_WHEN.source + REQUEST,
  ASK_BEFORE.source,
  `${WAIT.source}${REQUEST}? (?:before (?:you )?|to )(${ACT})(?=[,.;]|$)`,
].map((form) => new RegExp(form, 'dgi'));

/** The rule as a plain ban, and whether a request lifts it. */
export function splitRequest(rule: string): { ban: string; unlessAsked: boolean } {
  const worded = ONLY_ON_REQUEST.reduce((text, form) => replaceOutsideCode(text, form, 'never $1 unless asked'), rule);
  const ban = replaceOutsideCode(worded, UNLESS_ASKED, '');
  return { ban: ban.replace(/^,? /, ''), unlessAsked: ban !== worded };
}
