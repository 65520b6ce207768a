import { accessSync, constants, statSync } from 'node:fs';
import { basename } from 'node:path';
import { findBlock, removeBlock, replaceBlock } from '../../formats/sync/block.ts';
import { fromBytes } from '../../formats/sync/bytes.ts';
import { type Entry, parseEntries, renderEntries } from '../../formats/sync/entries.ts';
import { frontmatterOf, SCOPED_PREFIX } from '../../formats/sync/targets.ts';
import { readBytes, writablePath } from '../../project/confined.ts';
import { LIMITS } from '../../rules/limits.ts';
import { Refusal } from '../../rules/refusal.ts';
import type { Destination } from './destinations.ts';

/** What one file holds now and what it should. A missing text is a missing file. */
export type Change = Destination & {
  before?: string;
  after?: string;
  /** Our entries in `after`. */
  entries: Entry[];
  added: string[];
  removed: string[];
  /** How many entries came from someone else's sync, and stay. */
  foreign: number;
};

export type Wanted = {
  /** `add` is false for a rule that may stay in the file but is not to be put there. */
  entries: (Entry & { add: boolean })[];
  isOurs: (key: string) => boolean;
  force?: boolean;
  remove?: boolean;
};

export function changeOf(destination: Destination, wanted: Wanted): Change {
  const { file, head } = destination;
  const before = readInstructions(destination);
  const block = findBlock(before ?? '', file);
  if (block?.edited && !wanted.force) {
    throw new Refusal(
      `${file}: the instincts block was edited by hand, so it was left as it is. ` +
        'Move your text outside the markers, then run "instincts sync --force".',
    );
  }
  const held = parseEntries(block?.content ?? '');
  const heldKeys = new Set(held.map(({ key }) => key));
  const entries = wanted.remove ? [] : wanted.entries.filter(({ add, key }) => add || heldKeys.has(key));
  const foreign = wanted.remove || wanted.force ? [] : held.filter(({ key }) => !wanted.isOurs(key));
  const all = [...entries, ...foreign];
  const keys = new Set(all.map(({ key }) => key));

  let after = before;
  // An emptied block stays, so that the file is still synced, and in the place the user gave it.
  if (block && (wanted.remove || (all.length === 0 && isScoped(file)))) after = withoutBlock(before ?? '', file);
  else if (block || all.length > 0) after = replaceBlock(before || frontmatterOf(head), renderEntries(all), file);
  return {
    ...destination,
    before,
    after,
    entries,
    added: all.filter(({ key }) => !heldKeys.has(key)).map(({ text }) => text),
    removed: held.filter(({ key }) => !keys.has(key)).map(({ text }) => text),
    foreign: foreign.length,
  };
}

/** Refuses as well a file that does not exist yet and may not be written. */
export function readInstructions({ file, root }: Destination): string | undefined {
  writablePath(file, root);
  const bytes = readBytes(file, { root, limit: LIMITS.instructionFileBytes });
  return bytes && fromBytes(bytes, file);
}

/** Replacing a file by renaming would succeed on one that its owner made read-only. */
export function checkWritable({ file, before }: Change): void {
  if (before === undefined) return;
  if ((statSync(file).mode & 0o222) === 0) throw new Refusal(`${file}: it is read-only.`);
  accessSync(file, constants.W_OK);
}

/** A file of our own naming goes with its block, unless the user has written in it. */
function withoutBlock(text: string, file: string): string | undefined {
  const rest = removeBlock(text, file);
  const isOurFile = basename(file).startsWith('instincts');
  return isOurFile && rest.replace(/^\uFEFF?---\r?\n.*?\n---/s, '').trim() === '' ? undefined : rest;
}

function isScoped(file: string): boolean {
  return basename(file).startsWith(SCOPED_PREFIX);
}
