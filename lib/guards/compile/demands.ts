// Rules that say how a thing must be done, where the others say what must not be.

import { codeOf } from '../../language/code-spans.ts';
import { withoutClosing, withoutFiller } from '../../language/filler.ts';
import { itemsOf } from '../../language/lists.ts';
import { regex } from '../../language/patterns.ts';
import type { Guard } from '../schema.ts';
import { flagGuards } from './commands.ts';
import { globsOf } from './places.ts';
import type { ParsedRule } from './sentence.ts';

const CONVENTIONAL = regex({
  name: 'an order to write conventional commits',
  pattern:
    /^(?:(?:all )?commit(?:s| messages) (?:must |should )?(?:always )?)?(?:use|follow|write) (?:the )?conventional[- ]commits?(?: (?:messages|format|style|spec\w*))?(?: for (?:all )?commit(?:s| messages))?$/i,
  matches: [
    ...['use conventional commits', 'all commits must follow the Conventional Commits spec'],
    ...['commit messages should always use conventional commit format', 'write conventional commit messages'],
    ...['use conventional-commit style for all commits', 'use conventional commits for commit messages'],
  ],
  rejects: ['use conventional commits for PR titles'],
});
const BRANCH_PREFIX = regex({
  name: 'an order to start the names of branches alike',
  pattern:
    /^(?:(?:prefix|start) (?:all |new )*branch(?:es| names) with|(?:all |new )*branch(?:es| names) (?:must |should )?(?:always )?(?:start|begin|be prefixed) with) (.+)$/i,
  matches: [
    ...['prefix all branches with feat/', 'start new branch names with sam/', 'all branch names must start with a/'],
    ...['new branches should always begin with a/', 'branches must be prefixed with a/'],
  ],
  rejects: ['prefix commits with feat'],
});
const LENGTH = regex({
  name: 'limit on a length',
  pattern:
    /^(?:keep |limit |max(?:imum)? )?(?:the |all )?(?<what>(?:commit )?subject(?: lines?|s)?|files?|line(?= length))(?: length| size)?(?: is| (?:must|should) (?:be|stay))?:?(?: under| to| max| at most)? (?<most>\d{2,4}) (?<unit>char\w*|columns|lines)(?: max\w*)?$/i,
  matches: [
    ...['keep the subject line under 72 characters', 'limit commit subjects to 50 columns', 'subject max 50 chars'],
    ...['all files must stay under 300 lines', 'files should be at most 300 lines', 'max file size 300 lines'],
    ...['maximum line length is 100 characters', 'line length: 88 characters max'],
  ],
  rejects: ['keep functions under 50 lines'],
});
const GITHUB_BY_CLI = regex({
  name: 'reading GitHub with its command',
  pattern: /^(?:use|prefer) (?:the )?`?gh`?(?: cli)? (?:for (?:all )?github(?: \w+)?|to (?:fetch|read) github \w+)$/i,
  matches: [
    'use `gh` for all GitHub operations',
    'prefer the gh CLI to fetch GitHub issues',
    'use gh to read GitHub issues',
  ],
  rejects: ['use gh for releases'],
});
const FETCHES_GITHUB: Guard = {
  on: ['tool'],
  forbid: [{ tool: ['<web>'], input: [{ regex: String.raw`github\.com/[^/]+/[^/]+/(issues|pull)` }] }],
  instead: 'Use the gh command.',
};
const TOGETHER = regex({
  name: 'files that change together',
  pattern:
    /^(?:when|whenever|if) you (?:change|edit|modify|update|touch) ([^,]+), (?:always |also )*update ([^,]+?)\.?$/i,
  matches: [
    ...['when you change a.ts, update b.md', 'whenever you edit a.ts, always update b.md'],
    ...['if you modify a.ts, also update b.md', 'if you update a.ts, update b.md', 'if you touch a.ts, update b.md'],
  ],
  rejects: ['when you change a.ts, tell me'],
});

/** "Always run tsc with --noEmit", "use conventional commits", "branch names must start with feat/". */
export function demandedBy(clause: string): Guard[] | undefined {
  const order = withoutFiller(clause);
  if (CONVENTIONAL.test(order)) return [{ on: ['commit'], require: [{ message: ['<conventional-commit>'] }] }];
  if (GITHUB_BY_CLI.test(order)) return [FETCHES_GITHUB];
  const { what = '', most, unit = '' } = LENGTH.exec(order)?.groups ?? {};
  if (most) return lengthGuards(what, Number(most), unit);
  const prefixes = itemsOf(BRANCH_PREFIX.exec(order)?.[1] ?? '').map((item) => codeOf(item) ?? item);
  if (prefixes.length > 0 && prefixes.every((prefix) => /^[\w.-]+[/-]$/.test(prefix)))
    return [{ on: ['branch'], require: [{ branch: prefixes.map((prefix) => `${prefix}*`) }] }];
  // Without "always", "run pytest with -x" is as often a tip.
  return /\balways\b/i.test(clause) ? flagGuards(order) : undefined;
}

function lengthGuards(what: string, most: number, unit: string): Guard[] | undefined {
  const ofFiles = /^file/i.test(what);
  if (ofFiles !== /lines/i.test(unit) || (!ofFiles && most > 200)) return undefined;
  if (ofFiles) return [{ on: ['edit'], forbid: [{ file: [{ max_lines: most }] }] }];
  const tooLong = String.raw`[^\r\n]{${most + 1}}`;
  const text = 'x'.repeat(most + 1);
  return /^line/i.test(what)
    ? [
        {
          on: ['edit'],
          forbid: [{ added: [{ regex: String.raw`(?<![^\n])${tooLong}` }] }],
          wrong: [{ file: 'a.py', text }],
        },
      ]
    : [
        {
          on: ['commit'],
          forbid: [{ message: [{ regex: String.raw`(?<![\s\S])${tooLong}` }] }],
          wrong: [`git commit -m ${text}`],
        },
      ];
}

/** "Whenever you change schema.prisma, update docs/schema.md." */
export function togetherGuards({ text }: ParsedRule): Guard[] | undefined {
  const [, cause = '', effect = ''] = TOGETHER.exec(text) ?? [];
  const changed = globsOf(cause);
  const needed = effect.split(' and ').map((files) => globsOf(withoutClosing(files)));
  if (!changed || / and /.test(cause) || !needed.every((globs) => globs !== undefined)) return undefined;
  return needed.map((globs) => ({ on: ['commit', 'finish'], when: [{ changed }], require: [{ changed: globs }] }));
}
