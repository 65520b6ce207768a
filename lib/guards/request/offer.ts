const YES_WORDS = [
  'y|yes+|yep|yeah?|yup|sure|ok(?:ay)?|absolutely|of course|agreed',
  'go (?:ahead|for it|on)|(?:please )?do (?:it|that|so|both|all)|proceed|sounds good|lgtm|approved?|confirm(?:ed)?',
  "let'?s (?:do (?:it|that)|go)|(?:go|please|please do|both|all|continue)\\W*$",
];
const YES = new RegExp(
  `^\\W*(?:(?:great|perfect|nice|good|cool|thanks|looks good|alright)\\W+)*(?:${YES_WORDS.join('|')})(?!\\w)|^\\s*\\ud83d\\udc4d`,
  'i',
);
/** "Ok, now fix the header" turns to something else rather than accepting. */
const MOVES_ON =
  /^\W*(?:ok|okay|sure|alright)\W+(?:now|next|so|but|and|what|why|how|can you|first)\b|\b(?:but first|not yet|hold on|wait)\b/i;
const ECHO = /^(\w+ )(?:them all|all of them|all(?: \d+)?|them|it|both)\W*$/;
const PICK = /^\W*(?:(?:do|go with|let'?s do) )?(?:option |#)?(\d|[a-d])\W*(?:please\W*)?$/i;

/** Lets the agent go on without being a yes: "continue", "follow your recommendation", "PR 1 is merged". */
const LETS_GO_ON = /\b(?:continue|go on|carry on|keep going|your (?:recommendation|suggestion|plan)s?|merged)\b/i;
/** A longer reply brings work of its own. */
const GO_AHEAD_CHARS = 80;

/** How the agent words an offer. What follows reads like the user's own request. */
const OFFER =
  /\b(?:(?:do you |would you )?(?:want|like) me to|sh(?:all|ould) (?:i|we)|(?:can|may) i|i (?:can|could)|ready (?:for me )?to|ok(?:ay)? (?:to|if i)|i(?:'ll| will)|(?:permission|go-ahead) to|proceed (?:with|to))(?:\s|:|$)/i;
const LIST_ITEM = /^\W{0,6}(?:option )?(\d|[a-d])[.):]\W* |^\s*[-*] /i;
const LIST_INTRODUCTION = /\b(?:next|plan|options?|propos\w+|steps)\b|\?/i;

const CLOSING_LINES = 16;
const CLOSING_SENTENCES = 4;
const OFFER_CHARS = 1_000;

/** The offers and questions that close the agent's message, with a list that they introduce. The rest need not be kept. */
export function offerIn(message: string): string {
  const lines = message
    .slice(-4 * OFFER_CHARS)
    .split('\n')
    .filter((line) => /\w/.test(line) && !line.startsWith('```'))
    .slice(-CLOSING_LINES);
  const listEnd = lines.findLastIndex((line) => LIST_ITEM.test(line)) + 1;
  const heading = lines.slice(0, listEnd).findLastIndex((line) => !LIST_ITEM.test(line) && !line.startsWith('  '));
  const introduction = lines[heading] ?? '';
  const list = OFFER.test(introduction) || LIST_INTRODUCTION.test(introduction) ? lines.slice(heading, listEnd) : [];
  const sentences = lines.slice(list.length > 0 ? listEnd : 0).flatMap((line) => line.split(/(?<=[.!?]) /));
  const offers = sentences
    .slice(-CLOSING_SENTENCES)
    .filter((sentence) => OFFER.test(sentence) || /\?\W{0,4}$/.test(sentence));
  return [...list, ...offers].join('\n').slice(-OFFER_CHARS);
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

function asRequest(line: string): string {
  return (line.replace(LIST_ITEM, '').split(OFFER).at(-1) ?? '').replace(/, or\b.*/, '');
}
