import { join } from 'node:path';
import type { Host } from './host.ts';
import type { Transcripts } from './transcripts.ts';

export type Env = Record<string, string | undefined>;

/** Where, when and for whom an action runs. */
export type Context = {
  /** The store. */
  home: string;
  host: Host;
  /** The environment that the door was started with. Nothing below a door reads the process's own. */
  env: Env;
  platform: NodeJS.Platform;
  /** Loaded up front for a command, which may read them while it holds the lock. An event loads them from `host`. */
  transcripts?: Transcripts;
  /** Called before hundreds of rules are read, so that a short-lived process can trade speed for memory. */
  onManyRules?: () => Promise<void>;
  /** The files of the notices that this answer will show. The door releases them once it has answered. */
  claimedNotices: Set<string>;
  configDir: string;
  cwd: string;
  /** The top of the working tree, or the project's folder outside git. */
  root: string;
  /** The project's name in the store. */
  slug: string;
  now: Date;
  /** Claude Code's session id, or `terminal`. */
  session: string;
  /** A hook acts on what the user typed, so it counts as the user. */
  actor: 'user' | 'agent';
};

export type InProject = Pick<Context, 'home' | 'slug'>;

/** Read from the environment, because loading `node:os` costs a hook time. */
export function userHome(env: Env): string {
  const home = process.platform === 'win32' ? env.USERPROFILE : env.HOME;
  if (!home) throw new Error('HOME is not set. Set it to your home folder.');
  return home;
}

/** The folder of the user's own rules for a scope. */
export function scopeDir({ home, slug }: InProject, scope: 'project' | 'global'): string {
  return scope === 'global' ? join(home, 'global') : join(home, 'projects', slug);
}

export function teamDir(root: string): string {
  return join(root, '.claude', 'instincts');
}

export function statePath(home: string, ...names: string[]): string {
  return join(home, 'state', ...names);
}

export function projectStatePath({ home, slug }: InProject, ...names: string[]): string {
  return statePath(home, 'projects', slug, ...names);
}

export function teamMemoryFiles(root: string): string[] {
  return [join(root, 'MEMORY.md'), join(root, '.claude', 'MEMORY.md')];
}
