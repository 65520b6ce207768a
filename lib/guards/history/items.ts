// The items of `did` that are no commands: `Read <glob>`, `Skill <name>`, `Agent <type>` and a tool's name.

import { matchesGlobs, wildcardCovers } from '../globs.ts';
import type { Situation } from '../situation.ts';
import type { Episode } from './episode.ts';

export type Item = { kind: 'command' | 'read' | 'skill' | 'agent' | 'tool'; name: string };

export function itemOf(written: string): Item {
  const [, word, name = ''] = /^(Read|Skill|Agent) +(.+)$/.exec(written) ?? [];
  const kind = word?.toLowerCase() as Item['kind'] | undefined;
  if (kind) return { kind, name: kind === 'read' ? name : name.replace(/^\//, '') };
  return { kind: /^(?:mcp__\S+|[A-Z][a-z][A-Za-z]*)$/.test(written) ? 'tool' : 'command', name: written };
}

export function isCommandItem(written: string): boolean {
  return itemOf(written).kind === 'command';
}

export function isDoneIn(written: string, { call, steps, touches }: Episode, situation: Situation): boolean {
  const { kind, name } = itemOf(written);
  if (kind === 'read')
    return touches.some(({ action, path }) => action === 'read' && matchesGlobs([name], path, situation));
  if (!call?.ok) return false;
  if (kind !== 'tool') return isNamed(name, kind === 'skill' ? call.skill : call.subagent);
  // A program may have a capital too, as `Rscript` does.
  return (
    isNamed(name, call.tool) || call.tool.startsWith(`${name}__`) || steps.some(({ forms }) => forms[0]?.[0] === name)
  );
}

/** A plugin's skills and agents have its name before theirs: `toolkit:review`. */
export function isNamed(wanted: string, actual = ''): boolean {
  const [pattern, full] = [wanted.toLowerCase(), actual.toLowerCase()];
  return [full, full.slice(full.indexOf(':') + 1)].some(
    (name) => name === pattern || (!!name && wildcardCovers(pattern, name)),
  );
}
