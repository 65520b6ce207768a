import type { Call, Step } from '../../detect/signals/step.ts';
import { typedText } from '../../detect/typed.ts';
import type { Facts, PastCall } from '../../guards/facts.ts';
import { type Finding, judge } from '../../guards/judge.ts';
import { isWithin, resolvePath } from '../../guards/paths.ts';
import { type Keywords, prefilter } from '../../guards/prefilter.ts';
import { acceptedBy, carriesOn, isGoAhead, offerIn } from '../../guards/request/offer.ts';
import type { Guard } from '../../guards/schema.ts';
import { fieldsOf, stringOf } from '../../hosts/claude-code/transcripts/fields.ts';
import { LIMITS } from '../../rules/limits.ts';

/** An order guard looks through the earlier calls each time, so an endless session must forget its oldest. */
const REMEMBERED_CALLS = 2_000;

export type Replayed = { id: string; guard: Guard; keywords: Keywords };

/** What the hooks would have known at a point of the session. */
type Known = {
  prompts: string[];
  /** Those that succeeded in this turn. */
  commands: string[];
  pending?: Facts['pending'];
  /** The agent's last words before this turn, and its last so far. */
  lastMessage?: string;
  reply?: string;
  earlier: PastCall[];
  skills: Map<string, string>;
};

/** Judges each call of a past session as the hook would have, from the transcript alone: the disk has moved on. */
export function* replaySession(
  steps: Iterable<Step>,
  rules: Replayed[],
  rootOf: (cwd: string) => string,
): Generator<Finding<Replayed> & { call: Call; prompts: string[] }> {
  const known: Known = { prompts: [], commands: [], earlier: [], skills: new Map() };
  for (const step of steps) {
    if (step.kind === 'call' && !step.copy && step.outcome !== 'invalid') {
      const concerns = prefilter(step);
      const concerned = rules.filter(({ keywords }) => concerns(keywords.stop) || concerns(keywords.follow));
      const findings = concerned.length > 0 ? judge(concerned, step, factsOf(step, known, rootOf(step.cwd))) : [];
      for (const finding of findings) yield { ...finding, call: step, prompts: known.prompts };
    }
    remember(step, known);
  }
}

function remember(step: Step, known: Known): void {
  if (step.kind === 'skill') known.skills.set(step.name, step.text);
  else if (step.kind === 'reply') known.reply = step.agent ? known.reply : step.text;
  else if (step.kind === 'call') rememberCall(step, known);
  else {
    const text = typedText(step.text);
    if (text === '') return;
    if (step.via === 'mid-turn' || step.via === 'refusal') known.prompts = [...known.prompts, text];
    else if (carriesOn(text) && !offerIn(known.reply ?? '')) known.prompts = [...known.prompts, text];
    else startTurn(text, known);
  }
}

function startTurn(text: string, known: Known): void {
  const { prompts = [], commands = [] } = known.pending ?? {};
  const led = { prompts: [...prompts, ...known.prompts], commands: [...commands, ...known.commands] };
  Object.assign(known, {
    prompts: [text],
    commands: [],
    lastMessage: known.reply,
    pending: isGoAhead(text) ? led : undefined,
  });
}

function rememberCall({ tool, input, cwd, outcome, response }: Call, known: Known): void {
  if (outcome !== 'ok' && outcome !== 'failed') return;
  const { answers, backgroundTaskId } = fieldsOf(response);
  for (const [question, answer] of Object.entries(tool === 'AskUserQuestion' ? fieldsOf(answers) : {})) {
    known.prompts = [...known.prompts, `${acceptedBy(stringOf(answer), question)}\n${stringOf(answer)}`];
  }
  if (known.earlier.length >= 2 * REMEMBERED_CALLS) known.earlier = known.earlier.slice(-REMEMBERED_CALLS);
  if (outcome === 'ok') known.commands.push(stringOf(input.command).slice(0, LIMITS.commandChars));
  known.earlier.push({
    tool,
    command: stringOf(input.command).slice(0, LIMITS.guardedChars) || undefined,
    path: stringOf(input.file_path ?? input.notebook_path) || undefined,
    cwd,
    ok: outcome === 'ok',
    background: input.run_in_background === true || backgroundTaskId !== undefined,
  });
}

function factsOf(call: Call, { prompts, lastMessage, pending, earlier, skills }: Known, root: string): Facts {
  const { originalFile, type } = fieldsOf(call.response);
  const isOwnFile = (path: string): boolean => path === resolvePath(call.cwd, stringOf(call.input.file_path));
  const isHere = (folder: string): boolean => [root, call.cwd].some((top) => isWithin(resolvePath('/', top), folder));
  return {
    root,
    branch: (folder) => (isHere(folder) ? call.branch : undefined),
    exists: call.tool === 'Write' && type ? (path) => isOwnFile(path) && type !== 'create' : undefined,
    fileText: (path) => (isOwnFile(path) && typeof originalFile === 'string' ? originalFile : undefined),
    skillText: (name) => skills.get(name),
    prompts,
    lastMessage,
    pending,
    earlier,
    unhurried: stringOf(call.input.command).length <= LIMITS.commandChars,
  };
}
