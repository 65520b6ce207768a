// The rule lines of a project's instruction files, each with the rule that enforces it.

import { type RuleLine, ruleLinesOf } from '../../formats/rule-lines.ts';
import { unguardedParts } from '../../guards/compile/coverage.ts';
import { includesGuards } from '../../guards/key.ts';
import { limitedTo } from '../../guards/within.ts';
import { hash } from '../../rules/hash.ts';
import { redactAll } from '../../rules/secrets.ts';
import { type Context, projectStatePath, statePath } from '../context.ts';
import { readOwn } from '../files.ts';
import { readLibrary } from '../library.ts';
import type { Rule } from '../rule.ts';
import { type WrittenFile, writtenFilesFrom, writtenFilesOf } from './files.ts';
import { readSeen } from './seen.ts';

export type WrittenLine = RuleLine &
  Pick<WrittenFile, 'file' | 'scope' | 'within' | 'loaded'> & {
    /** Short, and the same for as long as the file says the same. */
    id: string;
    state: 'enforced' | 'partly' | 'advice';
    /** It has a guard, was found to need none, or had one that the user retired. It is not offered again. */
    judged: boolean;
    /** The rule whose guards enforce it. */
    held?: Rule;
    /** The agent wrote it, so it is not the user's word until they say so. */
    byAgent?: true;
  };

const ONLY_IMPORTS = /^(?:@\S+(?:\s+|$))+$/;

/** Of every file that the host loads, or of `file` with what it pulls in. `guards` are not yet limited to `within`. */
export function writtenLinesOf(context: Context, file?: string): WrittenLine[] {
  const { files } = file ? writtenFilesFrom(context, file) : writtenFilesOf(context);
  return linesIn(context, files, readLibrary(context).rules);
}

export function linesIn(context: Context, files: WrittenFile[], rules: Rule[]): WrittenLine[] {
  const advice = new Set([...readAdvice(context, 'project'), ...readAdvice(context, 'global')]);
  const agents = new Set(readSeen(context)?.byAgent);
  const guarding = rules.filter(({ active, guards }) => active && guards.length > 0);
  const lines = files.flatMap(({ file, text, scope, within, loaded, isMemory }) =>
    redactAll(ruleLinesOf(text).filter((line) => !ONLY_IMPORTS.test(line.text))).map((written): WrittenLine => {
      const id = hash([file, written.key, ...(within ?? [])].join('\n')).slice(0, 6);
      const tied = rules.filter((rule) => rule.instinct.from_line?.id === id);
      const guards = limitedTo(written.guards, within);
      const own = tied.find((rule) => guarding.includes(rule));
      const held = own ?? guarding.find((rule) => guards.length > 0 && includesGuards(rule.guards, guards));
      const partly = own ? own.instinct.from_line?.partly : held && isPartly(written.rule, written.guards);
      return {
        ...written,
        ...{ file, scope, within, loaded, id, held },
        state: held ? (partly ? 'partly' : 'enforced') : 'advice',
        judged: Boolean(held) || advice.has(id) || tied.some(({ instinct }) => instinct.archived_because !== 'undone'),
        ...((isMemory || agents.has(id)) && { byAgent: true }),
      };
    }),
  );
  // A file may say the same thing twice.
  const ids = new Set<string>();
  return lines.filter(({ id }) => !ids.has(id) && ids.add(id));
}

export function isPartly(rule: string, guards: RuleLine['guards']): boolean {
  return unguardedParts(rule, guards).length > 0;
}

/** The ids of the lines that were judged to be advice. */
export function readAdvice(context: Context, scope: WrittenLine['scope']): string[] {
  const ids = readOwn<string[]>(adviceFile(context, scope));
  return Array.isArray(ids) ? ids : [];
}

export function adviceFile(context: Context, scope: WrittenLine['scope']): string {
  return scope === 'global' ? statePath(context.home, 'advice.json') : projectStatePath(context, 'advice.json');
}
