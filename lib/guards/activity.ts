import type { Call, FileEdit, PastCall } from './call.ts';
import { mcpTouches } from './mcp-files.ts';
import { resolvePath } from './paths.ts';
import { type Touch, touchesOf } from './shell/files.ts';
import { lookUp } from './shell/options.ts';
import type { Script, Start, Step } from './shell/step.ts';
import type { Situation, SituationWithParser } from './situation.ts';

/** What a call would do, whichever tool it uses. `branch` is set when the call names the branch that it commits to. */
export type Activity = Script & { touches: Touch[]; branch?: string };

type Input = Record<string, unknown>;

/** GitHub's MCP tools, as the commands they stand for. A denied agent reaches for these next. */
const GITHUB_TOOLS: Record<string, (input: Input) => string[][]> = {
  create_pull_request: (input) => [pullRequest('create', input)],
  update_pull_request: (input) => [pullRequest('edit', input)],
  merge_pull_request: (input) => [pullRequest('merge', { title: input.commit_title, body: input.commit_message })],
  create_branch: (input) => [['git', 'branch', text(input.branch)]],
  push_files: commitAndPush,
  create_or_update_file: commitAndPush,
  delete_file: commitAndPush,
};

export function activityOf(call: Call, situation: SituationWithParser): Activity {
  switch (call.kind) {
    case 'shell':
      return shellActivity(call, situation);
    case 'read':
      return fileActivity([{ path: resolvePath(call.cwd, call.path), action: 'read' }]);
    case 'edit':
      return fileActivity(call.edits.map((edit) => touchOf(edit, resolvePath(call.cwd, edit.path), situation)));
    case 'other': {
      const touches = mcpTouches(call);
      if (touches.length > 0 || !call.tool.startsWith('mcp__'))
        return fileActivity(touches.map((touch) => ({ ...touch, path: resolvePath(situation.root, touch.path) })));
      return githubActivity(call.tool.slice(call.tool.lastIndexOf('__') + 2), call.input, situation);
    }
  }
}

/** The same for a finished call, of which no file contents are kept. */
export function pastActivityOf(
  { tool, action, command = '', path, cwd }: PastCall,
  situation: SituationWithParser,
): Activity {
  if (action === 'run') return shellActivity({ command, cwd }, situation);
  if (action && path) return fileActivity([{ path: resolvePath(cwd, path), action, added: '' }]);
  return activityOf({ kind: 'other', tool, cwd, input: {} }, situation);
}

function shellActivity(
  { command, cwd, dialect }: Start & { command: string },
  { root, home, parseShell }: SituationWithParser,
): Activity {
  const script = parseShell(command, { cwd, root, home, dialect });
  return { ...script, touches: script.steps.flatMap(touchesOf) };
}

function fileActivity(touches: Touch[]): Activity {
  return { steps: [], proven: [], touches };
}

function touchOf(edit: FileEdit, path: string, situation: Situation): Touch {
  if (edit.action !== 'cell') return { ...edit, path };
  const cell = edit.id === undefined ? undefined : cellOf(situation.fileText?.(path), edit.id);
  const isCode = edit.added !== undefined && (edit.type ?? cell?.cell_type) !== 'markdown';
  const [added, removed] = isCode ? [edit.added, [cell?.source ?? []].flat().join('')] : ['', ''];
  return { path, action: 'patch', added, removed };
}

/** A notebook without cell ids has its cells called `cell-0`, `cell-1` and so on. */
function cellOf(notebook: string | undefined, id: unknown): Input | undefined {
  try {
    return records(JSON.parse(notebook ?? '').cells).find((cell, index) => cell.id === id || `cell-${index}` === id);
  } catch {
    return undefined;
  }
}

function githubActivity(name: string, input: Input, { root }: Situation): Activity {
  // Other servers have a `delete_file` too, but no repository to go with it.
  const commands = name === 'delete_file' && !input.repo ? [] : (lookUp(GITHUB_TOOLS, name)?.(input) ?? []);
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
