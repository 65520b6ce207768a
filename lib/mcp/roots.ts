// Some clients start their servers in a folder of their own, and name the project only when asked for their roots.
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import {
  CLIENT_CAPABILITIES_META_KEY,
  type ClientCapabilities,
  type InputRequiredResult,
  inputRequired,
  inputResponse,
  type McpServer,
  type ServerContext,
} from '@modelcontextprotocol/server';
import { launchDirOf } from '../hosts/claude-code/folders.ts';
import { realPath } from '../project/git.ts';
import { isInside } from '../project/root.ts';
import type { Client } from './client.ts';

const TIMEOUT_MS = 5_000;

type Handler<Input, Result> = (input: Input, request: ServerContext) => Promise<Result | InputRequiredResult>;

/** A handler that first moves `client` to the project. It asks at every request, since the roots may change. */
export function inProject<Input, Result>(
  { server }: McpServer,
  client: Client,
  handler: (input: Input) => Result | Promise<Result>,
): Handler<Input, Result> {
  return async (input, { mcpReq }) => {
    if (launchDirOf(client.env)) return handler(input);
    const envelope: Record<string, unknown> = mcpReq.envelope ?? {};
    const modern = envelope[CLIENT_CAPABILITIES_META_KEY] as ClientCapabilities | undefined;
    if (modern?.roots) {
      // In the newer protocol the question is our answer, and the client repeats its request with the roots.
      if (!mcpReq.inputResponses) return inputRequired({ inputRequests: { roots: inputRequired.listRoots() } });
      const response = inputResponse(mcpReq.inputResponses, 'roots');
      moveTo(response.kind === 'roots' ? response.roots : [], client);
    } else if (!modern && server.getClientCapabilities()?.roots) {
      const response = await server.listRoots(undefined, { timeout: TIMEOUT_MS }).catch(() => undefined);
      if (response) moveTo(response.roots, client);
    }
    return handler(input);
  };
}

function moveTo(roots: { uri: string }[], client: Client): void {
  const folders = roots.flatMap(({ uri }) => folderOf(uri) ?? []);
  const startedInside = folders.some((folder) => isInside(realPath(folder), realPath(client.startedIn)));
  const cwd = (startedInside ? undefined : folders[0]) ?? client.startedIn;
  if (cwd === client.cwd) return;
  client.cwd = cwd;
  client.onMove?.();
}

function folderOf(uri: string): string | undefined {
  try {
    const path = fileURLToPath(uri);
    return existsSync(`${path}/`) ? path : undefined;
  } catch {
    // The root is on another machine.
    return undefined;
  }
}
