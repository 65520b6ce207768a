import { FINISH } from './finish.ts';
import { nearMissesOf } from './kinds/command.ts';
import type { Keywords } from './prefilter.ts';
import type { Guard, PathGuard } from './released-schema.ts';
import { telltalesOf } from './shell/pattern.ts';

/** What the prefilter looks for on this guard's behalf. */
export function keywordsOf(guard: Guard): Keywords {
  switch (guard.kind) {
    case 'command':
      return { stop: guard.commands?.map(commandKeyword) ?? ['run'], follow: nearMissesOf(guard).map(commandKeyword) };
    case 'order':
      return { stop: guard.before.filter((moment) => moment !== FINISH).map(commandKeyword), follow: [] };
    case 'path':
      return { stop: pathKeywords(guard), follow: [] };
    case 'content': {
      const words = guard.regex
        ? ['']
        : (guard.tokens ?? []).map((token) => longestWord(token.replace(/^import |(?<=^\.\w+)\($/, '')));
      const stop = words.flatMap((word) => [
        keyword('edit', word),
        ...['>', 'tee', '-i', '-pi'].map((mark) => keyword('run', word, mark)),
      ]);
      return { stop, follow: (guard.paths ?? ['']).flatMap(endingsOf).map((ending) => keyword('edit', ending)) };
    }
  }
}

function commandKeyword(pattern: string): string {
  return keyword('run', ...telltalesOf(pattern));
}

function pathKeywords({ actions, paths }: PathGuard): string[] {
  const names = paths.map(literalOf);
  const keywords = actions.flatMap((action) => {
    if (action === 'commit') return ['run git commit', ...names.map((name) => keyword('run', 'git', 'add', name))];
    const tool = action === 'read' ? 'read' : 'edit';
    const named = names.flatMap((name) => [keyword('run', name), keyword(tool, name)]);
    // A wildcard, or the removal of a folder above, reaches a file without naming it.
    const wildcards = names.map((name) => keyword('run', name.slice(0, 3), '*'));
    const parents = action === 'delete' ? paths.flatMap((glob) => glob.split('/').slice(0, -1)).filter(Boolean) : [];
    return [...named, ...wildcards, ...parents.map((parent) => keyword('run', 'rm', literalOf(parent)))];
  });
  return [...new Set(keywords)];
}

/** The longest run of plain characters that every match of the glob holds. */
function literalOf(glob: string): string {
  return longest(glob.replace(/\{(?:[^{}]|\{[^{}]*\})*\}|\[[^\]]*\]|[?*+@!]\(.*\)|\(.*\|.*\)/g, '*').split(/[^\w.-]+/));
}

/** `.ts` and `.tsx` for `*.{ts,tsx}`. */
function endingsOf(glob: string): string[] {
  const endings = /\.\{([\w,]+)\}$/.exec(glob)?.[1]?.split(',');
  return endings?.map((ending) => `.${ending}`) ?? [literalOf(glob)];
}

function longestWord(token: string): string {
  return longest(token.split(/\s+/));
}

function longest(words: string[]): string {
  return words.reduce((best, word) => (word.length > best.length ? word : best), '');
}

function keyword(...words: string[]): string {
  return words.filter(Boolean).join(' ').toLowerCase();
}
