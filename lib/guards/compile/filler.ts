// Words around a rule that do not change what it forbids. Any other word may be a condition, and then there is no guard.

const WHOLE_PLACE =
  'repos?|repository|repositories|monorepo|projects?|code ?base|workspace|crate|machine|laptop|computer|mac|box|system|team';
const HERE = [
  `(?:in|on|for|across|throughout|to|into|within|inside|from|of) (?:this|the|our|my|any|all|every)(?: of)?(?: my| our| whole| entire)? (?:${WHOLE_PLACE})`,
  '(?:in|on|for) (?:this|our|my) (?:app|code|service|package|library|one)',
  '(?:around |round |in |from )?here',
].join('|');

const ALWAYS = [
  'always|ever|from now on|from here on(?: out)?|(?:going|moving) forward|henceforth|starting now|in (?:the )?future|these days|from today(?: on)?|from this point(?: on| forward)?|next time|nowadays|(?:for|in) (?:all |any )?future \\w+|(?:not )?now (?:or|and|not) (?:in (?:the )?future|ever)',
  '(?:every|each)(?: single)? ?time|at all times|as a rule|for good|permanently|without (?:fail|exception)',
].join('|');

const POLITE = 'please|pls|plz|thanks|thx|thank you|ok|okay|hey|yeah|yes|ugh|lol|man|dude|mate|ffs|got it';

const OPENING = new RegExp(
  `^(?:${[
    HERE,
    ALWAYS,
    POLITE,
    'also|and|so|but|oh|btw|fyi|just|again|seriously|really|absolutely|strictly|important|note|heads up',
    'for (?:the record|future reference|next time|the last time)|(?:new |standing |house |hard )?rule|one more thing',
    'for real|for the love of god|once and for all|in case it was(?:n.t| not) clear|(?:just )?so you know|by the way|reminder',
    '(?:as|like) i (?:said|told you)|make it a (?:rule|habit)(?: to| that)?|literally|definitely|actually|now',
    '(?:remember|keep in mind|make sure|ensure|be sure|verify|check)(?: that| to)|remember|keep in mind|make sure|ensure',
    "i (?:want|need|expect|would like) you to|i'd like you to|(?:can|could) you|let'?s|you|we|claude|(?:the )?(?:ai )?(?:agents?|assistants?)",
    '(?:must|should|shall|will|(?:have|need|are) to)(?! not)|are(?= (?:never|not) to)',
  ].join('|')})\\s`,
  'i',
);

const CLOSING = new RegExp(
  ` (?:${[
    HERE,
    ALWAYS,
    POLITE,
    'again|any ?more|anywhere|everywhere|at all|either|too|instead|first|period|exclusively|only|whatsoever',
    '(?:by )?yourself|for me|on me|(?:from|on) your (?:side|end)|directly|manually|by hand|(?:on |for |with )?(?:anything|everything|stuff)',
    'at any (?:time|point|cost)|under any circumstances?|for any reason|no matter what|no exceptions|in any way',
    'remember(?: that| this)?|(?:in|from|on) (?:the |your )?(?:terminal|shell|bash|cli|command line)',
    'for \\w+ or (?:for )?anything else',
    'like|as well|though|by you|locally|by accident|accidentally|of any kind|or (?:anything )?(?:similar|like (?:it|that))|etc',
    '(?:on|against) (?:my|the|our|this) (?:db|database|cluster|server|infra|stack)',
  ].join('|')})$`,
  'i',
);

/** A reason often follows with no comma before it. So does "even if", which takes nothing from a ban. */
const REASON = new RegExp(
  ` (?:${[
    "because|cause|cuz|bc|since|as (?:it|they|this|that|we|i)|so (?:that|we|i|it|ci|nothing|the)|otherwise|or else|or (?:ci|it|you|we)(?:'ll| will)?",
    'even (?:if|when|for|in|on|to|as|once|temporarily)|not even|no matter|regardless',
    "it'?s|that'?s|they'?re|i'?m|i'll|we're|there'?s|it (?:is|was|has|will|can|just|always|broke|\\w{2,}(?:s|ed))",
    '(?:they|those|these) (?:are|get|were|come|will|have|break)|we (?:have|use|are|moved|switched)|i (?:do|will|hate|lost|want|already|need)',
  ].join('|')})\\b`,
  'i',
);

export function withoutOpening(clause: string): string {
  return stripAll(`${clause} `, OPENING).trim();
}

export function withoutClosing(phrase: string): string {
  return stripAll(` ${splitAt(phrase, REASON)[0]}`, CLOSING).trim();
}

export function withoutReason(clause: string): string {
  return splitAt(` ${clause}`, REASON)[0];
}

/** The text before and from the first match that lies outside every code span. */
export function splitAt(text: string, marker: RegExp): [string, string] {
  const index = withSpansBlanked(text).search(marker);
  return index < 0 ? [text, ''] : [text.slice(0, index), text.slice(index)];
}

/** The same length, with nothing to find inside a code span. */
export function withSpansBlanked(text: string): string {
  return text.replace(/`[^`]*`/g, (span) => '_'.repeat(span.length));
}

function stripAll(text: string, filler: RegExp): string {
  let rest = text;
  while (filler.test(rest)) rest = rest.replace(filler, '');
  return rest;
}
