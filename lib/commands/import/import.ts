import { existsSync, statSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import type { Entry } from '../../formats/import/incoming.ts';
import { readImportFile } from '../../formats/import/read.ts';
import { reasonOf } from '../../project/confined.ts';
import { realPath } from '../../project/git.ts';
import { commandLine } from '../../rules/command-line.ts';
import { LIMITS } from '../../rules/limits.ts';
import { codeOf, Refusal } from '../../rules/refusal.ts';
import { redact } from '../../rules/secrets.ts';
import { change } from '../../store/change.ts';
import type { Context } from '../../store/context.ts';
import { type Draft, openDraft } from '../../store/draft.ts';
import { isMemoryNote } from '../../store/instruction-files.ts';
import { readLibrary } from '../../store/library.ts';
import { shownPath } from '../../store/written/files.ts';
import { type Summary, summaryOf } from '../summary.ts';
import { filesIn, findSources, readSource } from './sources.ts';
import { type OwnScope, weigh } from './weigh.ts';

export type ImportOptions = { path?: string; global?: boolean; dryRun?: boolean };

/** `from` is the file, and the record if the file has several. */
export type ImportReport = {
  dryRun: boolean;
  files: string[];
  imported: Taken[];
  merged: Taken[];
  unchanged: Taken[];
  conflicts: { from: string; rule: string; existing: Summary }[];
  skipped: { from: string; reason: string }[];
  problems: { from: string; message: string }[];
};
type Taken = Summary & { from: string; note?: string };
type Source = { file: string; entries: Entry[] };

/** Takes in the rules of a file, of a folder, or of every other tool that is found. One `undo` reverses it all. */
export async function importRules(context: Context, options: ImportOptions = {}): Promise<ImportReport> {
  const { path, dryRun = false } = options;
  const files =
    path === undefined ? findSources(context) : filesAt(context, resolve(realPath(context.cwd), path), path);
  const sources = files.map((file): Source => ({ file: shownPath(context, file), entries: entriesOf(context, file) }));
  const entries = sources.flatMap((source) => source.entries);
  if (entries.length > LIMITS.rulesPerScope) {
    throw new Refusal(
      `${path ?? 'What was found'}: has ${entries.length} records, and the limit is ${LIMITS.rulesPerScope}.`,
    );
  }
  const run = (draft: Draft): ImportReport => takeAll(draft, sources, options.global ? 'global' : 'project', dryRun);
  const writes = !dryRun && entries.some((entry) => 'rule' in entry);
  return writes ? change(context, { label: 'import' }, run) : run(openDraft(context, readLibrary(context)));
}

function filesAt(context: Context, path: string, typed: string): string[] {
  if (!existsSync(path)) throw new Refusal(`${typed}: no such file or folder.`);
  return statSync(path).isDirectory() ? filesIn(context, path) : [path];
}

function entriesOf(context: Context, file: string): Entry[] {
  try {
    return readImportFile({
      name: basename(file),
      text: readSource(context, file),
      inAutoMemory: isMemoryNote(context, file),
    });
  } catch (error) {
    if (error instanceof Refusal || codeOf(error)) return [{ record: '', problem: reasonOf(error) }];
    throw error;
  }
}

function takeAll(draft: Draft, sources: Source[], scope: OwnScope, dryRun: boolean): ImportReport {
  const report: ImportReport = {
    ...{ dryRun, files: sources.map(({ file }) => file) },
    ...{ imported: [], merged: [], unchanged: [], conflicts: [], skipped: [], problems: [] },
  };
  for (const { file, entries } of sources) {
    for (const entry of entries) {
      const from = entry.record ? `${file}, ${redact(entry.record)}` : file;
      if ('problem' in entry) report.problems.push({ from, message: redact(entry.problem) });
      if ('skipped' in entry) report.skipped.push({ from, reason: entry.skipped });
      if (!('rule' in entry)) continue;
      const { result, rule } = weigh(draft, entry, file, scope);
      const summary = summaryOf(rule, draft.context.now);
      const retired = `you retired this rule. To have it back: ${commandLine('confirm', rule.id)}`;
      if (result === 'conflict') report.conflicts.push({ from, rule: redact(entry.rule), existing: summary });
      else if (result === 'retired') report.skipped.push({ from, reason: retired });
      else report[result].push({ ...summary, from, note: entry.note });
    }
  }
  return report;
}
