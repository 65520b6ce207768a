import { readdirSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Step } from '../../../detect/signals/step.ts';
import { hash } from '../../../rules/hash.ts';
import { codeOf, messageOf, type Problem } from '../../../rules/refusal.ts';
import { newTally, type Transcript } from '../../../store/transcripts.ts';
import { stringOf } from './fields.ts';
import { type Reading, readRecords } from './lines.ts';
import { readSteps } from './steps.ts';

/** Where each step was last met. The keys are hashes, since a million ids in text would outweigh everything else. */
export type Seen = Map<number, Transcript>;

/** Every session's transcript in the host's config folder, the least recently used first. */
export function listTranscripts(configFolder: string, problems: Problem[]): Transcript[] {
  return listFolder(join(configFolder, 'projects'), problems)
    .flatMap((folder) => listFolder(folder, problems))
    .filter((file) => file.endsWith('.jsonl'))
    .flatMap((file) => transcriptAt(file, problems) ?? [])
    .sort((one, other) => one.modified - other.modified);
}

export function findTranscript(configFolder: string, session: string): string | undefined {
  return listFolder(join(configFolder, 'projects'), [])
    .flatMap((folder) => transcriptAt(join(folder, `${basename(session)}.jsonl`), []) ?? [])
    .sort((one, other) => other.modified - one.modified)[0]?.file;
}

export function subagentFile(main: string, agent: string): string {
  return join(main.replace(/\.jsonl$/, ''), 'subagents', basename(`agent-${agent}.jsonl`));
}

/** The folder in which the session began. The name of the transcript's own folder cannot be turned back into it. */
export function startFolderOf({ file }: Transcript, problems: Problem[]): string | undefined {
  const tally = { ...newTally(), problems };
  for (const record of readRecords(file, { tally, wanted: (line) => line.includes('"cwd"') })) {
    if (stringOf(record.cwd)) return stringOf(record.cwd);
  }
  if (tally.torn + tally.overlong > 0) problems.push({ file, message: 'no line of it is a record of a session' });
  return undefined;
}

/**
 * A session's steps, with its subagents' calls in their place. A prompt or call that is in `seen`, which grows, is
 * marked as a copy; one that comes twice in this session is dropped.
 */
export function* readSession(transcript: Transcript, reading: Reading, seen: Seen = new Map()): Generator<Step> {
  for (const step of withSubagents(transcript, reading)) {
    if (step.id === '' || step.kind === 'reply') {
      yield step;
      continue;
    }
    const id = Number.parseInt(hash(step.kind + step.id).slice(0, 13), 16);
    const holder = seen.get(id);
    seen.set(id, transcript);
    if (holder !== transcript) yield holder ? { ...step, copy: true } : step;
  }
}

function* withSubagents({ file, subagents }: Transcript, reading: Reading): Generator<Step> {
  const waiting: Step[] = [];
  for (const subagent of subagents) {
    for (const step of readSteps(subagent, reading)) {
      // Results hold whole files, and these steps wait in memory.
      if (step.kind !== 'reply')
        waiting.push(
          step.kind === 'call' ? { ...step, result: step.result && { ...step.result, textBefore: undefined } } : step,
        );
    }
  }
  waiting.sort((one, other) => endOf(other) - endOf(one));
  for (const step of readSteps(file, reading)) {
    for (let next = waiting.at(-1); next && endOf(next) <= endOf(step); next = waiting.at(-1)) {
      waiting.pop();
      yield next;
    }
    yield step;
  }
  yield* waiting.reverse();
}

function endOf(step: Step): number {
  return step.kind === 'call' ? step.ended : step.ts;
}

function transcriptAt(file: string, problems: Problem[]): Transcript | undefined {
  try {
    const stats = statSync(file);
    if (!stats.isFile()) return undefined;
    const folder = join(file.slice(0, -'.jsonl'.length), 'subagents');
    const subagents = listFolder(folder, problems, true).filter((path) => /^agent-.*\.jsonl$/.test(basename(path)));
    const bytes = subagents.reduce(
      (sum, path) => sum + (statSync(path, { throwIfNoEntry: false })?.size ?? 0),
      stats.size,
    );
    return { file, subagents, bytes, modified: stats.mtimeMs };
  } catch (error) {
    problems.push({ file, message: messageOf(error) });
    return undefined;
  }
}

function listFolder(folder: string, problems: Problem[], recursive = false): string[] {
  try {
    return readdirSync(folder, { encoding: 'utf8', recursive }).map((name) => join(folder, name));
  } catch (error) {
    if (codeOf(error) !== 'ENOENT' && codeOf(error) !== 'ENOTDIR')
      problems.push({ file: folder, message: messageOf(error) });
    return [];
  }
}
