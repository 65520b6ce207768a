// Whether a line of code bears out a claim. Code can match words and cannot judge them, so it accepts a claim only when
// it has accounted for every word. No line shows a ban, an exception or a way of working: those are left for the user.

import { regex } from '../../language/patterns.ts';
import { looseStem } from '../../language/stem.ts';
import { speaksOfConduct } from './shown.ts';

const stems = (words: string): Set<string> => new Set(words.split(/\s+/).map(looseStem));

/** Verbs that say how code is written. */
const VERBS = stems(`use prefer name call keep put place pass return throw raise declare define mark make seal wrap
  prefix suffix end start begin import export extend implement inherit inject register annotate decorate derive write
  give take accept log type validate`);
const JOINERS = stems(`a an the all every each always its their in on at of to for from with as by through via and that
  is are be has have before after first last`);
/** What the parts of code are called, which a line shows without naming them. */
const PARTS = stems(`class function method field property variable constant parameter argument object data message value
  interface module file folder constructor keyword modifier attribute decorator annotation statement call name type`);

/** Code has these words too, so finding one on the line proves nothing. */
const UNSHOWABLE = regex({
  name: 'word that no line of code can bear out',
  pattern:
    /\b(?:no|not|never|none|nothing|without|avoid|stop|only|unless|except|instead|rather|optional|(?:ignor|disabl|allow|delet|remov|omit)\w*)\b|n['’]t\b/i,
  matches: [
    'No enums',
    'Do not use enums',
    'Never throw',
    'Export none',
    'Return nothing',
    'Log without context',
    'Avoid enums',
    'Stop using enums',
    'Only export types',
    'Seal unless shared',
    'Seal all except bases',
    'Use maps instead',
    'Rather use maps',
    'Types are optional',
    'Ignore warnings',
    'Disable linting',
    'Allow any',
    'Delete tests',
    'Remove logs',
    'Omit types',
    "Don't throw",
  ],
  rejects: ['Seal every handler class'],
});
const DESCRIBES = regex({
  name: 'claim that describes the code',
  pattern: /^\W*(?:all|every|each)\b|\b(?:is|are)\b/i,
  matches: [
    'All handlers extend Base',
    'Every test has a name',
    'Each page exports a loader',
    'The id is a UUID',
    'Handlers are sealed',
  ],
  rejects: ['Run the tests'],
});
const COMMENT = /(?:^|\s)(?:\/\/|#\s|--\s)[\s\S]*|\/\*.*?(?:\*\/|$)|<!--.*|^\s*\*.*/g;
const STRING = /(["'`]).*?\1/g;

export const PROSE_FILE = /\.(mdx?|txt|rst|adoc)$/i;

export function isBorneOut(claim: string, { file, quote = '' }: { file: string; quote?: string }): boolean {
  if (PROSE_FILE.test(file) || UNSHOWABLE.test(claim) || speaksOfConduct(claim)) return false;
  const words = wordsOf(claim).filter((word) => !JOINERS.has(word));
  const isOrder = VERBS.has(words[0] ?? '');
  if (!isOrder && !DESCRIBES.test(claim)) return false;
  // A string of one word is a name, such as a package's. A longer one is prose.
  const code = quote.replace(STRING, (text) => (/\s/.test(text) ? ' ' : text)).replace(COMMENT, ' ');
  const [onLine, inPath] = [new Set(wordsOf(code)), new Set(wordsOf(file))];
  const said = words.slice(isOrder ? 1 : 0);
  return (
    words.some((word) => onLine.has(word)) &&
    said.every((word) => onLine.has(word) || inPath.has(word) || PARTS.has(word) || VERBS.has(word))
  );
}

/** `CreateHandler` and `create_handlers` give the same two words. */
function wordsOf(text: string): string[] {
  const spaced = text.replace(/(\p{Ll})(?=\p{Lu})|(\p{Lu})(?=\p{Lu}\p{Ll})/gu, '$& ');
  return (spaced.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).map(looseStem);
}
