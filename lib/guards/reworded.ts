import { isDeepStrictEqual } from 'node:util';
import { compileGuards } from './compile.ts';
import type { Guard } from './released-schema.ts';

/** The stored guard of a rule that was reworded. One compiled from the old words follows, with its exceptions. */
export function followingGuard(stored: unknown, was: string, text: string): unknown {
  const { except: _, ...compiled } = JSON.parse(JSON.stringify(compileGuards(was)[0] ?? {}));
  const { except, ...written } = stored as Partial<Guard>;
  if (!isDeepStrictEqual(compiled, written)) return stored;
  const [followed] = compileGuards(text);
  const kept = followed?.kind === written.kind ? [except ?? []].flat() : [];
  return followed && kept.length > 0
    ? { ...followed, except: [...new Set([...(followed.except ?? []), ...kept])] }
    : followed;
}
