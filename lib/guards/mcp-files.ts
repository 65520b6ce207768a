// The file tools of MCP servers, told by the verb in their name and by their arguments, whichever server has them.
import type { Call } from './call.ts';
import type { Touch } from './shell/files.ts';

type Input = Record<string, unknown>;

/** An argument that puts the file somewhere else than on this disk. */
const ELSEWHERE = /^(?:repo|owner|bucket|host|vault|pod|container|sandbox|project_?(?:id|ref)|is_?url)/i;

/** What the tool does to files, with the paths as it was given them. */
export function mcpTouches(call: Call): Touch[] {
  if (call.kind !== 'other' || !call.tool.startsWith('mcp__')) return [];
  const { tool, input } = call;
  if (Object.keys(input).some((key) => ELSEWHERE.test(key) && input[key])) return [];
  const name = tool.slice(tool.lastIndexOf('__') + 2).replace(/(?<=[a-z])(?=[A-Z])|-/g, '_');
  const says = (words: string): boolean => new RegExp(`(?:^|_)(?:${words})(?:_|$)`, 'i').test(name);
  if (argument(input, 'dryrun') === true) return [];

  const [source, target] = [
    text(input, 'source|sourcepath|oldpath'),
    text(input, 'destination|destinationpath|newpath'),
  ];
  if (source && target && says('files?') && says('move|rename|copy')) {
    const written: Touch = { path: target, action: 'write' };
    return says('copy') ? [written] : [{ path: source, action: 'delete' }, written];
  }

  // A relative `path` may be a page or a note, unless the tool or the argument says that it is a file of the project.
  const paths = [argument(input, 'paths?|filepaths?|targetfile')]
    .flat()
    .filter((path) => says('files?') || /^(?:\/|[a-z]:[\\/])/i.test(String(path)))
    .concat(argument(input, 'relativepath|pathinproject'))
    .filter((path): path is string => typeof path === 'string' && path !== '');
  const isFileTool = says('files?|text|content|block|lines?|symbol|regex|str|string');
  return isFileTool ? paths.flatMap((path) => changesOf(input, says).map((change) => ({ ...change, path }))) : [];
}

function changesOf(input: Input, says: (words: string) => boolean): Omit<Touch, 'path'>[] {
  const content = text(input, 'contents?|text|filetext');
  if (says('delete|remove')) return [{ action: says('lines?|symbol|text|content|block') ? 'patch' : 'delete' }];
  if (says('append') || input.mode === 'append') return [{ action: 'patch', added: content }];
  if (says('write|create') && says('files?')) return [{ action: 'write', added: content }];
  if (says('edit|replace|insert|patch|modify')) {
    const edits = Array.isArray(input.edits) ? input.edits.map(Object) : [input];
    return edits.map((edit) => {
      const removed = text(edit, 'old(?:text|string|str)|needle|search');
      const added = text(edit, 'new(?:text|string|str)|repl(?:ace|acement)?|body|contents?|text');
      // Without the old text, what the call keeps cannot be told from what it adds.
      const isKnown = says('insert') || (removed !== undefined && input.mode !== 'regex');
      return isKnown ? { action: 'patch', removed: removed ?? '', added } : { action: 'patch' };
    });
  }
  return says('read|view') || (says('get') && says('text|contents?')) ? [{ action: 'read' }] : [];
}

/** Servers spell a name `file_path` or `filePath`. */
function argument(input: Input, names: string): unknown {
  const wanted = new RegExp(`^(?:${names})$`, 'i');
  return Object.entries(input).find(([key]) => wanted.test(key.replaceAll('_', '')))?.[1];
}

function text(input: Input, names: string): string | undefined {
  const value = argument(input, names);
  return typeof value === 'string' ? value : undefined;
}
