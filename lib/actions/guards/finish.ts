import { findingsOnTurn } from '../../guard/findings.ts';
import { parseShell } from '../../guard/shell/steps.ts';
import type { Payload } from '../../host/payload.ts';
import { mergeReplies, type Reply } from '../../host/reply.ts';
import { recordOutcome } from '../../store/outcomes.ts';
import type { HookPlace } from '../views/views.ts';
import type { Armed } from './armed.ts';
import { earlierFor } from './earlier.ts';
import { factsOf } from './facts.ts';
import { watchGiveUps } from './gave-up.ts';
import { countOutcomes } from './outcomes.ts';
import { turnOf } from './turn.ts';
import { holdUpOf } from './wording.ts';

/** Speaks at most once a turn. */
export async function checkFinish(guards: Armed[], payload: Payload, place: HookPlace): Promise<Reply | undefined> {
  const { prompts, lastMessage, records, since } = turnOf(place.log);
  const armed = guards.map(({ guard }) => guard);
  const { save, ...past } = earlierFor(armed, place.log, place.root);
  const { onGiveUp, report } = watchGiveUps(place.home, 'this turn');
  const facts = { ...(await factsOf(place, armed)), ...past, prompts, lastMessage, parseShell };
  const findings = findingsOnTurn(guards, since, facts, onGiveUp);
  save();
  const broken = findings.filter(({ outcome }) => outcome === 'broken');
  const hasSpoken =
    payload.stop_hook_active === true || records.some((record) => record.t === 'guard' && record.act === 'held');
  if (broken.length === 0 || hasSpoken) return mergeReplies([...(await countOutcomes(place, findings)), report()]);
  for (const { rule } of broken) {
    place.log.append('guard', { id: rule.id, act: 'held' });
    recordOutcome(place, rule.id, 'stopped');
  }
  return { ...report(), decision: { kind: 'block', reason: holdUpOf(broken) } };
}
