import { needsShellParser } from '../../guards/activity.ts';
import type { Call, PastCall } from '../../guards/facts.ts';
import { type Finding, findingsOn, type OnGiveUp } from '../../guards/findings.ts';
import { parsePlain } from '../../guards/shell/plain.ts';
import type { ShellParser } from '../../guards/shell/step.ts';
import type { Payload } from '../../hosts/claude-code/payload.ts';
import { mergeReplies, type Reply } from '../../hosts/claude-code/reply.ts';
import { realPath } from '../../project/git.ts';
import { hash } from '../../rules/hash.ts';
import { recordOutcome } from '../../store/outcomes.ts';
import type { SessionRecord } from '../../store/session.ts';
import { hearRefusals } from '../signals/watch.ts';
import { type Turn, turnOf } from '../turn.ts';
import type { SessionContext } from '../views/views.ts';
import type { Armed } from './armed.ts';
import { earlierFor } from './earlier.ts';
import { factsOf } from './facts.ts';
import { watchGiveUps } from './gave-up.ts';
import { countOutcomes } from './outcomes.ts';
import { hasSeenDenial } from './retry.ts';
import { denialOf, questionOf, unrecordedQuestionOf } from './wording.ts';

type Act = SessionRecord<'guard'>;

/** Denies a call that breaks a rule. Asks the user instead once the agent has seen that denial and tries again. */
export async function enforce(guards: Armed[], call: Call, payload: Payload, context: SessionContext): Promise<Reply> {
  const { onGiveUp, report } = watchGiveUps(context.home, 'this call');
  // What the user typed while refusing the last call may ask for this one.
  return mergeReplies([
    await hearRefusals(payload, context),
    await decide(guards, call, payload, context, onGiveUp),
    report(),
  ]);
}

async function decide(
  guards: Armed[],
  call: Call,
  payload: Payload,
  context: SessionContext,
  onGiveUp: OnGiveUp<Armed>,
): Promise<Reply> {
  // In a store that cannot be written, the last request on record may be from an older turn.
  let isRecorded = context.log.append('judged', { call: payload.tool_use_id });
  const { prompts, lastMessage, pending, records }: Turn = isRecorded
    ? turnOf(context.log)
    : { records: [], since: '' };
  const acts = records.filter((record) => record.t === 'guard');
  const armed = guards.map(({ guard }) => guard);
  const { save, ...past } = earlierFor(armed, context.log, context.root);
  const parseShell = await parserFor(call, armed.some(({ kind }) => kind === 'order') ? past.earlier : []);
  const facts = { ...(await factsOf(context, armed)), ...past, prompts, lastMessage, pending, parseShell };
  const findings = findingsOn(guards, { ...call, cwd: realPath(call.cwd) }, facts, onGiveUp);
  save();

  const isApproved = ({ rule }: Finding<Armed>): boolean =>
    acts.some(({ id, act }) => id === rule.id && act === 'approved');
  const broken = findings.filter((finding) => finding.outcome === 'broken' && !isApproved(finding));
  if (broken.length === 0) {
    noteChecksMet(findings, acts, context);
    return mergeReplies(await countOutcomes(context, findings));
  }

  const unseen = broken.filter((finding) => !isRetry(finding, acts, payload));
  for (const { rule, what, narrowing } of unseen.length > 0 ? unseen : broken) {
    const { tool_use_id: id, agent_id: agent } = payload;
    const act = unseen.length > 0 ? { act: 'denied' as const, why: hash(what) } : { act: 'asked' as const, narrowing };
    isRecorded &&= context.log.append('guard', { id: rule.id, call: id, agent, ...act });
    recordOutcome(context, rule.id, 'stopped');
  }
  // The user's request may be missing too, and a retry would be denied like the first try.
  if (!isRecorded) return { decision: { kind: 'ask', reason: unrecordedQuestionOf(broken) } };
  return {
    decision:
      unseen.length > 0 ? { kind: 'deny', reason: denialOf(broken) } : { kind: 'ask', reason: questionOf(broken) },
  };
}

/** The shell parser takes about 8 ms to load, and many commands are plain. */
async function parserFor(call: Call, replayed: PastCall[]): Promise<ShellParser> {
  const isNeeded =
    needsShellParser(call.tool, call.input.command) ||
    replayed.some(({ tool, command }) => needsShellParser(tool, command));
  return isNeeded ? (await import('../../guards/shell/steps.ts')).parseShell : parsePlain;
}

/** A denial for another reason, or to another agent, told this one nothing. */
function isRetry({ rule, what }: Finding<Armed>, acts: Act[], payload: Payload): boolean {
  const own = acts.filter(({ id }) => id === rule.id);
  const denial = own
    .slice(own.findLastIndex(({ act }) => act === 'met') + 1)
    .find(({ act, why, agent }) => act === 'denied' && why === hash(what) && agent === payload.agent_id);
  return denial !== undefined && hasSeenDenial(denial, payload);
}

/** Once the agent has run the check that it was sent to run, forgetting it later is a new mistake and no retry. */
function noteChecksMet(findings: Finding<Armed>[], acts: Act[], { log }: SessionContext): void {
  for (const { rule, outcome } of findings) {
    const wasStopped = acts.some(({ id }) => id === rule.id);
    if (rule.guard.kind === 'order' && outcome === 'followed' && wasStopped)
      log.append('guard', { id: rule.id, act: 'met' });
  }
}
