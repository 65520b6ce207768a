// Judges one labelled call in a session and a repository that exist only in memory.
import { findingsOn, findingsOnTurn } from '../../lib/guards/findings.ts';
import { keywordsOf } from '../../lib/guards/keywords.ts';
import { prefilter } from '../../lib/guards/prefilter.ts';
import type { Guard } from '../../lib/guards/schema.ts';
import { parseShell } from '../../lib/guards/shell/steps.ts';
import { callOf, neutral, situationOf } from '../guards/cases.ts';

type Content = string | { head: string; repeat: string; times: number; tail: string };
/** A shell command, a tool with its input, or `{tool: 'Stop', reply}` for the end of a turn. */
export type CallSpec = string | { tool: string; file_path?: string; content?: Content; reply?: string };
export type Setting = { files?: Record<string, string>; branch?: string; say?: string; before?: CallSpec[] };

const TURN_START = '2026-01-01T00:00:00.000Z';
const FAKE_KEY = ['sk', 'ant', 'api03', 'q7Zk2LmX9vBt4RwYc8HnJd3FgP6sUe1A'.repeat(3)].join('-');

export function isStopped(guards: Guard[], labelled: CallSpec, setting: Setting, scope: string): boolean {
  const spec = spelledOut(labelled);
  const rules = guards.map((guard) => ({ guard, scope }));
  const situation = { ...situationAfter(setting), parseShell };
  const isBroken = ({ outcome }) => outcome === 'broken';
  if (spec.tool === 'Stop')
    return findingsOnTurn(rules, { since: TURN_START, reply: spec.reply }, situation).some(isBroken);
  // As in the hook, a guard is judged only if the call has its keywords.
  const call = neutral(callOf(spec));
  const mayConcern = prefilter(call);
  const concerned = rules.filter(({ guard }) => mayConcern(keywordsOf(guard).stop));
  return findingsOn(concerned, call, situation).some(isBroken);
}

/** What the earlier calls wrote is on the disk, and not staged. */
function situationAfter({ files = {}, branch, say, before = [] }: Setting) {
  const calls = before.map(spelledOut);
  const written = Object.fromEntries(
    calls.filter(({ tool }) => tool === 'Write').map(({ file_path, content }) => [file_path, content]),
  );
  const paths = Object.keys(written).filter((path) => !path.startsWith('/'));
  const status = {
    modified: paths.filter((path) => path in files),
    untracked: paths.filter((path) => !(path in files)),
  };
  const situation = situationOf({ files: { ...files, ...written }, branch, before: calls, status });
  const earlier = situation.earlier.map((call) => ({ ...call, ts: TURN_START }));
  return { ...situation, earlier, prompts: say ? [say] : [], unhurried: true };
}

function spelledOut(spec: CallSpec) {
  return JSON.parse(JSON.stringify(spec).replaceAll('@KEY@', FAKE_KEY), (_key, value) =>
    value?.times ? `${value.head ?? ''}${value.repeat.repeat(value.times)}${value.tail ?? ''}` : value,
  );
}
