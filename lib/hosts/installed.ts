// Where the installed program lives, and how the host and the shell start it.

import { join } from 'node:path';
import { shellQuote } from '../rules/command-line.ts';
import { shellPath } from './claude-code/shell-env.ts';

export type HookCommand = { command: string; args?: string[] };

export function releasesDir(home: string): string {
  return join(home, 'app');
}

export function currentRelease(home: string): string {
  return join(releasesDir(home), 'current');
}

export function runnerPath(home: string): string {
  return join(home, 'bin', 'instincts');
}

export function hookCommand(home: string, script: string, platform = process.platform): HookCommand {
  const file = join(currentRelease(home), 'hooks', `${script}.cjs`);
  // On Windows the host's shell may be Git Bash or PowerShell, so there the hook is started without one.
  return platform === 'win32' ? { command: process.execPath, args: [file] } : { command: startLine(file) };
}

export function mcpCommand(home: string, platform = process.platform): Required<HookCommand> {
  if (platform === 'win32') return { command: process.execPath, args: [entryPoint(home), 'mcp'] };
  return { command: runnerPath(home), args: ['mcp'] };
}

/** The host erases keys that it does not know, so our entries are told by their command. */
export function isOurHook(hook: unknown): boolean {
  const { command, args } = (hook ?? {}) as Partial<HookCommand>;
  return /[\\/]app[\\/]current[\\/]hooks[\\/][a-z-]+\.cjs'?$/.test([command, args].flat().join(' ').trim());
}

/** The files in bin/, by name. */
export function runnerScripts(home: string, platform = process.platform): Record<string, string> {
  const bin = entryPoint(home);
  const shell = { instincts: `#!/bin/sh\n${startLine(bin)} "$@"\n` };
  return platform === 'win32' ? { ...shell, 'instincts.cmd': `@"${process.execPath}" "${bin}" %*\r\n` } : shell;
}

function entryPoint(home: string): string {
  return join(currentRelease(home), 'runner', 'run.mjs');
}

/**
 * Falls back on the PATH once a version manager has moved this Node. We use no network, and extra certificates
 * would double Node's start-up time.
 */
function startLine(file: string): string {
  const node = shellQuote(shellPath(process.execPath));
  return `unset NODE_EXTRA_CA_CERTS; n=${node}; [ -x "$n" ] || n=node; exec "$n" ${shellQuote(shellPath(file))}`;
}
