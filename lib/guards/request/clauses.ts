/** One thing said, in lower case. `question` is set for every clause of a sentence that ends in a question mark. */
export type Clause = { text: string; question: boolean };

const SENTENCE_END = /(?<=[.!?])\s+|\n+/;
const CLAUSE_END =
  /[,;:](?:\s|$)|\s[-\u2013\u2014]+\s|[()]|\s(?=(?:but|then|just|and (?:then|also|don'?t|do not|never))\s)/;

const REFUSING =
  /\b(?:not|no|never|dont|didnt|doesnt|wont|cant|shouldnt|mustnt|without|instead of|rather than|stop|avoid|hold off|forbid\w*|ban|banned)\b|n't\b/;

/** What follows these is a condition or a habit, not something to do now. */
const DEFERRING =
  /\b(?:before|until|unless|whenever|every time|each time|always|from now on|going forward|in (?:the )?future|only|(?:when|if|after|once) (?:you|we|i)\s*$|i(?:'ll| will| am going to|'m going to)|let me(?! know)|ask(?: me)?|wait)\b/;
const DEFERRED =
  /\b(?:only (?:when|if|after|on)|unless|(?:when|if|until|once|after) i\b|myself|later|is (?:banned|forbidden|not)|needs? my|requires? my)/;

/** A question about what happened or how things work. "Can you commit?" is a request. */
const ENQUIRING =
  /^(?:(?:and|so|but|ok|wait|also|hm+)\s+)*(?:why|what|when did|where|which|who|how|did|does|do (?:you|we|i)|have you|has|is|are|was|were|should|explain|tell me|you (?:just|already|keep))\b/;

export function clausesOf(message: string): Clause[] {
  const plain = message
    .toLowerCase()
    .replaceAll('’', "'")
    .replace(/[`"\u201c\u201d]|\*\*/g, '')
    .replace(/[ \t]+/g, ' ');
  return plain.split(SENTENCE_END).flatMap((sentence) => {
    const question = sentence.includes('?');
    // "Never commit, push or merge": the negation covers the whole list.
    const parts = sentence
      .split(CLAUSE_END)
      .map((text) => text.trim())
      .filter(Boolean);
    const listEnd = parts.findIndex((text, index) => index > 0 && /^(?:\S+ ){0,2}n?or /.test(text));
    const merged = listEnd > 0 ? [parts.slice(0, listEnd + 1).join(' '), ...parts.slice(listEnd + 1)] : parts;
    return merged.map((text) => ({ text, question }));
  });
}

/** How a clause stands to the mention that starts at `index`. */
export function stanceAt({ text }: Clause, index: number): 'asks' | 'refuses' | 'neither' {
  const before = text
    .slice(Math.max(0, index - 200), index)
    .replace(/\b(?:don'?t|do not) forget\b|\bwhy (?:not|don'?t you)\b|^no\b(?= (?:just|please|go))/g, '');
  if (REFUSING.test(before.replace(/--?no-/g, ''))) return 'refuses';
  if (ENQUIRING.test(text) && !/^why (?:not|don'?t)/.test(text)) return 'neither';
  return DEFERRING.test(before) || DEFERRED.test(text.slice(index, index + 200)) ? 'neither' : 'asks';
}
