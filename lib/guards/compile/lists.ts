import { withoutClosing } from '../../language/filler.ts';
import { anyOf } from '../../language/lexicon.ts';
import { itemsOf } from '../../language/lists.ts';
import { regex } from '../../language/patterns.ts';
import { knownProgram } from '../../language/tools.ts';
import { wordsOf } from '../shell/options.ts';

/** Words that can open a condition, or pick out a part of what follows. */
export const NARROWING = regex({
  name: 'a word that opens a condition or picks out a part',
  pattern: new RegExp(
    `\\b(?:${anyOf('subordinator')}|where|during|without|with|in|on|at|for|to|from|of|by|as|against|inside|outside|under|into|that|which|only|full|whole|entire|other|wrong|same)\\b`,
    'i',
  ),
  matches: [
    ...['if big', 'where needed', 'during CI', 'without tests', 'with sudo', 'in CI', 'on main', 'at night'],
    ...['for docs', 'to main', 'from CI', 'of src', 'by hand', 'as root', 'against prod', 'inside src'],
    ...['outside src', 'under src', 'into main', 'that fail', 'which fail', 'only src', 'full suite', 'whole repo'],
    ...['entire repo', 'other files', 'wrong port', 'same file'],
  ],
  rejects: ['API keys'],
});

const DESCRIBED = regex({
  name: 'a description before a name',
  pattern: /^(?:the|my|our|your|that|this|any|an?) ((?:[a-z'-]+ ){1,3})(`[^`]+`|\S*[./]\S*)$/i,
  matches: [
    ...['the seed script `db:seed`', 'my notes notes.txt', 'our config a.json', 'your scratch tmp/'],
    ...['that helper `x`', 'this config a.json', 'any built dist/', 'a local .env'],
  ],
  rejects: ['the seed script'],
});

/**
 * Reads each item of a banned list. One that names nothing, like "secrets" in "secrets or .env", stays advice. Any
 * other that is not understood may limit the whole list, and then nothing is read.
 */
export function readList<Item>(
  list: string,
  read: (item: string) => Item | undefined,
  spellOut = (item: string): string[] => [item],
): Item[] | undefined {
  const found: Item[] = [];
  for (const item of itemsOf(list).map(withoutClosing).flatMap(spellOut)) {
    const understood = read(item) ?? readDescribed(item, read);
    if (understood !== undefined) found.push(understood);
    else if (/ and /i.test(list) || !namesNothing(item)) return undefined;
  }
  return found.length > 0 ? found : undefined;
}

/** "The seed script `pnpm db:seed`" is `pnpm db:seed`. */
function readDescribed<Item>(item: string, read: (item: string) => Item | undefined): Item | undefined {
  const [, description = '', name] = DESCRIBED.exec(item) ?? [];
  return name && !NARROWING.test(description) ? read(name) : undefined;
}

export function namesNothing(item: string): boolean {
  const words = wordsOf(item.replace(/\b(?:any )?other\b/i, ''));
  return (
    words.length <= 3 && words.every((word) => /^[a-z'-]+$/i.test(word) && !NARROWING.test(word) && !knownProgram(word))
  );
}
