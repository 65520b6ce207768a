import { statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Context } from '../commands/context.ts';
import { type Env, userHome } from '../commands/context.ts';
import { contextOf } from '../hosts/context.ts';
import { Refusal } from '../rules/refusal.ts';

/** How the client started us. `cwd` follows the client's roots, and `onMove` is called when it has changed. */
export type Client = { env: Env; startedIn: string; cwd: string; onMove?: () => void };

/** Worked out for each call, since the server outlives days and sessions. Whoever calls a tool is an agent. */
export function contextFor(client: Client, projectPath = '.'): Context {
  const folder = pathFor(client, projectPath);
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    throw new Refusal(`project_path is ${folder}, which is not a folder.`);
  }
  return { ...contextOf(client.env, folder), actor: 'agent' };
}

/** No shell stands between the client and us to expand `~`. */
export function pathFor({ env, cwd }: Client, path: string): string {
  return /^~(?:$|[\\/])/.test(path) ? join(userHome(env), path.slice(1)) : resolve(cwd, path);
}
