import { replaceOutsideCode, splitOutsideCode, withSpansBlanked } from './code-spans.ts';
import { regex } from './patterns.ts';

const BETWEEN_ITEMS = regex({
  name: 'between the items of a list',
  pattern: /,? (?:n?or|and then|and|then|&&?|\+|\/) |, |(?<=`)\/(?=`)/gi,
  matches: ['npm or yarn', 'lint and test', 'lint then test', 'lint && test', 'npm, yarn', '`npm`/`yarn`'],
  rejects: ['src/lib', 'order matters'],
});

const LIST_COMMA = regex({
  name: 'comma in a list that ends in "or" or "and"',
  pattern:
    /, (?=(?:[^\s,]+, ){0,8}(?!never|not|ever|please)[^\s,]+,? (?:n?or |and [^\s,]+(?:$|[.,;]| (?:before|in|files)\b)))/g,
  matches: [
    'npm, yarn or bun',
    'lint, test and build before pushing',
    'var, eval and with in src',
    'log, tmp and bak files',
  ],
  rejects: ['lint, never or rarely', 'push, not or only', 'npm, ever or else', 'npm, please and thanks'],
});

const PART_BREAK = regex({
  name: 'between the parts of a clause',
  pattern:
    /(?:[,;:]|[!?]+)(?: |$)|(?<!\s|\be\.g|\bi\.e|\/\.\.)\.(?: |$)| [-–—]+ |[—–]|[()]| (?:and|but|so) (?=(?:never|don't|do not|always|no|use|only|please|(?:you|it|they) (?:should|must)|stay|leave|keep)\b)|(?<=\b(?:use|using|always) \S+) (?=never\b)/gi,
  matches: [
    'pnpm (not npm)',
    'rebase and never merge',
    "commit but don't push",
    'it is built so do not edit it',
    'lint and always test',
    'squash and no merges',
    'drop npm and use pnpm',
    'branch and only push there',
    'it is mine so please leave it',
    'it is built so you should leave it',
    'it is built and it must stay',
    'they are mine and they should stay',
    'it is mine so stay out',
    'it is mine so leave it',
    'it is local so keep it out',
    'use pnpm never npm',
    'using uv never pip',
    'always rg never grep',
  ],
  rejects: ['git add . first', 'go test ./... first', 'lint and test', 'e.g. npm', 'i.e. npm'],
});

const BARE_CODE = regex({
  name: 'code without backticks whose punctuation ends nothing',
  pattern:
    /\w\((?:\.{3})?\)|\b(?:dbg|e?println|panic|todo|unimplemented|unreachable)!|#\[[^\]\s]+\]| --(?= [-.])|(?<=\bgit (?:checkout|restore|reset)(?: HEAD)?) --(?= )/g,
  matches: [
    ...['print()', 'dbg!', 'eprintln!', 'panic!', 'todo!', 'unimplemented!', 'unreachable!', '#[allow(unused)]'],
    ...['npm test -- -u', 'git checkout -- a.ts', 'git restore -- a.ts', 'git reset HEAD -- a.ts'],
  ],
  rejects: ['git stash -- it loses work', 'stop!'],
});

/** The items of "a, b or c", leaving code spans whole. */
export function itemsOf(list: string): string[] {
  return splitOutsideCode(list, BETWEEN_ITEMS);
}

/** Writes "a, b or c" as "a or b or c", so that its commas end no part. */
export function withoutListCommas(text: string): string {
  return replaceOutsideCode(replaceOutsideCode(text, LIST_COMMA, ' or '), /,(?= n?or )/g, '');
}

/** The parts that one clause holds together: "use pnpm", "not npm" and what stands in brackets. */
export function partsOf(clause: string): string[] {
  const blanked = withSpansBlanked(clause).replace(BARE_CODE, (code) => '_'.repeat(code.length));
  return splitOutsideCode(clause, PART_BREAK, blanked);
}
