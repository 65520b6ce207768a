import type { Call, ToolRole } from '../call.ts';
import { wildcardCovers } from '../globs.ts';
import { splitItems } from '../guard.ts';
import type { Fact } from './fact.ts';
import { describeItems, flawInItems, isClass } from './items.ts';

const ROLES: Record<ToolRole, string> = {
  skill: 'skills',
  subagent: 'subagents',
  question: 'questions to you',
  plan: 'plan mode',
  schedule: 'scheduling',
  web: 'the web',
  worktree: 'worktrees',
};

export const TOOL_ROLES = Object.keys(ROLES) as ToolRole[];

export const tool: Fact<'tool'> = {
  moments: ['run', 'read', 'edit', 'create', 'delete', 'branch', 'commit', 'push', 'pr', 'tool'],

  read(items, { tool: name, call }, _situation, { part }) {
    const role = roleOf(call);
    const { wanted, excluded } = splitItems(items.map((item) => item.toLowerCase()));
    const own = name.toLowerCase();
    // An MCP server's name stands for all of its tools, and a tool's own name for it on any server.
    const names = [own, `<${role}>`, ...(/^(mcp__.+)__(.+)$/.exec(own)?.slice(1) ?? [])];
    const matches = (item: string): boolean => names.includes(item) || wildcardCovers(item, own);
    const holds = !excluded.some(matches) && (wanted.length === 0 || wanted.some(matches));
    if (holds && part !== 'require')
      return { holds, detail: `it uses ${name}`, narrowing: name, subject: { kind: 'tool', name, role } };
    return holds
      ? { holds }
      : { holds, detail: `not with ${describeItems(items)}`, advice: `Use ${describeItems(items)}.` };
  },

  describe: (items) =>
    describeItems(items, (item) => (isClass(item) ? ROLES[item.slice(1, -1) as ToolRole] : `\`${item}\``)),
  flaw: (items) =>
    flawInItems(
      items,
      TOOL_ROLES.map((role) => `<${role}>`),
    ),
  keywords(items) {
    const { wanted } = splitItems(items);
    return wanted.length > 0 ? wanted.map((item) => [/^[\w<>-]*/.exec(item)?.[0] ?? '']) : undefined;
  },
};

function roleOf(call: Call | undefined): ToolRole | undefined {
  return call?.kind === 'other' ? call.role : undefined;
}
