import type { Host } from '../../store/host.ts';
import { configDirOf, type Env } from './folders.ts';

/** Every hook loads this file, so whatever is large is imported only when it is asked for. */
export function claudeCode(env: Env): Host {
  const configDir = configDirOf(env);
  return {
    name: 'Claude Code',
    canAsk: true,
    // Past this the host replaces the text with a file path.
    contextChars: 10_000,
    configDir,
  };
}
