import { readFileSync } from 'node:fs';
import { pastCallsOf } from '../../lib/guards/call.ts';
import { compileGuard } from '../../lib/guards/compile.ts';
import { judge } from '../../lib/guards/judge.ts';
import { keywordsOf } from '../../lib/guards/keywords.ts';
import { prefilter } from '../../lib/guards/prefilter.ts';
import { callOf as neutralCallOf } from '../../lib/hosts/claude-code/call.ts';

export const ROOT = '/repo';

export function readCases(name) {
  const text = readFileSync(new URL(`../fixtures/cases/${name}.ndjson`, import.meta.url), 'utf8');
  return text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

/** A shell command, or a tool with its input, as the host would send it. */
export function callOf(spec, root = ROOT) {
  if (typeof spec === 'string') return { tool: 'Bash', input: { command: spec }, cwd: root };
  const { tool, ...input } = spec;
  for (const key of ['file_path', 'notebook_path']) {
    if (input[key] && !/^(\/|[A-Z]:)/.test(input[key])) input[key] = `${root}/${input[key]}`;
  }
  return { tool, input, cwd: root };
}

/** The same call as guards get it. */
export const neutral = ({ tool, input, cwd }) => neutralCallOf(tool, input, cwd);

export function situationOf({ files = {}, branch = 'feature/cart', before = [], status, ...rest } = {}) {
  const relative = (path) => path.slice(ROOT.length + 1);
  const absolute = (paths = []) => paths.map((path) => `${ROOT}/${path}`);
  return {
    root: ROOT,
    home: '/home/dev',
    branch: (folder) => (folder.startsWith(ROOT) ? branch : undefined),
    fileText: (path) => files[relative(path)],
    exists: (path) => Object.keys(files).some((file) => `${file}/`.startsWith(`${relative(path)}/`)),
    changes: () => ({
      staged: absolute(status?.staged),
      modified: absolute(status?.modified),
      untracked: absolute(status?.untracked),
    }),
    earlier: before.flatMap((spec) =>
      pastCallsOf(neutral(callOf(spec)), { ok: spec.ok ?? true, background: spec.background }),
    ),
    ...rest,
  };
}

/** The finding for a call under a rule or guard, by the hook's own route: keywords first, then the judge. */
export function findingOf(rule, spec, situation) {
  const guard = typeof rule === 'string' ? compileGuard(rule) : rule;
  if (!guard) throw new Error(`no guard for: ${rule}`);
  const call = neutral(callOf(spec));
  const { stop, follow } = keywordsOf(guard);
  const [finding] = judge([{ guard }], call, situationOf(situation));
  return prefilter(call)(finding?.outcome === 'followed' ? [...stop, ...follow] : stop) ? finding : undefined;
}

export function stops(rule, spec, situation) {
  return findingOf(rule, spec, situation)?.outcome === 'broken';
}
