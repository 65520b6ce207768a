// Brings the rules that are tied to lines into step with what the files now say.

import { guardField, isSameGuards } from '../../guards/key.ts';
import { limitedTo } from '../../guards/within.ts';
import { clip, oneLine, reword } from '../../rules/body.ts';
import { archived, isUsersWord, liveEvidence } from '../../rules/confidence.ts';
import { meaningOf } from '../../rules/meaning.ts';
import type { Instinct } from '../../rules/schema.ts';
import { compare } from '../../rules/similarity.ts';
import type { Draft } from '../draft.ts';
import { rivalsOf } from '../learning/rivals.ts';
import { isInForce, type Rule } from '../rule.ts';
import { armLines, ruleTextOf, tieTo } from './arm.ts';
import { isPartly, type WrittenLine } from './lines.ts';

/** `line` is what the rule's line has become, and `successor` the rule compiled from that. */
export type Followed = {
  rule: Rule;
  file: string;
  outcome: 'retired' | 'returned' | 'kept' | 'said';
  line?: WrittenLine;
  successor?: Rule;
};

export type Reading = {
  lines: WrittenLine[];
  /** The ids of the lines that were there before. */
  known: Set<string>;
  /** Files that could not be read, which says nothing of their lines. */
  isUnread(file: string): boolean;
  /** Set if a call of the agent's made the change: when that call began. */
  agentSince?: number;
};

/** Of a rule's words, the share that a line must have to be an edit of it, or the line that it was made from. */
const EDITED = 0.5;
const SOURCE = 0.8;

/** The file that a rule came from. Format 1 has it in the evidence alone. */
export function fileOf({ instinct, scope }: Rule): string | undefined {
  const summary = instinct.evidence.findLast(isFromLine)?.summary ?? '';
  const file = instinct.from_line?.file ?? /^Written in (.+), line \d+$/.exec(summary)?.[1];
  // A global rule that came from one project's file must not hang on every other project's.
  return scope !== 'global' || /^(?:~?\/|[A-Z]:)/.test(file ?? '') ? file : undefined;
}

/** The line that a rule came from, if it is among these. */
export function lineOf(rule: Rule, lines: WrittenLine[]): WrittenLine | undefined {
  const tie = rule.instinct.from_line;
  return tie ? lines.find(({ id }) => id === tie.id) : sourceOf(rule, lines);
}

export function followLines(draft: Draft, reading: Reading): Followed[] {
  return [...draft.rules].flatMap((rule): Followed | [] => {
    const file = fileOf(rule);
    if (!file || reading.isUnread(file)) return [];
    const followed = follow(draft, rule, file, reading);
    return followed ? { rule, file, ...followed } : [];
  });
}

type Result = Omit<Followed, 'rule' | 'file'> | undefined;

function follow(draft: Draft, rule: Rule, file: string, reading: Reading): Result {
  const { lines, agentSince = Infinity } = reading;
  const { from_line: tie, archived_because, updated_at, stated_in } = rule.instinct;
  const isRetired = rule.status === 'archived';
  if (isRetired && archived_because !== 'unwritten') return undefined;
  const own = lines.find(({ id }) => id === tie?.id);
  if (own) {
    const fields = tieTo(own, tie?.partly);
    if (isRetired || tie?.kept || fields.stated_in !== stated_in) draft.update(rule, { ...restored(rule), ...fields });
    return isRetired ? { outcome: 'returned' } : undefined;
  }
  // Another hook may have seen the change first, while the agent's call was still running.
  if (isRetired) return Date.parse(updated_at) > agentSince ? keep(draft, rule) : undefined;
  const isFree = (line: WrittenLine): boolean =>
    (line.scope === 'global') === (rule.scope === 'global') &&
    !draft.rules.some(({ instinct }) => instinct.from_line?.id === line.id);
  const inFile = lines.filter((line) => line.file === file);
  const same = tie ? lines.find((line) => isFree(line) && saysTheSame(rule, line)) : sourceOf(rule, inFile);
  if (same) return retie(draft, rule, same);
  if (tie?.kept) return undefined;
  if (liveEvidence(rule.instinct).some((item) => isUsersWord(item.kind) && !isFromLine(item))) {
    if (!tie && !stated_in) return undefined;
    draft.update(rule, { ...rule.instinct, from_line: undefined, stated_in: undefined });
    return { outcome: 'said' };
  }
  if (reading.agentSince !== undefined) return keep(draft, rule);
  const fresh = inFile.filter((line) => isFree(line) && !reading.known.has(line.id) && !line.byAgent);
  return retire(draft, rule, file, closestTo(rule, fresh, EDITED));
}

/** The old rule is archived even after an edit, so that it returns with its line. */
function retire(draft: Draft, rule: Rule, file: string, line: WrittenLine | undefined): Result {
  const from_line = rule.instinct.from_line ?? { file, id: '' };
  draft.update(rule, { ...archived(rule.instinct, 'unwritten', draft.context.now), from_line });
  const canArm = line?.guards.length && !rivalsOf(draft.rules, meaningOf(ruleTextOf(line))).some(isInForce);
  const [successor] = canArm ? armLines(draft, [{ line, guards: line.guards }]) : [];
  return { outcome: 'retired', line, successor };
}

/** The file no longer tells the agent, so we do. */
function keep(draft: Draft, rule: Rule): Result {
  const { from_line } = rule.instinct;
  if (!from_line) return undefined;
  draft.update(rule, { ...restored(rule), from_line: { ...from_line, kept: true }, stated_in: undefined });
  return { outcome: 'kept' };
}

function retie(draft: Draft, rule: Rule, line: WrittenLine): undefined {
  const { instinct, guards } = rule;
  const text = ruleTextOf(line);
  const wording = { body: reword(instinct.body, text), description: clip(oneLine(text), 200) };
  // Format 1 let the guards of a nested file hold everywhere.
  const limited = line.within && guards.length > 0 && { ...wording, guard: guardField(limitedTo(guards, line.within)) };
  const partly = instinct.from_line ? instinct.from_line.partly : isPartly(line.rule, guards);
  const changes = instinct.from_line ? !line.byAgent && wording : limited;
  draft.update(rule, { ...instinct, ...changes, ...tieTo(line, partly) });
}

/** It was moved to another file, or reworded to the same effect. */
function saysTheSame({ text, guards }: Rule, line: WrittenLine): boolean {
  return ruleTextOf(line) === text || (guards.length > 0 && isSameGuards(guards, limitedTo(line.guards, line.within)));
}

function sourceOf(rule: Rule, lines: WrittenLine[]): WrittenLine | undefined {
  const agreeing = lines.filter((line) => compare(rule.meaning, meaningOf(line.rule)).relation !== 'opposite');
  return lines.find((line) => saysTheSame(rule, line)) ?? closestTo(rule, agreeing, SOURCE);
}

function closestTo({ text }: Rule, lines: WrittenLine[], least: number): WrittenLine | undefined {
  const wordsOf = (words: string): string[] => words.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const words = wordsOf(text);
  const shares = lines.map((line) => {
    const theirs = new Set(wordsOf(ruleTextOf(line)));
    return words.filter((word) => theirs.has(word)).length / words.length;
  });
  const most = Math.max(least, ...shares);
  return lines[shares.indexOf(most)];
}

function restored({ instinct, status }: Rule): Instinct {
  return status === 'archived' ? { ...instinct, status: 'memory', archived_because: undefined } : instinct;
}

function isFromLine({ key }: Instinct['evidence'][number]): boolean {
  return key?.startsWith('line:') === true;
}
