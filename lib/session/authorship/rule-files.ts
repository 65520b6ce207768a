// The files that people write rules in, and what was last seen in them.
import { join } from 'node:path';
import { hash } from '../../rules/hash.ts';
import { type Context, projectStatePath, scopeDir, teamDir, teamMemoryFiles } from '../../store/context.ts';
import { listNamesIfReadable, signatureOf } from '../../store/files.ts';
import { personalFile } from '../../store/personal.ts';

/** The last snapshot of a working tree's rule files. */
export type Snapshot = {
  at: number;
  /** By file, its signature. */
  files: Record<string, string>;
  /** The rules in force, by the hash of their text and of their wording, with the time at which each was first seen. */
  since: Record<string, number>;
};

/** A finished call that may have written files. `began` is known if the host timed it. */
export type WritingCall = { command?: string; paths: string[]; began?: number };

/** Another session's hook took a snapshot while this call ran. */
export function isOvertaken(last: { at: number } | undefined, { began = Infinity }: WritingCall): boolean {
  return last !== undefined && last.at > began;
}

/** The store has too many rule files to look at around every call. */
export function namesStore({ home }: Context, { command = '', paths }: WritingCall): boolean {
  return [command, ...paths].some(
    (text) => text.includes(home) || /INSTINCTS_HOME|instincts[\\/](?:global|projects|state)\b/.test(text),
  );
}

export function snapshotFile(context: Context): string {
  return projectStatePath(context, `rule-files-${hash(context.root)}.json`);
}

export function signaturesOf(context: Context): Snapshot['files'] {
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
