// Tries a guard on an example, in an empty repository.
import { type Call, pastCallsOf, shellCall, type ToolRole } from './call.ts';
import { TOOL_ROLES } from './facts/tool.ts';
import { findingsOn, findingsOnTurn } from './findings.ts';
import { usesFact } from './guard.ts';
import { itemOf } from './history/items.ts';
import { isWithin, resolvePath } from './paths.ts';
import type { Example, Guard } from './schema.ts';
import { parseShell } from './shell/steps.ts';
import type { SituationWithParser } from './situation.ts';

type Fields = Partial<
  Record<'command' | 'file' | 'text' | 'was' | 'read' | 'reply' | 'tool' | 'branch' | 'cwd', string>
> & {
  did?: string[];
  changed?: string[];
  files?: Record<string, string>;
};

const ROOT = '/example';
const HOME = '/home';
const CLASS_SAMPLES: Record<string, string> = {
  '<tests>': 'npm test',
  '<linter>': 'npm run lint',
  '<typecheck>': 'tsc --noEmit',
  '<formatter>': 'prettier --write .',
  '<build>': 'npm run build',
};
/** An example has no host to say what a tool is for, so its name has to show that. */
const ROLE_WORDS: Partial<Record<ToolRole, string>> = { subagent: 'agent|^task$', schedule: 'schedule|cron' };

/** Judges on a feature branch, unless the example names another. */
export function stopsExample(guard: Guard, example: Example): boolean {
  const fields = committing(guard, typeof example === 'string' ? fieldsOf(guard, example) : (example as Fields));
  const situation = situationOf(guard, fields);
  const call = callOf(fields);
  const findings = call ? findingsOn([{ guard }], call, situation) : [];
  if (guard.on.includes('finish') && (!call || guard.on.length === 1)) {
    // The example is then all that a turn did after editing code.
    const [edit, last] = [[writeCall('code')], call ? [call] : []].map(passed);
    const earlier = [edit, situation.earlier, last].flatMap((calls) => calls ?? []);
    findings.push(...findingsOnTurn([{ guard }], { since: '', reply: fields.reply }, { ...situation, earlier }));
  }
  return findings.some(({ outcome }) => outcome === 'broken');
}

/** Text alone is a command, unless it plainly is the reply, message, branch, tool or file that the guard is about. */
function fieldsOf(guard: Guard, text: string): Fields {
  const [first] = guard.on;
  const isWord = /^\S+$/.test(text);
  if (/\b(?:git|gh|glab) [a-z-]+ ?/.test(text) && guard.on.some((moment) => moment !== 'finish'))
    return { command: text };
  if (guard.on.includes('finish') && usesFact(guard, 'message')) return { reply: text };
  const word = `'${text.replaceAll("'", `'\\''`)}'`;
  if (first === 'commit' && usesFact(guard, 'message')) return { command: `git commit -m ${word}` };
  if (first === 'pr' && usesFact(guard, 'message')) return { command: `gh pr create --title ${word} --body ${word}` };
  if (!isWord) return { command: text };
  if (first === 'branch') return { command: `git switch -c ${word}` };
  if (first === 'tool') return { tool: text };
  if (first === 'read') return { read: text };
  if (first === 'delete') return { command: `rm ${word}` };
  return first === 'edit' || first === 'create' || (first === 'commit' && usesFact(guard, 'path'))
    ? { file: text }
    : { command: text };
}

/** To a guard about commits alone, a file is an example of what is committed. */
function committing({ on }: Guard, fields: Fields): Fields {
  const { file, text = '', ...rest } = fields;
  if (file === undefined || on.join() !== 'commit') return fields;
  return {
    ...rest,
    command: 'git commit',
    changed: [...(rest.changed ?? []), file],
    files: { ...rest.files, [file]: text },
  };
}

function callOf(fields: Fields): Call | undefined {
  const {
    tool,
    command,
    file,
    text,
    read,
    cwd: _cwd,
    branch: _branch,
    did: _did,
    changed: _changed,
    files: _files,
    ...rest
  } = fields;
  const cwd = pathOf(fields.cwd ?? '.');
  const named = (call: Call): Call => ({ ...call, tool: tool ?? call.tool });
  if (command !== undefined && !tool?.startsWith('mcp__')) return named(shellCall(command, cwd));
  if (file !== undefined) return named(writeCall(file, text));
  if (read !== undefined) return named({ kind: 'read', tool: 'read', path: pathOf(read), cwd });
  if (tool === undefined) return undefined;
  const { input, ...inline } = rest as Record<string, unknown>;
  const given = typeof input === 'object' ? input : input === undefined ? {} : { input };
  return toolCall(tool, { ...inline, ...given, ...(fields.branch && { branch: fields.branch }) });
}

function toolCall(tool: string, input: Record<string, unknown> = {}): Call & { kind: 'other' } {
  const hasRole = (role: ToolRole): boolean => new RegExp(ROLE_WORDS[role] ?? role, 'i').test(tool);
  return {
    kind: 'other',
    tool,
    input,
    cwd: ROOT,
    role: tool.startsWith('mcp__') ? undefined : TOOL_ROLES.find(hasRole),
  };
}

function situationOf(guard: Guard, { branch, file, was, files, did = [], changed = [] }: Fields): SituationWithParser {
  const given = { ...files, ...(file !== undefined && was !== undefined && { [file]: was }) };
  const texts = new Map(Object.entries(given).map(([name, text]) => [pathOf(name), text]));
  const staged = changed.map(pathOf);
  // A guard about paths alone is taken to be about files that are there, unless it is about new ones.
  const isAboutNew = guard.on.includes('create') || JSON.stringify(guard.forbid ?? []).includes('"new":true');
  const allExist =
    !isAboutNew && usesFact(guard, 'path', 'new') && !usesFact(guard, 'added', 'removed', 'file', 'code', 'exists');
  return {
    root: ROOT,
    home: HOME,
    parseShell,
    branch: () => branch ?? 'example-branch',
    exists: (path) => allExist || [...texts.keys()].some((known) => isWithin(path, known)),
    fileText: (path) => texts.get(path),
    changes: () => ({ staged, modified: [], untracked: [] }),
    branchFiles: () => staged,
    gitTexts: (_folder, paths, from) => paths.map((path) => (from === 'index' ? texts.get(path) : was)),
    earlier: passed([...changed.map((name) => writeCall(name)), ...did.map(stepCall)]),
  };
}

function stepCall(item: string): Call {
  const { kind, name } = itemOf(item);
  if (kind === 'command') return shellCall(CLASS_SAMPLES[item] ?? item, ROOT);
  if (kind === 'read') return { kind, tool: kind, path: pathOf(name), cwd: ROOT };
  return kind === 'tool' ? toolCall(name) : { ...toolCall(kind), name };
}

function passed(calls: Call[]): NonNullable<SituationWithParser['earlier']> {
  return calls.flatMap((call) => pastCallsOf(call, { ok: true }));
}

function writeCall(file: string, added = ''): Call {
  return { kind: 'edit', tool: 'write', cwd: ROOT, edits: [{ action: 'write', path: pathOf(file), added }] };
}

function pathOf(file: string): string {
  return resolvePath(ROOT, file.replace(/^~/, HOME));
}
