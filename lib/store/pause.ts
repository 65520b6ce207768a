import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type InProject, scopeDir } from './context.ts';

export type Paused = 'project' | 'global' | undefined;

export function pausedIn(context: InProject): Paused {
  return (['global', 'project'] as const).find((scope) => existsSync(pauseFile(context, scope)));
}

export function pauseFile(context: InProject, scope: 'project' | 'global'): string {
  return join(scopeDir(context, scope), 'paused');
}
