import { existsSync } from 'node:fs';
import { join, relative, resolve, sep } from 'node:path';
import { usesFact } from '../../guards/guard.ts';
import type { Guard } from '../../guards/schema.ts';
import type { Situation } from '../../guards/situation.ts';
import { readIfAllowed, rootFor } from '../../project/confined.ts';
import { branchAt, commonDirOf, findOuterCheckout, realPath } from '../../project/git.ts';
import { LIMITS } from '../../rules/limits.ts';
import type { Context } from '../../store/context.ts';
import { SKILL_CHARS } from '../turn.ts';

/** What the disk can tell these guards. Each fact is looked up only when a judge asks for it. */
export async function situationOf(context: Context, guards: Guard[]): Promise<Situation> {
  const { root, cwd, env, platform } = context;
  const git = guards.some(needsGit) ? (await import('./git-status.ts')).gitFacts(native) : {};
  return {
    ...git,
    root,
    // The host spells paths as the user reached them, which may be through a link.
    rootAlias: join(cwd, relative(realPath(cwd), root)),
    home: env.HOME ?? env.USERPROFILE,
    ignoreCase: platform !== 'linux',
    branch: (folder) => branchAt(native(folder)),
    isOtherProject: (folder) => ![undefined, repositoryAt(root)].includes(repositoryAt(native(folder))),
    exists: (path) => existsSync(native(path)),
    fileText: (path) => smallFileText(context, native(path)),
    skillText: (name) => skillOnDisk(name, context),
  };
}

function needsGit(guard: Guard): boolean {
  return guard.on.includes('commit') || usesFact(guard, 'changed', 'new');
}

/** Judges write `C:\x` as `/c/x`. */
function native(path: string): string {
  return sep === '\\' ? path.replace(/^\/([a-z])(?:\/|$)/, '$1:/') : path;
}

function repositoryAt(folder: string): string | undefined {
  const checkout = findOuterCheckout(folder);
  return checkout && commonDirOf(checkout);
}

export function smallFileText(context: Context, path: string): string | undefined {
  return readIfAllowed(path, { root: rootFor(context, resolve(path)), limit: LIMITS.guardedChars });
}

export function skillOnDisk(name: string, context: Context): string | undefined {
  const texts = context.host.skillFiles(name, context.root).map((file) => smallFileText(context, file));
  return texts.find(Boolean)?.slice(0, SKILL_CHARS);
}

/** A plugin's skill, or one built into the host, has no file that we know. Its text is in the transcript, where replay finds it too. */
export async function invokedSkills(
  context: Context,
  prompts: string[] | undefined,
  transcript?: string,
): Promise<Pick<Situation, 'skillText'>> {
  if (!transcript || !prompts?.some((prompt) => prompt.startsWith('/'))) return {};
  const transcripts = await context.host.transcripts();
  let skills: Map<string, string> | undefined;
  const inTranscript = (name: string): string | undefined => {
    skills ??= new Map(
      transcripts.latestSteps(transcript).flatMap((step) => (step.kind === 'skill' ? [[step.name, step.text]] : [])),
    );
    return skills.get(name)?.slice(0, SKILL_CHARS);
  };
  return { skillText: (name) => skillOnDisk(name, context) ?? inTranscript(name) };
}
