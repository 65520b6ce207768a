import { join } from 'node:path';
import { Refusal } from '../rules/refusal.ts';
import { readOwn, writeAtomic } from './files.ts';

/** Raise it only with a migration, and a sample store of the old version in test/fixtures/stores. */
export const FORMAT_VERSION = 1;

/** Refuses a store that a newer release wrote, since we might damage it. */
export function checkFormat(home: string): void {
  const version = readOwn<{ version?: number }>(formatFile(home))?.version ?? FORMAT_VERSION;
  if (version <= FORMAT_VERSION) return;
  throw new Refusal(
    `${formatFile(home)}: a newer version of Instincts wrote this store (format ${version}; this one reads ` +
      `${FORMAT_VERSION}). Nothing was changed. Upgrade Instincts.`,
  );
}

export function stampFormat(home: string): void {
  if (!readOwn(formatFile(home))) writeAtomic(formatFile(home), `${JSON.stringify({ version: FORMAT_VERSION })}\n`);
}

function formatFile(home: string): string {
  return join(home, 'format.json');
}
