// Looks at the files that people write rules in, around each call, to tell the agent's lines from theirs.
import { join } from 'node:path';
import type { Payload } from '../../hosts/claude-code/payload.ts';
import type { Reply } from '../../hosts/claude-code/reply.ts';
import { hash } from '../../rules/hash.ts';
import { type Context, projectStatePath, scopeDir, teamDir, teamMemoryFiles } from '../../store/context.ts';
import { listNamesIfReadable, readOwn, signatureOf } from '../../store/files.ts';
import { personalFile } from '../../store/personal.ts';
import type { SessionContext } from '../views/views.ts';

/** The last look at a working tree's rule files. */
export type Look = {
  at: number;
  /** By file, its signature. */
  files: Record<string, string>;
  /** The rules in force, by the hash of their text and of their wording, with the time at which each was first seen. */
  since: Record<string, number>;
};

/** A finished call that may have written files. `began` is known if the host timed it. */
export type WritingCall = { command?: string; path?: string; began?: number };

const WRITING_TOOLS = /^(?:Bash|PowerShell|Monitor|Write|Edit|MultiEdit)$|^mcp__.*(?:write|edit|create|move|patch)/;

/** Before the agent acts: whatever has changed since the last look is someone else's. */
export async function noteRuleFiles(context: SessionContext): Promise<void> {
  if (context.head.paused) return;
  const files = signaturesOf(context);
  const last = readOwn<Look>(lookFile(context));
  if (differs(files, last)) (await import('./look.ts')).recordLook(context, files, last);
}

/** Before a call. One that would change the user's own rule files needs their yes. */
export async function beforeWriting(payload: Payload, context: SessionContext): Promise<Reply | undefined> {
  if (context.head.paused || !mayWrite(payload)) return undefined;
  await noteRuleFiles(context);
  if (!namesStore(context, callOf(payload, context))) return undefined;
  return (await import('./store-writes.ts')).askBeforeChangingStore(payload, context);
}

/** After a call: a rule that appeared while it ran waits for the user. */
export async function noteAgentWrites(payload: Payload, context: SessionContext): Promise<void> {
  if (context.head.paused || !mayWrite(payload)) return;
  const call = callOf(payload, context);
  const files = signaturesOf(context);
  const last = readOwn<Look>(lookFile(context));
  if (differs(files, last) || isOvertaken(last, call) || namesStore(context, call)) {
    (await import('./authorship.ts')).holdAgentWrites(context, call, files, last);
  }
}

function callOf({ tool_input: input, duration_ms: duration }: Payload, { now }: Context): WritingCall {
  const [command, path] = [input.command, input.file_path ?? input.path].map((value) =>
    typeof value === 'string' ? value : undefined,
  );
  return { command, path, began: typeof duration === 'number' ? now.getTime() - duration : undefined };
}

/** Another session's hook has looked while this call ran. */
export function isOvertaken(last: Look | undefined, { began = Infinity }: WritingCall): boolean {
  return last !== undefined && last.at > began;
}

function mayWrite({ tool_name: tool = '' }: Payload): boolean {
  return WRITING_TOOLS.test(tool);
}

/** The store has too many rule files to look at around every call. */
export function namesStore({ home }: Context, { command = '', path = '' }: WritingCall): boolean {
  return [command, path].some(
    (text) => text.includes(home) || /INSTINCTS_HOME|instincts[\\/](?:global|projects|state)\b/.test(text),
  );
}

export function lookFile(context: Context): string {
  return projectStatePath(context, `rule-files-${hash(context.root)}.json`);
}

export function signaturesOf(context: Context): Look['files'] {
  const team = teamDir(context.root);
  const files = [
    ...teamMemoryFiles(context.root),
    ...(team === context.home ? [] : listNamesIfReadable(team).map((name) => join(team, name))),
    ...(['project', 'global'] as const).flatMap((scope) => {
      const folder = scopeDir(context, scope);
      // A `confirm` or `guard` changes which rules the other files hold.
      return [join(folder, 'MEMORY.md'), personalFile(folder)];
    }),
  ];
  return Object.fromEntries(files.map((file) => [file, signatureOf(file)]).filter(([, signature]) => signature));
}

function differs(files: Look['files'], last: Look | undefined): boolean {
  return JSON.stringify(files) !== JSON.stringify(last?.files ?? {});
}
