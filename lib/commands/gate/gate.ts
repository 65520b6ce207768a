import { existsSync, realpathSync, statSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { parseRuleFile, renderRuleFile } from '../../formats/rule-file.ts';
import { rootFor } from '../../project/confined.ts';
import { gate, stampOf, unreadable } from '../../rules/gate/gate.ts';
import { type Answers, isApproved, type Proposal, type Report } from '../../rules/gate/model.ts';
import { Refusal } from '../../rules/refusal.ts';
import type { Instinct } from '../../rules/schema.ts';
import { change } from '../../store/change.ts';
import type { Context } from '../../store/context.ts';
import { findRule } from '../../store/find-rule.ts';
import { readLibrary } from '../../store/library.ts';
import type { Rule } from '../../store/rule.ts';
import { readEditedFile } from '../../store/rule-folder.ts';
import { contextsIn } from './context.ts';

export type GateOptions = { global?: boolean; answers?: Answers };

export type Gated = Report & {
  id?: string;
  /** The value for `curator_approved`, if it was approved. */
  stamp?: string;
  /** The stamp was written on the stored rule. */
  stamped?: boolean;
};

const PROPOSED = '(proposed)';

/** Judges the text of a rule file. Nothing is written. */
export function validateContent(context: Context, content: string, options: GateOptions = {}): Gated {
  return judgeText(context, PROPOSED, () => content, options);
}

/** Judges a stored rule, by id or file, and stamps it if it is approved. Any other file is only judged. */
export async function reviewRule(context: Context, reference: string, options: GateOptions = {}): Promise<Gated> {
  const { rules, problems } = readLibrary(context);
  const path = resolve(context.cwd, reference);
  const isFile = statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;
  const broken = problems.find(({ file }) => [basename(file), basename(file, '.md')].includes(reference));
  if (broken && !isFile) return unreadable(basename(broken.file), broken.message);
  if (!isFile && /[\\/]/.test(reference))
    throw new Refusal(`${path} ${existsSync(path) ? 'is not a file' : 'does not exist'}.`);
  const rule = isFile ? ruleInFile(rules, path) : findRule(rules, reference.replace(/\.md$/i, ''));
  if (!rule) return judgeText(context, basename(path), () => readEditedFile(path, rootFor(context, path)), options);

  const proposal = proposalOf(rule, options.global);
  const report = { ...gate(proposal, contextsIn(context, rules)(proposal), options.answers), id: rule.id };
  if (report.verdict === 'REJECTED' && proposal.stored) await withdrawApproval(context, rule);
  if (!isApproved(report.verdict)) return report;
  const next = await change(context, { label: 'approve' }, (draft) => {
    const present = findRule(draft.rules, rule.id);
    if (present.instinct.body !== rule.instinct.body)
      throw new Refusal(`${rule.id} changed meanwhile. Review it again.`);
    const instinct = approved(present, report, context.now);
    return instinct === present.instinct ? present : draft.update(present, instinct);
  });
  return { ...report, stamp: next.instinct.curator_approved, stamped: true };
}

async function withdrawApproval(context: Context, { id, instinct }: Rule): Promise<void> {
  if (!instinct.curator_approved) return;
  await change(context, { label: 'approve' }, (draft) => {
    const present = findRule(draft.rules, id);
    const { curator_approved: _, ...unstamped } = present.instinct;
    draft.update(present, unstamped);
  });
}

/** A stored rule as the gate sees it. Asking about global scope for a project's rule makes it a new proposal. */
export function proposalOf(rule: Rule, global = false): Proposal {
  const { instinct, scope, borrowed, file } = rule;
  const target = global || scope === 'global' ? 'global' : 'project';
  const proposal = { instinct, target, stored: !global || scope === 'global' } as const;
  // We never rewrite a team file or a MEMORY.md bullet, so its bookkeeping fields are not asked for.
  if (borrowed) return { ...proposal, file: renderRuleFile(instinct) };
  const text = readEditedFile(file);
  return { ...proposal, file: text, given: parseRuleFile(text, { name: instinct.name, modified: new Date(0) }).given };
}

/** With the gate's stamp, and flagged if it may be ready for every project. */
export function approved({ instinct, scope }: Rule, { verdict, scope: advised }: Report, now: Date): Instinct {
  const label = scope === 'project' && advised !== 'project' ? 'candidate-for-promotion' : instinct.scope;
  const isStamped = instinct.curator_approved?.endsWith(`(${verdict})`);
  if (isStamped && label === instinct.scope) return instinct;
  return { ...instinct, scope: label, curator_approved: stampOf(verdict, now), updated_at: now.toISOString() };
}

function judgeText(context: Context, name: string, read: () => string, { global, answers }: GateOptions): Gated {
  let proposal: Proposal;
  try {
    const file = read();
    const { instinct, given } = parseRuleFile(file, { name: name.replace(/\.md$/i, ''), modified: context.now });
    proposal = { instinct, given, file, target: global || instinct.scope === 'global' ? 'global' : 'project' };
  } catch (error) {
    if (error instanceof Refusal) return unreadable(name, error.message);
    throw error;
  }
  const report = gate(proposal, contextsIn(context, readLibrary(context).rules)(proposal), answers);
  return isApproved(report.verdict) ? { ...report, stamp: stampOf(report.verdict, context.now) } : report;
}

/** A MEMORY.md holds many rules, so it names none of them. */
function ruleInFile(rules: Rule[], path: string): Rule | undefined {
  const real = realpathSync(path);
  const named = rules.filter(({ file }) => basename(file) === basename(real) && realpathSync(file) === real);
  return basename(real) === 'MEMORY.md' ? undefined : named[0];
}
