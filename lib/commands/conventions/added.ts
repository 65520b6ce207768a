// The conventions that the model adds to those that the probes find.

import {
  type Claim,
  conventionsOf,
  idOfClaim,
  isVerified,
  type Proposal,
  verifyProposal,
} from '../../conventions/claims.ts';
import { SECTIONS, type Section } from '../../conventions/model.ts';
import { SKIPPED_FOLDERS } from '../../conventions/paths.ts';
import { listFiles } from '../../project/files.ts';
import { oneLine } from '../../rules/body.ts';
import { foldKey } from '../../rules/fields/keys.ts';
import { vaguenessOf } from '../../rules/gate/vagueness.ts';
import { LIMITS } from '../../rules/limits.ts';
import { Refusal } from '../../rules/refusal.ts';
import { redact } from '../../rules/secrets.ts';
import type { Context } from '../../store/context.ts';
import type { Draft } from '../../store/draft.ts';
import { type Held, holdForUser, tellOfHeld } from '../../store/learning/unverified.ts';
import { type Learning, learnConventions } from './conventions.ts';
import { retireRules, SOURCE } from './rules.ts';

export type Addition = Pick<Proposal, 'key' | 'rule' | 'cite' | 'against'> & { section: string };

export const OPEN_SECTIONS = SECTIONS.filter((section) => section !== 'Declared Standards');

/** Verifies every citation, and keeps the convention for later runs. It replaces one of the same key. */
export async function addConvention(
  context: Context,
  addition: Addition,
  maxFiles?: number,
): Promise<Learning & { id: string; waiting?: string }> {
  const proposal = {
    ...addition,
    key: keyOf(addition.key),
    rule: ruleOf(addition.rule),
    section: sectionOf(addition.section),
  };
  const claim = await verifyProposal(context.root, listFiles(context.root, SKIPPED_FOLDERS), proposal);
  let held: Held | undefined;
  const revise = (claims: Claim[], draft: Draft): Claim[] => {
    if (!draft.library.paused && !conventionsOf(context.root, claim).every(isVerified)) held = hold(draft, claim);
    return [...claims.filter(({ key }) => key !== claim.key), claim];
  };
  const learning = await learnConventions(context, { maxFiles, revise });
  if (held) tellOfHeld(context, held);
  return { ...learning, id: idOfClaim(claim.key), waiting: held?.waiting };
}

/** It is kept apart from rules that were seen in the code, so that it cannot inherit their confidence. */
function hold(draft: Draft, { key, rule }: Claim): Held {
  const rules = draft.rules.filter(({ instinct }) => !instinct.evidence.some(({ kind }) => kind === 'observed'));
  return holdForUser({ ...draft, rules }, { text: rule, source: SOURCE }, { convention: idOfClaim(key), value: rule });
}

export function removeConvention(context: Context, written: string, maxFiles?: number): Promise<Learning> {
  const key = keyOf(written);
  const revise = (claims: Claim[], draft: Draft): Claim[] => {
    const kept = claims.filter((claim) => claim.key !== key);
    if (kept.length === claims.length) {
      throw new Refusal(
        `No convention "${key}" was added. Added: ${claims.map((claim) => claim.key).join(', ') || 'none'}.`,
      );
    }
    retireRules(draft, (id) => id === idOfClaim(key));
    return kept;
  };
  return learnConventions(context, { maxFiles, revise });
}

function keyOf(written: string): string {
  const key = written.trim().toLowerCase().replace(/[\s-]/g, '_');
  if (/^[a-z]\w{1,39}$/.test(key)) return key;
  throw new Refusal(`The key is "${oneLine(written).slice(0, 60)}", expected a short name such as log_format.`);
}

function ruleOf(written: string): string {
  if (written.length > LIMITS.ruleChars)
    throw new Refusal(`The rule is over the limit of ${LIMITS.ruleChars} characters.`);
  const vague = vaguenessOf(written);
  if (vague) throw new Refusal(`The rule is too vague: ${vague}.`);
  return oneLine(redact(written));
}

/** In any spelling, or by a part of it: `error`, `layout`. */
function sectionOf(written: string): Section {
  const section = OPEN_SECTIONS.find((name) => foldKey(written).length > 1 && foldKey(name).includes(foldKey(written)));
  if (section) return section;
  throw new Refusal(`The section is "${oneLine(written)}", expected one of: ${OPEN_SECTIONS.join(', ')}.`);
}
