// Ties a rule with guards to a line of an instruction file.

import { guardField } from '../../guards/key.ts';
import type { Guard } from '../../guards/schema.ts';
import { foldersOf, limitedTo } from '../../guards/within.ts';
import { revived, withEvidence } from '../../rules/confidence.ts';
import { hash } from '../../rules/hash.ts';
import { meaningOf } from '../../rules/meaning.ts';
import type { Evidence, Instinct } from '../../rules/schema.ts';
import { compare } from '../../rules/similarity.ts';
import type { Draft } from '../draft.ts';
import { enriched } from '../learning/learn.ts';
import type { Rule } from '../rule.ts';
import { fullPath } from './files.ts';
import { adviceFile, isPartly, readAdvice, type WrittenLine } from './lines.ts';
import { readSeen, seenFile } from './seen.ts';

/** No `guards` means that the line is advice. Without `partly`, it is worked out from the line's words. */
export type JudgedLine = { line: WrittenLine; guards: Guard[]; partly?: boolean };

/** Makes or updates the rule of each line, and gives the rules in the same order. A line of advice has none. */
export function armLines(draft: Draft, judged: JudgedLine[]): (Rule | undefined)[] {
  for (const scope of ['project', 'global'] as const) {
    const ids = judged.flatMap(({ line, guards }) => (guards.length === 0 && line.scope === scope ? line.id : []));
    if (ids.length === 0) continue;
    const content = JSON.stringify([...new Set([...readAdvice(draft.context, scope), ...ids])]);
    draft.steps.push({ write: adviceFile(draft.context, scope), content });
  }
  watchFiles(draft, judged);
  return judged.map((one) => (one.guards.length > 0 ? armLine(draft, one) : undefined));
}

/** The fields that tie a rule to a line. */
export function tieTo(line: WrittenLine, partly?: boolean): Pick<Instinct, 'from_line' | 'stated_in'> {
  const { id, file, line: number, loaded } = line;
  return { from_line: { file, line: number, id, ...(partly && { partly }) }, stated_in: loaded ? file : undefined };
}

/** With its place, so that it is not taken to oppose a rule for another folder. */
export function ruleTextOf({ rule, within }: WrittenLine): string {
  if (!within) return rule;
  const isFolders = within.every((glob) => /^[^*]+\/\*\*$/.test(glob));
  const places = isFolders ? foldersOf(within).map((folder) => `${folder}/`) : within;
  return `In ${places.map((place) => `\`${place}\``).join(' and ')}: ${rule}`;
}

/** How the evidence from a file's lines is told from the user's own words. */
function keyPrefix(file: string): string {
  return `line:${hash(file)}:`;
}

/** A file that is new since the last session start has to be watched from now on. */
function watchFiles({ context, steps }: Draft, judged: JudgedLine[]): void {
  const seen = readSeen(context);
  const paths = judged.map(({ line }) => fullPath(context, context.root, line.file));
  if (!seen || paths.every((path) => path in seen.watched)) return;
  const watched = { ...Object.fromEntries(paths.map((path) => [path, ''])), ...seen.watched };
  steps.push({ write: seenFile(context), content: JSON.stringify({ ...seen, watched }) });
}

function armLine(draft: Draft, { line, guards, partly = isPartly(line.rule, guards) }: JudgedLine): Rule {
  const { now, session } = draft.context;
  const text = ruleTextOf(line);
  const meaning = meaningOf(text);
  const own = draft.rules.filter(({ scope, borrowed }) => scope === line.scope && !borrowed);
  const known =
    own.findLast(({ instinct }) => instinct.from_line?.id === line.id && instinct.archived_because !== 'moved') ??
    own
      .filter(({ status, instinct }) => status !== 'archived' && instinct.guard === undefined)
      .find((rule) => compare(meaning, rule.meaning).relation === 'same');
  const evidence: Evidence = {
    session,
    kind: 'stated',
    summary: `Written in ${line.file}, line ${line.line}`,
    ts: now.toISOString(),
    key: keyPrefix(line.file) + hash(text),
  };
  const fields = { guard: guardField(limitedTo(guards, line.within)), ...tieTo(line, partly) };
  const before = known?.status === 'archived' ? revived(known.instinct) : known?.instinct;
  const instinct = { ...enriched(before, { text, evidence, source: 'imported', fields }, now), ...fields };
  if (!known) return draft.create(withEvidence(instinct, evidence, now), line.scope);
  return draft.update(
    known,
    known.active && known.instinct.from_line ? instinct : withEvidence(instinct, evidence, now),
  );
}
