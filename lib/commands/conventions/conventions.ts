import { existsSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { type Claim, conventionsOf } from '../../conventions/claims.ts';
import { DOCUMENT, renderDocument } from '../../conventions/document.ts';
import type { Convention } from '../../conventions/model.ts';
import { SKIPPED_FOLDERS } from '../../conventions/paths.ts';
import { compileStandards } from '../../conventions/standards/compile.ts';
import { type Survey, survey } from '../../conventions/survey.ts';
import { followLinks, writablePath } from '../../project/confined.ts';
import { listFiles } from '../../project/files.ts';
import { readTextWithin } from '../../project/text.ts';
import { LIMITS } from '../../rules/limits.ts';
import { Refusal } from '../../rules/refusal.ts';
import { change } from '../../store/change.ts';
import type { Context } from '../../store/context.ts';
import { claimsStep, readClaims, standardsStep } from '../../store/conventions.ts';
import type { Draft } from '../../store/draft.ts';
import { type Fed, feedRules } from './rules.ts';

export type Request = {
  maxFiles?: number;
  dryRun?: boolean;
  /** Changes the conventions that the model has added. */
  revise?: (claims: Claim[], draft: Draft) => Claim[];
};

export type Learning = Omit<Survey, 'conventions' | 'standards'> & {
  conventions: Fed[];
  /** Absent when nothing was written. */
  file?: string;
  paused?: boolean;
  /** How many rules began and ceased to apply. */
  rules: { started: number; retired: number };
  /** The wording of those that ceased. */
  retired?: string[];
};

/** Before the umask, as for any file that a user creates. */
const ORDINARY_FILE = 0o666;

/** Surveys the project, then writes conventions.md, the observed rules and the hook's standards as one change. */
export async function learnConventions(
  context: Context,
  { maxFiles, dryRun, revise }: Request = {},
): Promise<Learning> {
  const { standards, ...found } = await survey(context.root, listFiles(context.root, SKIPPED_FOLDERS), maxFiles);
  const withAdded = (claims: Claim[]): Convention[] => [
    ...found.conventions,
    ...claims.flatMap((claim) => conventionsOf(context.root, claim)),
  ];
  if (dryRun) return { ...found, conventions: withAdded(readClaims(context)), rules: { started: 0, retired: 0 } };

  return change(context, { label: 'conventions' }, (draft) => {
    const claims = revise ? revise(readClaims(draft.context), draft) : readClaims(draft.context);
    if (revise) draft.steps.push(claimsStep(draft.context, claims));
    draft.steps.push(standardsStep(draft.context, compileStandards(standards)));
    const all = withAdded(claims);
    const file = writeDocument(draft, all);
    const paused = Boolean(draft.library.paused);
    const conventions = paused ? all : feedRules(draft, all);
    const started = draft.edits.filter(({ before, after }) => after.active && !before?.active).length;
    const retired = draft.edits
      .filter(({ before, after }) => before?.active && !after.active)
      .map(({ after }) => after.text);
    return { ...found, conventions, file, paused, rules: { started, retired: retired.length }, retired };
  });
}

function writeDocument({ context: { root, now }, steps }: Draft, conventions: Convention[]): string | undefined {
  const file = join(root, DOCUMENT);
  if (conventions.length === 0 && !existsSync(file)) return undefined;
  const target = writablePath(file, root);
  // The file is overwritten whole, so even inside the project no link but `.claude` may lead to it.
  if (target !== join(followLinks(join(root, '.claude')), relative('.claude', DOCUMENT))) {
    throw new Refusal(`${file}: is a link or lies behind one, so it was not written. Remove it, or use --dry-run.`);
  }
  const previous = readTextWithin(file, { root, limit: LIMITS.instructionFileBytes });
  const content = renderDocument(basename(root), conventions, now, previous);
  if (content !== previous) steps.push({ write: target, content, options: { mode: ORDINARY_FILE } });
  return DOCUMENT;
}
