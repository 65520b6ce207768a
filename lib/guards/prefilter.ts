// Runs before every tool call, so it imports nothing.

/**
 * Each keyword is a kind of call (`run`, `edit` or `read`) and then words that must all occur in it. `stop` covers
 * every call that could break the guard, `follow` those that could show it being followed.
 */
export type Keywords = { stop: string[]; follow: string[] };

type RawCall = { tool: string; input: Record<string, unknown>; cwd: string };

const TOOL_KINDS: Record<string, string> = {
  Bash: 'run',
  Monitor: 'run',
  PowerShell: 'run',
  Edit: 'edit',
  MultiEdit: 'edit',
  Write: 'edit',
  NotebookEdit: 'edit',
  Read: 'read',
  Grep: 'read',
};
const TEXT_FIELDS = ['command', 'file_path', 'notebook_path', 'path', 'new_string', 'content', 'new_source'];

/** Returns a test of keywords against this call. It may say yes in vain, but never no in error. */
export function prefilter({ tool, input, cwd }: RawCall): (keywords: string[]) => boolean {
  if (tool.startsWith('mcp__') || tool === 'MultiEdit') return (keywords) => keywords.length > 0;
  const kind = TOOL_KINDS[tool];
  const fields = TEXT_FIELDS.map((field) => input[field]).filter((value) => typeof value === 'string');
  const text = `${fields.join('\n')}\n${cwd}`.toLowerCase();
  return (keywords) =>
    keywords.some((keyword) => {
      const [wanted, ...words] = keyword.split(' ');
      return wanted === kind && words.every((word) => text.includes(word));
    });
}
