import type { CallStep, Step } from '../../detect/signals/step.ts';
import { typedText } from '../../detect/typed.ts';
import { type PastCall, pastCallsOf } from '../../guards/call.ts';
import { type Finding, judge } from '../../guards/judge.ts';
import { mcpTouches } from '../../guards/mcp-files.ts';
import { isWithin, resolvePath } from '../../guards/paths.ts';
import { type Keywords, prefilter } from '../../guards/prefilter.ts';
import { offerIn } from '../../guards/request/offer.ts';
import type { Guard } from '../../guards/schema.ts';
import type { Situation } from '../../guards/situation.ts';
import { LIMITS } from '../../rules/limits.ts';
import { lastTurnIn, requestsIn, type Said, SKILL_CHARS, type Turn } from '../../session/turn.ts';

/** An order guard looks through the earlier calls each time, so an endless session must forget its oldest. */
const REMEMBERED_CALLS = 2_000;
const SEVERITY = { followed: 0, excepted: 1, broken: 2 };

export type Replayed = { id: string; guard: Guard; keywords: Keywords };

/** What the hooks would have recorded by a point of the session. */
type Known = {
  records: Said[];
  /** Worked out again only once `records` has grown. */
  turn?: Turn;
  /** The agent's last words in this turn. */
  reply?: string;
  earlier: PastCall[];
  skills: Map<string, string>;
  /** The transcript lacks the text of a skill that was named in mid-sentence. */
  skillOnDisk: (name: string) => string | undefined;
  /** Nor does it say what the project's scripts run. */
  scriptsOnDisk?: (path: string) => string | undefined;
};

/** Judges each call of a past session as the hook would have, from the transcript alone: the disk has moved on. */
export function* replaySession(
  steps: Iterable<Step>,
  rules: Replayed[],
  rootOf: (cwd: string) => string,
  skillOnDisk: Known['skillOnDisk'],
  scriptsOnDisk?: Known['scriptsOnDisk'],
): Generator<Finding<Replayed> & { step: CallStep }> {
  const known: Known = { records: [], earlier: [], skills: new Map(), skillOnDisk, scriptsOnDisk };
  for (const step of steps) {
    if (step.kind === 'call' && !step.copy && step.outcome !== 'invalid') {
      const concerns = prefilter(step.call);
      const concerned = rules.filter(({ keywords }) => concerns(keywords.stop) || concerns(keywords.follow));
      const findings =
        concerned.length > 0 ? judge(concerned, step.call, situationOf(step, known, rootOf(step.cwd))) : [];
      for (const finding of worstOfEachRule(findings)) yield { ...finding, step };
    }
    remember(step, known);
  }
}

/** A call counts once for a rule, however many of the rule's guards it concerns. */
function worstOfEachRule(findings: Finding<Replayed>[]): Iterable<Finding<Replayed>> {
  const worstLast = findings.toSorted((a, b) => SEVERITY[a.outcome] - SEVERITY[b.outcome]);
  return new Map(worstLast.map((finding) => [finding.rule.id, finding])).values();
}

function remember(step: Step, known: Known): void {
  if (step.kind === 'skill') known.skills.set(step.name, step.text.slice(0, SKILL_CHARS));
  else if (step.kind === 'reply') known.reply = step.agent ? known.reply : step.text;
  else if (step.kind === 'call') rememberCall(step, known);
  else {
    const [text, ts] = [typedText(step.text), new Date(step.ts).toISOString()];
    if (text === '') return;
    if (step.via !== 'mid-turn' && step.via !== 'refusal') {
      record(known, { t: 'stop', ts, offer: offerIn(known.reply ?? '') });
      known.reply = undefined;
    }
    // With one id for every prompt, only a stop opens a new turn.
    record(known, { t: 'prompt', ts, text, key: '', project: '', turn: step.session });
  }
}

function rememberCall({ call, result, ended }: CallStep, known: Known): void {
  if (!result) return;
  const ts = new Date(ended).toISOString();
  for (const text of requestsIn(result.answers ?? {})) record(known, { t: 'answer', ts, text });
  if (known.earlier.length >= 2 * REMEMBERED_CALLS) known.earlier = known.earlier.slice(-REMEMBERED_CALLS);
  for (const past of pastCallsOf(call, result, mcpTouches(call)))
    known.earlier.push({ ...past, command: past.command?.slice(0, LIMITS.guardedChars), ts });
}

function record(known: Known, said: Said): void {
  known.records.push(said);
  known.turn = undefined;
}

function situationOf({ call, result, cwd, branch }: CallStep, known: Known, root: string): Situation {
  const { records, earlier, skills } = known;
  known.turn ??= lastTurnIn(records, (from) => earlier.filter(({ ts = '' }) => ts >= from));
  const { prompts, lastMessage, pending } = known.turn;
  const { created, textBefore } = result ?? {};
  const isOwnFile = (path: string): boolean =>
    call.kind === 'edit' && path === resolvePath(cwd, call.edits[0]?.path ?? '');
  const isHere = (folder: string): boolean => [root, cwd].some((top) => isWithin(resolvePath('/', top), folder));
  return {
    root,
    branch: (folder) => (isHere(folder) ? branch : undefined),
    exists: created === undefined ? undefined : (path) => isOwnFile(path) && !created,
    fileText: (path) => {
      if (isOwnFile(path)) return textBefore;
      return call.kind === 'shell' && /\/(?:package\.json|Makefile)$/.test(path)
        ? known.scriptsOnDisk?.(path)
        : undefined;
    },
    skillText: (name) => skills.get(name) ?? known.skillOnDisk(name),
    prompts,
    lastMessage,
    pending,
    earlier,
    unhurried: call.kind !== 'shell' || call.command.length <= LIMITS.commandChars,
  };
}
