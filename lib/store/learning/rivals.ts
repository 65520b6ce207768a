import { archived } from '../../rules/confidence.ts';
import type { Meaning } from '../../rules/meaning.ts';
import { compare } from '../../rules/similarity.ts';
import type { Draft } from '../draft.ts';
import { folderLines } from '../folder-rules.ts';
import { overriddenBy } from '../personal.ts';
import { isInForce, type Rule } from '../rule.ts';

export type Beaten = {
  /** Archived in its favour. */
  superseded: Rule[];
  /** In another scope, where they go on applying to other projects or people. */
  shadowed: Rule[];
  /** Sentences on the folders in which it overrides a rule, or is overridden. */
  inFolders?: string[];
};

/** A rule beats its rivals in the scopes after its own. */
const PRECEDENCE: Rule['scope'][] = ['project', 'global', 'team'];

/** The live rules that say the opposite. */
export function rivalsOf(rules: Rule[], meaning: Meaning): Rule[] {
  return rules.filter((rule) => rule.status !== 'archived' && compare(meaning, rule.meaning).relation === 'opposite');
}

/** The user's change of mind: once their rule is in force, its rivals give way. One that takes precedence stands. */
export function settle(draft: Draft, rule: Rule, byUser: boolean): Beaten & { rule: Rule } {
  const rivals =
    byUser && isInForce(rule) ? rivalsOf(draft.rules, rule.meaning).filter(({ id }) => id !== rule.id) : [];
  const wider = (rival: Rule): number => {
    if (overriddenBy(rival).includes(rule.id)) return -1;
    if (overriddenBy(rule).includes(rival.id)) return 1;
    return PRECEDENCE.indexOf(rival.scope) - PRECEDENCE.indexOf(rule.scope);
  };
  const supersede = (rival: Rule): Rule =>
    draft.update(rival, { ...archived(rival.instinct, 'superseded', draft.context.now), superseded_by: rule.id });
  const over = rivals.find((rival) => wider(rival) < 0 && rival.active);
  return {
    rule: over ? { ...rule, active: false, shadowedBy: over.id } : rule,
    superseded: rivals.filter((rival) => wider(rival) === 0).map(supersede),
    shadowed: rivals.filter((rival) => wider(rival) > 0 && rival.active),
    inFolders: folderLines(draft.rules, rule),
  };
}
