import { readFileSync } from 'node:fs';
import { armGuards } from '../../lib/guards/arm.ts';
import { pastCallsOf } from '../../lib/guards/call.ts';
import { compileGuards } from '../../lib/guards/compile.ts';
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
  const guards = typeof rule === 'string' ? compileGuards(rule) : armed(rule);
  if (guards.length === 0) throw new Error(`no guard for: ${rule}`);
  const call = neutral(callOf(spec));
  const rules = guards.map((guard) => ({ guard }));
  const findings = judge(rules, call, situationOf(situation)).filter(({ rule: { guard }, outcome }) => {
    const { stop, follow } = keywordsOf(guard);
    return prefilter(call)(outcome === 'followed' ? [...stop, ...follow] : stop);
  });
  return findings.find(({ outcome }) => outcome === 'broken') ?? findings[0];
}

export function armed(raw) {
  const result = armGuards(raw);
  if ('reason' in result) throw new Error(result.reason);
  return result.guards;
}

export function stops(rule, spec, situation) {
  return findingOf(rule, spec, situation)?.outcome === 'broken';
}
