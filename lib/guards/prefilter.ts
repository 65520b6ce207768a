// Runs before every tool call, so it imports no code.
import type { Call } from './call.ts';

/**
 * Each keyword is a kind of call (`run`, `edit`, `read`, or `tool` for any) and then words that must all occur in it. `stop` covers
 * every call that could break the guard, `follow` those that could show it being followed.
 */
export type Keywords = { stop: string[]; follow: string[] };

/** A line that can run a program or reach a file without holding its name: through another shell, or `.{env,npmrc}`. */
const RESPELLED = /\b(?:pwsh|powershell|cmd(?:\.exe)? \/|rtk read)|[\w.-]\{[^\s{},]*,|,[^\s{},]*\}[\w.-]/i;
/** An MCP tool that may stand for a command or an edit, which it does not spell out. */
const REPOSITORY_TOOL = /^mcp__.*__.*(?:file|text|content|block|line|symbol|regex|str|pull_request|branch)/;

/** Returns a test of keywords against this call. It may say yes in vain, but never no in error. */
export function prefilter(call: Call): (keywords: string[]) => boolean {
  const kind = call.kind === 'shell' ? 'run' : call.kind;
  const isRespelled = call.kind === 'shell' && (call.dialect !== undefined || RESPELLED.test(call.command));
  const name = `${call.tool} ${call.kind === 'other' ? `<${call.role}>` : ''}`.toLowerCase();
  const text = call.kind === 'other' ? '' : [...textsOf(call), call.cwd].join('\n').toLowerCase();
  return (keywords) =>
    keywords.some((keyword) => {
      const [wanted, ...words] = keyword.split(' ');
      if (wanted === 'tool') return words.every((word) => name.includes(word));
      if (call.kind === 'other') return REPOSITORY_TOOL.test(name);
      return wanted === kind && (isRespelled || words.every((word) => text.includes(word)));
    });
}

function textsOf(call: Exclude<Call, { kind: 'other' }>): string[] {
  if (call.kind === 'edit') return call.edits.flatMap((edit) => [edit.path, ('added' in edit && edit.added) || '']);
  return [call.kind === 'shell' ? call.command : call.path];
}
