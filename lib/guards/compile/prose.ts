// Bans on what the agent writes in words: in its replies, in files, and in the messages of commits and pull requests.

import { codeOf, splitAt } from '../../language/code-spans.ts';
import { itemsOf } from '../../language/lists.ts';
import { regex } from '../../language/patterns.ts';
import { DOCUMENTATION } from '../globs.ts';
import type { Guard, Moment } from '../schema.ts';

const MARKS: [RegExp, string][] = [
  [/^(?:em[- ]?dash(?:es)?|`—`)$/i, '—'],
  [/^en[- ]dash(?:es)?$/i, '–'],
  [/^emojis?$/i, '<emoji>'],
];
const WRITES = regex({
  name: 'a verb of writing a mark',
  pattern: /^(?:use|using|put|add|write|include) (?:an |any )?/i,
  matches: ['use an em dash', 'using any emoji', 'put emoji', 'add emoji', 'write em dashes', 'include emoji'],
  rejects: ['remove emoji'],
});
const SAYS = regex({
  name: 'a verb of saying a phrase',
  pattern: /^(?:say|saying|tell me|use the phrases?|(?:use |say )?(?:[a-z]+ )?(?:phrases|things) like) (?=`)/i,
  matches: [
    'use filler phrases like `x`',
    'say things like `x`',
    'say `sorry`',
    'saying `sorry`',
    'tell me `good point`',
    'use the phrase `deep dive`',
  ],
  rejects: ['say sorry', 'use `any`'],
});
const PLACES: [RegExp, Moment][] = [
  [
    regex({
      name: 'the replies as a place',
      pattern: /^(?:repl(?:y|ies)|responses?|answers?|chat)$/i,
      matches: ['reply', 'replies', 'responses', 'answers', 'chat'],
      rejects: ['API responses'],
    }),
    'finish',
  ],
  [/^commit(?:s| messages?)$/i, 'commit'],
  [/^(?:prs|pull requests|pr descriptions)$/i, 'pr'],
  [
    regex({
      name: 'kinds of file',
      pattern: /^(?:files|code|(?:code )?comments|docs|documentation)$/i,
      matches: ['files', 'code', 'code comments', 'docs', 'documentation'],
      rejects: ['buttons'],
    }),
    'edit',
  ],
];
const EVERYWHERE: Moment[] = ['edit', 'commit', 'pr', 'finish'];

/** "Never use em dashes", "no emojis in commit messages", 'never say "you're absolutely right"'. */
export function proseGuards(phrase: string): Guard[] | undefined {
  const isSaid = SAYS.test(phrase);
  const [named, where] = splitAt(
    phrase.replace(isSaid ? SAYS : WRITES, '').replace(/ in anything you write$/i, ''),
    / in /i,
  );
  const texts = itemsOf(named).map((item) =>
    isSaid ? codeOf(item)?.replace(/[.!,]+$/, '') : MARKS.find(([words]) => words.test(item))?.[1],
  );
  const places = itemsOf(where.trim()).map(
    (item) => PLACES.find(([words]) => words.test(item.replace(/^(?:in )?(?:your |the |any )?/i, '')))?.[1],
  );
  if (texts.length === 0 || !texts.every((text) => text !== undefined)) return undefined;
  if (!places.every((place) => place !== undefined)) return undefined;

  // Comments cannot be told from the code around them.
  if (/comments/i.test(where) && !/code(?! comments)|files/i.test(where)) return undefined;

  const moments: Moment[] = places.length > 0 ? [...new Set(places)] : isSaid ? ['finish'] : EVERYWHERE;
  const on = moments.filter((moment) => moment !== 'edit');
  const inFiles: Guard = {
    on: ['edit'],
    when: [{ path: /files|doc|^$/i.test(where) ? ['*'] : DOCUMENTATION.map((glob) => `!${glob}`) }],
    forbid: [{ added: texts }],
  };
  return [
    ...(moments.includes('edit') ? [inFiles] : []),
    ...(on.length > 0 ? [{ on, forbid: [{ message: texts }] }] : []),
  ];
}
