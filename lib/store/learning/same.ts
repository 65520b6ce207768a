import { compileGuards } from '../../guards/compile.ts';
import { stopSameCalls } from '../../guards/released.ts';
import { isUsersWord, liveEvidence, livesOnElsewhere } from '../../rules/confidence.ts';
import { type Meaning, meaningOf } from '../../rules/meaning.ts';
import { compare } from '../../rules/similarity.ts';
import { isInForce, type Rule } from '../rule.ts';
import type { RuleReport } from './learn.ts';

/**
 * The rule that a report is more evidence for. A wider rule takes it only if that already applies: nothing said in one
 * project may switch it on for all.
 */
export function findSame(
  rules: Rule[],
  { text, global, byAgent, evidence }: RuleReport,
  meaning: Meaning,
): Rule | undefined {
  const wanted = global && !byAgent ? 'global' : 'project';
  const reachable = rules
    .filter((rule) => !rule.repeats && !rule.agentMark)
    .filter((rule) =>
      wanted === 'global' ? rule.scope === 'global' || !rule.borrowed : rule.scope === 'project' || rule.active,
    );
  const same = reachable
    .filter((rule) => rule.text === text || compare(meaning, rule.meaning).relation === 'same')
    .filter((rule) => !isUsersWord(evidence.kind) || !wouldWeaken(rule, text));
  const live = same.filter(({ status }) => status !== 'archived');
  const revivable = same.filter(({ instinct }) => !livesOnElsewhere(instinct));
  const repeated = (): Rule | undefined =>
    evidence.kind === 'correction'
      ? reachable.find((rule) => isRepeatedBy(rule, meaning) && !wouldWeaken(rule, rule.text))
      : undefined;
  return live.find(({ scope }) => scope === wanted) ?? live[0] ?? repeated() ?? revivable[0];
}

/** A team file whose guard is not the one that the user's words call for cannot stand in for their own rule. */
function wouldWeaken({ scope, guards, instinct }: Rule, text: string): boolean {
  const compiled = scope === 'team' && instinct.guard !== undefined ? compileGuards(text) : [];
  return compiled.length > 0 && !stopSameCalls(compiled, guards);
}

/** A correction often says half of a rule in force ("don't use npm"), or the user's words that the agent reworded. */
function isRepeatedBy(rule: Rule, correction: Meaning): boolean {
  if (rule.status === 'archived') return false;
  const { relation, similarity } = compare(correction, rule.meaning);
  if (similarity === 0 || relation === 'opposite') return false;
  const isPart = relation === 'covered' && correction.terms.every((term) => rule.meaning.terms.includes(term));
  if (isPart && isInForce(rule)) return true;
  const isReworded = rule.instinct.source === 'agent' || rule.instinct.lineage.version > 1;
  const said = isReworded ? liveEvidence(rule.instinct).filter(({ kind }) => isUsersWord(kind)) : [];
  return said.some(({ summary }) => compare(correction, meaningOf(summary)).relation === 'same');
}
