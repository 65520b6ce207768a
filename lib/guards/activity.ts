import type { Call, Facts, FactsAndParser } from './facts.ts';
import { resolvePath } from './paths.ts';
import { type Touch, touchesOf } from './shell/files.ts';
import { lookUp } from './shell/options.ts';
import { isPlain } from './shell/plain.ts';
import type { Script, Step } from './shell/step.ts';

/** What a call would do, whichever tool it uses. `branch` is set when the call names the branch that it commits to. */
export type Activity = Script & { touches: Touch[]; branch?: string };

type Input = Call['input'];

const SHELL_TOOLS = ['Bash', 'Monitor', 'PowerShell'];

/** GitHub's MCP tools, as the commands they stand for. A denied agent reaches for these next. */
const MCP_TOOLS: Record<string, (input: Input) => string[][]> = {
  create_pull_request: (input) => [pullRequest('create', input)],
  update_pull_request: (input) => [pullRequest('edit', input)],
  merge_pull_request: (input) => [pullRequest('merge', { title: input.commit_title, body: input.commit_message })],
  push_files: commitAndPush,
  create_or_update_file: commitAndPush,
  delete_file: commitAndPush,
};

export function activityOf({ tool, input, cwd }: Call, facts: FactsAndParser): Activity {
  if (SHELL_TOOLS.includes(tool)) {
    const { root, home, parseShell } = facts;
    const script = parseShell(text(input.command), { cwd, root, home });
    return { ...script, touches: script.steps.flatMap(touchesOf) };
  }
  if (tool.startsWith('mcp__')) return mcpActivity(tool.slice(tool.lastIndexOf('__') + 2), input, facts);
  const path = text(input.file_path ?? input.notebook_path ?? input.path);
  return { steps: [], proven: [], touches: path ? fileTouches(tool, input, resolvePath(cwd, path), facts) : [] };
}

export function needsShellParser(tool: string, command: unknown): boolean {
  return SHELL_TOOLS.includes(tool) && !isPlain(text(command));
}

function fileTouches(tool: string, input: Input, path: string, facts: Facts): Touch[] {
  const patch = (edit: Input): Touch => ({
    path,
    action: 'patch',
    added: text(edit.new_string),
    removed: text(edit.old_string),
  });
  switch (tool) {
    case 'Read':
    case 'Grep':
      return [{ path, action: 'read' }];
    case 'Write':
      return [{ path, action: 'write', added: text(input.content) }];
    case 'Edit':
      return [patch(input)];
    case 'MultiEdit':
      return records(input.edits).map(patch);
    case 'NotebookEdit':
      return [patch(cellEdit(input, path, facts))];
    default:
      return [];
  }
}

function cellEdit(input: Input, path: string, facts: Facts): Input {
  const cell = input.edit_mode === 'insert' ? undefined : cellOf(facts.fileText?.(path), input.cell_id);
  const isCode = input.edit_mode !== 'delete' && (input.cell_type ?? cell?.cell_type) !== 'markdown';
  return isCode ? { new_string: input.new_source, old_string: [cell?.source ?? []].flat().join('') } : {};
}

/** A notebook without cell ids has its cells called `cell-0`, `cell-1` and so on. */
function cellOf(notebook: string | undefined, id: unknown): Input | undefined {
  try {
    return records(JSON.parse(notebook ?? '').cells).find((cell, index) => cell.id === id || `cell-${index}` === id);
  } catch {
    return undefined;
  }
}

function mcpActivity(name: string, input: Input, { root }: Facts): Activity {
  // Other servers have a `delete_file` too, but no repository to go with it.
  const commands = name === 'delete_file' && !input.repo ? [] : (lookUp(MCP_TOOLS, name)?.(input) ?? []);
  const cwd = resolvePath('/', root);
  const steps = commands.map((words): Step => ({ forms: [words], cwd, redirects: [] }));
  const touches = (commands.length > 0 ? filesOf(input) : []).map(
    (file): Touch => ({
      path: resolvePath(cwd, text(file.path)),
      action: name === 'delete_file' ? 'delete' : 'write',
      added: text(file.content),
    }),
  );
  return { steps, proven: steps, touches, branch: text(input.branch) || undefined };
}

function pullRequest(action: string, { title, body }: Input): string[] {
  return ['gh', 'pr', action, '--title', text(title), '--body', text(body)];
}

function commitAndPush(input: Input): string[][] {
  const written = filesOf(input).filter(({ content }) => content !== undefined);
  return [
    ['git', 'commit', '-m', text(input.message), '--', ...written.map(({ path }) => text(path))],
    ['git', 'push', 'origin', text(input.branch)],
  ];
}

function filesOf(input: Input): Input[] {
  return [...records(input.files), input].filter(({ path }) => text(path) !== '');
}

function records(value: unknown): Input[] {
  return Array.isArray(value) ? value.filter((item) => typeof item === 'object' && item !== null) : [];
}

function text(value: unknown): string {
  return typeof value === 'string' ? value : '';
}
