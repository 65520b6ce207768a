import { findAgain } from '../../conventions/line-hash.ts';
import { liveEvidence } from '../../rules/confidence.ts';
import { idleDays } from '../../rules/decay.ts';
import type { Evidence } from '../../rules/schema.ts';
import type { Draft } from '../draft.ts';

/** Shortly before decay would begin, so that a rule's file changes about once a week. */
const RECHECK_DAYS = 5;

/** An observed pattern does not fade while most of its cited lines are still in their files, wherever they have moved. */
export function renewObserved(draft: Draft): void {
  const { root, now } = draft.context;
  for (const rule of draft.library.rules) {
    const { instinct } = rule;
    if (
      rule.scope !== 'project' ||
      ['memory', 'archived'].includes(instinct.status) ||
      idleDays(instinct, now) < RECHECK_DAYS
    )
      continue;
    const evidence = liveEvidence(instinct);
    const cited = evidence
      .slice(evidence.findLastIndex(({ kind }) => kind === 'contradiction') + 1)
      .filter(({ at }) => at);
    if (cited.filter((item) => isStillTrue(item, root)).length * 2 <= cited.length) continue;
    draft.update(rule, { ...instinct, score: { ...instinct.score, last_applied_at: now.toISOString() } });
  }
}

/** A convention about file names cites the file alone, and has no fingerprint. */
function isStillTrue({ at = '', fingerprint, convention }: Evidence, root: string): boolean {
  const [, file = '', line] = /^(.+):(\d+)$/.exec(at) ?? [];
  const seal = typeof fingerprint === 'string' ? fingerprint : undefined;
  return Boolean((seal ?? convention) && findAgain(root, { file, line: Number(line), seal }));
}
