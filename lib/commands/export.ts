import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { EXPORT_FORMAT, renderExport } from '../formats/export.ts';
import { portableInstinct } from '../formats/portable.ts';
import { guardsForJson } from '../guards/released.ts';
import { reasonOf, rootFor, writablePath } from '../project/confined.ts';
import { realPath } from '../project/git.ts';
import { BANDS, round } from '../rules/decay.ts';
import { type Problem, Refusal } from '../rules/refusal.ts';
import type { Context } from '../store/context.ts';
import { userHome } from '../store/context.ts';
import { writeAtomic } from '../store/files.ts';
import { readLibrary } from '../store/library.ts';
import type { Rule } from '../store/rule.ts';
import { shownPath } from '../store/written/files.ts';
import { readSource } from './import/sources.ts';
import { type Summary, summaryOf } from './summary.ts';

export type ExportOptions = { file?: string; global?: boolean; overwrite?: boolean };
export type ExportReport = {
  file: string;
  exported: Summary[];
  skipped: (Summary & { reason: string })[];
  /** Rule files that could not be read, and so are missing from the export. */
  problems: Problem[];
};

/** Writes this project's rules, or the global ones, in a form that says nothing about the user or the machine. */
export function exportRules(context: Context, options: ExportOptions = {}): ExportReport {
  const target = options.file
    ? resolve(realPath(context.cwd), options.file)
    : join(context.root, '.claude', 'instincts-export.json');
  const file = shownPath(context, target);
  if (existsSync(target)) checkReplaceable(context, target, file, options.overwrite);
  const { rules, problems } = readLibrary(context);
  const live = rules.filter(({ status, scope }) => status !== 'archived' && (scope === 'global' || !options.global));
  const chosen = live.filter((rule) => !obstacleOf(rule, options));
  const machine = { root: context.root, home: userHome(context.env) };
  const instincts = chosen.map((rule) => {
    const { stack, category, confidence } = summaryOf(rule, context.now);
    return portableInstinct(
      { ...rule.instinct, stack, category, confidence, guard: guardsForJson(rule).guard },
      machine,
    );
  });
  writeAtomic(writablePath(target, rootFor(context, target)), renderExport(instincts), { mode: 0o666 });
  const skipped = live.flatMap((rule) => {
    const reason = obstacleOf(rule, options);
    return reason ? [{ ...summaryOf(rule, context.now), reason }] : [];
  });
  return { file, exported: chosen.map((rule) => summaryOf(rule, context.now)), skipped, problems };
}

function obstacleOf({ confidence, scope, shadowedBy }: Rule, { global }: ExportOptions): string | undefined {
  if (round(confidence) <= BANDS.active) return `not above ${BANDS.active}`;
  if (global) return undefined;
  if (scope === 'global') return 'global: export those with --global';
  return shadowedBy && `shadowed by ${shadowedBy}`;
}

function checkReplaceable(context: Context, target: string, file: string, overwrite = false): void {
  let text: string;
  try {
    text = readSource(context, target);
  } catch (error) {
    throw new Refusal(`${file}: ${reasonOf(error)}. Give the name of a file to write.`);
  }
  if (overwrite || !text.trim() || text.slice(0, 100).includes(`"${EXPORT_FORMAT}"`)) return;
  throw new Refusal(`${file}: exists and is not an export. Give another name, or --yes to replace it.`);
}
