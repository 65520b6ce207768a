/** The verbs whose misspelling would cost the user a stop. */
const VERBS = ['commit', 'push', 'merge', 'amend', 'rebase', 'publish', 'deploy'];
/** One slip away from a verb, but more likely another word. */
const OTHER_WORDS = /^(?:commet|commie|rebate)$|[sdr]$(?<!puhs)/;
/** A shorter verb is one letter away from too many real words: "posh", "pus", "amen". */
const LONG_VERB = 6;

/** Lower-case text with "comit", "commti" and "psuh" put right. */
export function respelled(text: string): string {
  return text.replace(/\b[acdmpr][a-z]{3,7}\b/g, (word) =>
    OTHER_WORDS.test(word) ? word : (VERBS.find((verb) => isSlip(word, verb)) ?? word),
  );
}

function isSlip(word: string, verb: string): boolean {
  if (word[0] !== verb[0] || Math.abs(word.length - verb.length) > 1) return false;
  let at = 1;
  while (at < verb.length && word[at] === verb[at]) at++;
  const [typed, meant] = [word.slice(at), verb.slice(at)];
  const isSwapped = typed === `${meant[1]}${meant[0]}${meant.slice(2)}`;
  const hasExtra = typed.slice(1) === meant;
  if (isSwapped || (hasExtra && typed[0] === verb[at - 1])) return true;
  return verb.length >= LONG_VERB && (hasExtra || typed === meant.slice(1) || typed.slice(1) === meant.slice(1));
}
