import { anyOf } from '../../language/lexicon.ts';
import { examples, regex } from '../../language/patterns.ts';

const YES_WORDS = [
  'y|yes+|yep|yeah?|yup|sure|ok(?:ay)?|absolutely|of course|agreed',
  'go (?:ahead|for it|on)|(?:please )?do (?:it|that|so|both|all)|proceed|sounds good|lgtm|approved?|confirm(?:ed)?',
  "let'?s (?:do (?:it|that)|go)|(?:go|please|please do|both|all|continue)\\W*$",
];
const YES = regex({
  name: 'yes',
  pattern: new RegExp(
    `^\\W*(?:(?:${anyOf('praise', 'address')}|good|thanks|looks good|alright)\\W+)*(?:${YES_WORDS.join('|')})(?!\\w)|^\\s*\\ud83d\\udc4d`,
    'i',
  ),
  matches: examples(`
    y | great, yes | good, yep | thanks, yeah | looks good, yup | alright sure | okay | absolutely | of course
    agreed | go ahead | go for it | go on | please do it | do that | do so | do both | do all | proceed | sounds good
    lgtm | approved | confirmed | let's do it | let's do that | lets go | go | please | please do | both | all
    continue | 👍`),
  rejects: ['no', 'yesterday it broke', 'go to the file'],
});
/** "Ok, now fix the header" turns to something else rather than accepting. */
const MOVES_ON = regex({
  name: 'reply that moves on',
  pattern:
    /^\W*(?:ok|okay|sure|alright)\W+(?:now|next|so|but|and|what|why|how|can you|first)\b|\b(?:but first|not yet|hold on|wait)\b/i,
  matches: examples(`
    ok, now fix it | okay next the docs | sure, but later | alright so the docs | ok and the docs | ok what failed
    ok why | ok how | ok can you lint | ok first lint | yes but first lint | not yet | hold on | wait`),
  rejects: ['ok do it'],
});
const ECHO = regex({
  name: 'reply that repeats the verb',
  pattern: /^(\w+ )(?:them all|all of them|all(?: \d+)?|them|it|both)\W*$/,
  matches: ['fix them all', 'fix all of them', 'fix all 3', 'push them', 'push it', 'do both'],
  rejects: ['fix the header'],
});
const PICK = regex({
  name: 'reply that picks an option',
  pattern: /^\W*(?:(?:do|run|go with|let'?s do) )?(?:(?:the )?option |#)?(\d|[a-d])\W*(?:please\W*)?$/i,
  matches: ['2', 'do b', 'run the option 2', 'go with option 1', "let's do #3 please"],
  rejects: ['2 tests fail'],
});

/** Lets the agent go on without being a yes: "continue", "follow your recommendation", "PR 1 is merged". */
const LETS_GO_ON = regex({
  name: 'reply that lets work go on',
  pattern: /\b(?:continue|go on|carry on|keep going|your (?:recommendation|suggestion|plan)s?|merged)\b/i,
  matches: examples(`
    continue | go on | carry on | keep going | follow your recommendation | take your suggestions | use your plan
    pr 1 is merged`),
  rejects: ['fix the header'],
});
const CARRY_ON = regex({
  name: 'carry on',
  pattern: /^\W*(?:please\W+)?(?:continue|go on|carry on|keep going|resume|retry|try again)\W*(?:please\W*)?$/i,
  matches: examples(`
    please continue | go on | carry on please | keep going | resume | retry | try again`),
  rejects: ['continue with the docs'],
});
/** A longer reply brings work of its own. */
const GO_AHEAD_CHARS = 80;

/** How the agent words an offer. What follows reads like the user's own request. */
const OFFER = regex({
  name: 'offer',
  pattern:
    /\b(?:(?:do you |would you )?(?:want|like) me to|sh(?:all|ould) (?:i|we)|(?:can|may) i|i (?:can|could)|ready (?:for me )?to|ok(?:ay)? (?:to|if i)|i(?:'ll| will)|(?:permission|go-ahead) to|proceed (?:with|to))(?:\s|:|$)/i,
  matches: examples(`
    Do you want me to push? | Would you like me to push? | Shall I push? | Should we push? | Can I push?
    May I push? | I can push. | I could push. | Ready for me to push? | OK to push? | Okay if I push? | I'll push.
    I will push. | I need permission to push. | Give the go-ahead to push. | Proceed with the push?
    Proceed to push?`),
  rejects: ['I pushed it.'],
});
const LIST_ITEM = /^\W{0,6}(?:option )?(\d|[a-d])[.):]\W* |^\s*[-*] /i;
const LIST_INTRODUCTION = regex({
  name: 'introduction of a list of offers',
  pattern: /\b(?:next|plan|options?|propos\w+|steps)\b|\?/i,
  matches: ['Next:', 'The plan:', 'Options:', 'I propose:', 'Steps:', 'Which one?'],
  rejects: ['Files changed:'],
});

/** The steps under such a line are a plan, however much text follows them. */
const PLAN_HEADING = regex({
  name: 'heading of a plan',
  pattern: /^(?:#.*|\*\*.*|.*:\W*)$(?<=\b(?:plan|propos(?:e|al)|i'll|i will)\b.*)/i,
  matches: ['## Plan', '**Proposal**', "Here is what I'll do:", 'I propose:', 'I will:'],
  rejects: ['The plan is done.', 'Files changed:'],
});
const STEP = /^\W{0,6}(?:step |phase )?\d+[.):]|^\s*[-*] |^(?:then|finally)\b/i;

const PLAN_LINES = 100;
const CLOSING_LINES = 16;
const CLOSING_SENTENCES = 4;
const OFFER_CHARS = 3_000;

/** The offers and questions that close the agent's message, with a list that they introduce. The rest need not be kept. */
export function offerIn(message: string): string {
  const all = message
    .slice(-4 * OFFER_CHARS)
    .split('\n')
    .filter((line) => /\w/.test(line) && !line.startsWith('```'))
    .slice(-PLAN_LINES);
  const lines = all.slice(-CLOSING_LINES);
  const listEnd = lines.findLastIndex((line) => LIST_ITEM.test(line)) + 1;
  const heading = lines.slice(0, listEnd).findLastIndex((line) => !LIST_ITEM.test(line) && !line.startsWith('  '));
  const introduction = lines[heading] ?? '';
  const list = OFFER.test(introduction) || LIST_INTRODUCTION.test(introduction) ? lines.slice(heading, listEnd) : [];
  const sentences = lines.slice(list.length > 0 ? listEnd : 0).flatMap((line) => line.split(/(?<=[.!?]) /));
  const offers = sentences
    .slice(-CLOSING_SENTENCES)
    .filter((sentence) => OFFER.test(sentence) || /\?\W{0,4}$/.test(sentence));
  const planAt = all.findIndex((line) => PLAN_HEADING.test(line.slice(0, 200)));
  const plan = planAt < 0 ? [] : all.slice(planAt).filter((line, index) => index === 0 || STEP.test(line));
  return [...new Set([...plan, ...list, ...offers])].join('\n').slice(-OFFER_CHARS);
}

/** What a reply accepts of the agent's message, worded as the user's own request. Empty if it accepts nothing. */
export function acceptedBy(reply: string, message: string): string {
  if (message === '') return '';
  const opening = reply.slice(0, 200).toLowerCase();
  const lines = offerIn(message).split('\n');
  const picked = PICK.exec(opening)?.[1];
  if (picked)
    return lines
      .filter((line) => LIST_ITEM.exec(line)?.[1]?.toLowerCase() === picked)
      .map(asRequest)
      .join('\n');
  const offers = lines.map(asRequest);
  if (MOVES_ON.test(opening)) return '';
  // "Fix them all" accepts "Want me to fix these and push?"
  const echo = ECHO.exec(opening)?.[1];
  return (YES.test(opening) ? offers : offers.filter((offer) => echo && offer.startsWith(echo))).join('\n');
}

/** Whether a reply only lets the work go on, or settles a question about it. */
export function isGoAhead(reply: string): boolean {
  if (reply.length > GO_AHEAD_CHARS || MOVES_ON.test(reply)) return false;
  return [YES, PICK, ECHO, LETS_GO_ON].some((words) => words.test(reply));
}

/** "Continue" starts no new turn: what the user asked for before it still stands. */
export function carriesOn(prompt: string): boolean {
  return prompt.length < 40 && CARRY_ON.test(prompt);
}

function asRequest(line: string): string {
  return (line.replace(LIST_ITEM, '').split(OFFER).at(-1) ?? '').replace(/, or\b.*/, '');
}
