// A rule that the user typed wins over a written line that contradicts it, for as long as both stand.

import { contradict, guardsLeft, type Stance, stanceOfLine, stanceOfRule } from '../../guards/contradiction.ts';
import { clip } from '../../rules/body.ts';
import { isUsersWord, liveEvidence } from '../../rules/confidence.ts';
import { hash } from '../../rules/hash.ts';
import { cachePath } from '../cache.ts';
import type { Context } from '../context.ts';
import { orRecordFault } from '../faults.ts';
import { readOwn, writeAtomic } from '../files.ts';
import { isUsersOwn } from '../folder-rules.ts';
import { readLibrary } from '../library.ts';
import type { Rule } from '../rule.ts';
import { writtenFilesOf } from './files.ts';
import { linesIn, type WrittenLine } from './lines.ts';

export type Conflict = { rule: Rule; line: WrittenLine; ruleStance: Stance; lineStance: Stance };

const TYPED_SOURCES = ['prompt', 'user', 'backfill', 'agent'];
const MOST_TOLD = 5;

/** The lines that the rules in `typed` override. A line for one folder is the narrower, and goes on holding there. */
export function conflictsOf(context: Context, rules: Rule[], typed = rules): Conflict[] {
  const winners = typed.filter(isTyped);
  const files = winners.length > 0 ? writtenFilesOf(context, []).files.filter(({ within }) => !within) : [];
  if (files.length === 0) return [];
  // Reading the lines is slow, and this runs after every change. So it remembers the rules that contradict none.
  const armed = rules.flatMap(({ active, instinct, guards }) => (active && instinct.from_line ? guards : []));
  const stamp = hash(JSON.stringify([files.map(({ text }) => text), armed]));
  const cache = cachePath(context.home, `${hash(context.root)}-agreeing.json`);
  const agreeing = new Set(readOwn<Record<string, string[]>>(cache)?.[stamp]);
  const open = winners.filter(({ text }) => !agreeing.has(hash(text)));
  if (open.length === 0) return [];
  const lines = linesIn(context, files, rules).map((line) => {
    const guards = [...line.guards, ...(line.held?.instinct.from_line ? line.held.guards : [])];
    return { line, lineStance: stanceOfLine({ ...line, guards }) };
  });
  const conflicts = open.flatMap((rule) => {
    const ruleStance = stanceOfRule(rule.text);
    const opposed = lines.filter(({ lineStance }) => contradict(ruleStance, lineStance));
    if (opposed.length === 0) agreeing.add(hash(rule.text));
    return opposed.map((beaten) => ({ rule, ruleStance, ...beaten }));
  });
  orRecordFault(context.home, 'cache', () =>
    writeAtomic(cache, JSON.stringify({ [stamp]: [...agreeing] }), { durable: false }),
  );
  return conflicts.filter(({ rule, line: { held } }) => !held || (isUsersOwn(rule) && lastSaid(rule) > lastSaid(held)));
}

/** The rule of an overridden line, without what its guards would stop of the user's newer choice. */
export function yielding(rule: Rule, conflicts: Conflict[]): Rule {
  const guards = conflicts
    .filter(({ line }) => line.held?.id === rule.id)
    .reduce((left, { lineStance, ruleStance }) => guardsLeft(left, lineStance, ruleStance), rule.guards);
  return { ...rule, guards };
}

/** What to tell the user about a rule that has just come into force. */
export function conflictLines(context: Context, rule: Rule, rules?: Rule[]): string[] {
  const conflicts = isTyped(rule) ? conflictsOf(context, rules ?? readLibrary(context).rules, [rule]) : [];
  return conflicts.slice(0, MOST_TOLD).map(({ line }) => `It contradicts ${cited(line)}, and wins over that line.`);
}

/** What to tell an agent, which reads the line too. */
export function whichWins(conflicts: Conflict[]): string[] {
  return conflicts
    .slice(0, MOST_TOLD)
    .map(({ rule, line }) => `The user's rule "${clip(rule.text, 100)}" wins over ${cited(line)}.`);
}

function isTyped({ active, scope, instinct }: Rule): boolean {
  return active && scope !== 'team' && TYPED_SOURCES.includes(instinct.source ?? 'user');
}

/** When the user last typed it. Saying a line's rule again puts it back on top. */
function lastSaid({ instinct, scope }: Rule): string {
  const said =
    scope === 'team'
      ? []
      : liveEvidence(instinct).filter(({ kind, key }) => isUsersWord(kind) && !key?.startsWith('line:'));
  return (
    said
      .map(({ ts }) => ts)
      .sort()
      .at(-1) ?? ''
  );
}

function cited({ file, line, text }: WrittenLine): string {
  return `${file}:${line} ("${clip(text, 100)}")`;
}
