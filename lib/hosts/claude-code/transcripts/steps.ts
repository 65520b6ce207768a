import { basename, dirname } from 'node:path';
import type { Call, Step } from '../../../detect/signals/step.ts';
import { DAY_MS } from '../../../rules/decay.ts';
import { SCHEDULED_DAYS, scheduledByCall, scheduleKey } from '../scheduled.ts';
import { blocksOf, type Fields, fieldsOf, stringOf, textOf, timeOf } from './fields.ts';
import { type Reading, readRecords } from './lines.ts';
import { outcomeOf } from './outcome.ts';
import { type Said, saidInAttachment, saidInMessage, saidInQueue } from './prompts.ts';

/** Far more than run at once. A reader that skips results must not keep every call. */
const MOST_OPEN_CALLS = 200;

type Place = Pick<Step, 'id' | 'session' | 'ts' | 'cwd' | 'branch' | 'agent'>;

type State = {
  /** Of the latest record. Those that lack a field take it from here. */
  place: Place;
  /** Calls that wait for their result, by `tool_use_id`. */
  open: Map<string, Call>;
  queue: Queued[];
  /** Left the queue mid-turn. They are prompts unless an attachment, which says more, follows. */
  absorbed: Queued[];
  /** Just invoked by the user. Its instructions come next. */
  skill?: string;
  /** Stands for the project. */
  folder: string;
  scheduled: Map<string, number>;
};

type Queued = { text: string; ts: number };

/** The prompts, replies and calls of one transcript file, in order. A call comes when it has ended. */
export function* readSteps(file: string, reading: Reading): Generator<Step> {
  const place = { id: '', session: basename(file, '.jsonl'), ts: 0, cwd: '' };
  const { scheduled = new Map() } = reading;
  const state: State = { place, open: new Map(), queue: [], absorbed: [], folder: dirname(file), scheduled };
  const isKept = (step: Step): boolean => !isScheduled(step, state);
  for (const record of readRecords(file, reading)) yield* stepsOf(record, state).filter(isKept);
  yield* releaseAbsorbed(state).filter(isKept);
  yield* state.open.values();
}

function isScheduled(step: Step, { scheduled, folder }: State): boolean {
  if (step.kind !== 'prompt' || step.via === 'refusal' || scheduled.size === 0) return false;
  const since = scheduled.get(scheduleKey(folder, step.text));
  return since !== undefined && step.ts >= since && step.ts - since < SCHEDULED_DAYS * DAY_MS;
}

function stepsOf(record: Fields, state: State): Step[] {
  switch (record.type) {
    case 'user':
      state.place = placeOf(record, state.place);
      return [...endCalls(record, state), ...messageSteps(record, state)];
    case 'assistant':
      state.place = placeOf(record, state.place);
      return [...releaseAbsorbed(state), ...startCalls(record, state)];
    case 'attachment':
      return attachmentSteps(record, state);
    case 'queue-operation':
      followQueue(record, state);
      return [];
    case 'progress':
      return progressSteps(record, state);
    default:
      return [];
  }
}

function placeOf(record: Fields, last: Place): Place {
  const session = stringOf(record.sessionId) || last.session;
  const ts = timeOf(record.timestamp) ?? last.ts;
  return {
    id: stringOf(record.uuid),
    session,
    ts,
    cwd: stringOf(record.cwd) || last.cwd,
    branch: stringOf(record.gitBranch) || undefined,
    agent: record.isSidechain ? stringOf(record.agentId) || 'subagent' : undefined,
  };
}

function messageSteps(record: Fields, state: State): Step[] {
  const { skill: name, place } = state;
  const said = saidInMessage(record);
  state.skill = said && /^\/([\w:-]+)/.exec(said.text)?.[1];
  if (name && record.isMeta) return [{ kind: 'skill', ...place, name, text: textOf(fieldsOf(record.message).content) }];
  return promptOf(said, place);
}

function promptOf(said: Said | undefined, place: Place): Step[] {
  return said ? [{ kind: 'prompt', ...place, ...said }] : [];
}

function startCalls(record: Fields, { open, place, scheduled, folder }: State): Step[] {
  const { content } = fieldsOf(record.message);
  for (const [index, block] of blocksOf(content).entries()) {
    if (block.type !== 'tool_use') continue;
    const call = { tool: stringOf(block.name), input: fieldsOf(block.input), ended: place.ts };
    for (const prompt of scheduledByCall(call.tool, call.input)) scheduled.set(scheduleKey(folder, prompt), place.ts);
    const id = place.id && `${place.id}:${index}`;
    open.set(stringOf(block.id), { kind: 'call', ...place, id, ...call, outcome: 'interrupted' });
  }
  for (const id of open.keys()) {
    if (open.size <= MOST_OPEN_CALLS) break;
    open.delete(id);
  }
  const text = textOf(content);
  return text === '' ? [] : [{ kind: 'reply', ...place, text }];
}

function endCalls(record: Fields, { open, place }: State): Step[] {
  return blocksOf(fieldsOf(record.message).content).flatMap((block) => {
    const id = stringOf(block.tool_use_id);
    const call = open.get(id);
    if (!call) return [];
    open.delete(id);
    const end = outcomeOf(call.tool, block, record);
    const said: Said | undefined = end.feedback ? { text: end.feedback, via: 'refusal' } : undefined;
    return [{ ...call, ...end, ended: place.ts, response: record.toolUseResult }, ...promptOf(said, place)];
  });
}

function attachmentSteps(record: Fields, state: State): Step[] {
  const attachment = fieldsOf(record.attachment);
  if (attachment.type !== 'queued_command' || record.isSidechain) return [];
  state.absorbed = [];
  return promptOf(saidInAttachment(attachment), placeOf(record, state.place));
}

function followQueue(record: Fields, state: State): void {
  const text = textOf(record.content);
  if (record.operation === 'enqueue') {
    state.queue.push({ text, ts: timeOf(record.timestamp) ?? state.place.ts });
  } else if (record.operation === 'dequeue' || record.operation === 'remove') {
    const first = state.queue.shift();
    // Versions that give a reason also write the attachment.
    if (first && record.operation === 'remove' && !record.reason)
      state.absorbed.push({ ...first, text: text || first.text });
  } else {
    state.queue = [];
  }
}

function releaseAbsorbed(state: State): Step[] {
  const place = { ...state.place, agent: undefined };
  return state.absorbed
    .splice(0)
    .flatMap(({ text, ts }) => promptOf(saidInQueue(text), { ...place, id: `queued:${ts}`, ts }));
}

/** Some versions copy a subagent's records into the main transcript, wrapped as progress. */
function progressSteps(record: Fields, state: State): Step[] {
  const { type, message, agentId } = fieldsOf(record.data);
  const inner = fieldsOf(message);
  if (type !== 'agent_progress' || (inner.type !== 'user' && inner.type !== 'assistant')) return [];
  return stepsOf({ ...record, ...inner, isSidechain: true, agentId }, state);
}
