import type { Problem } from '../rules/refusal.ts';
import { examine } from './examine.ts';
import { takeInventory } from './inventory.ts';
import { readManifests } from './manifests.ts';
import { type Convention, type Entry, SECTIONS } from './model.ts';
import { isHouseCode } from './paths.ts';
import { readProfile } from './read/profile.ts';
import { createReader } from './read/reader.ts';
import { drawSamples } from './sample.ts';
import { STACKS } from './stacks/index.ts';
import { topFolders } from './stacks/shared/layout.ts';
import { addDeclared } from './standards/conventions.ts';
import { readStandards } from './standards/read.ts';
import type { Standard } from './standards/standard.ts';
import { tally } from './tally.ts';

export type Survey = {
  /** The files that were opened, in order. */
  read: string[];
  stacks: string[];
  conventions: Convention[];
  standards: Standard[];
  problems: Problem[];
};

const DEFAULT_MAX_FILES = 50;
/** Config and manifests may take these shares of the reads. The rest is for code. */
const CONFIG_SHARE = 0.2;
const MANIFEST_SHARE = 0.15;

/** Finds the conventions of the repository at `root`, opening at most `maxFiles` files. */
export async function survey(root: string, listing: Entry[], maxFiles = DEFAULT_MAX_FILES): Promise<Survey> {
  // An empty file has no line to cite.
  const all = listing.filter(({ path, bytes }) => bytes > 0 && isHouseCode(path));
  const reader = createReader(root, maxFiles);
  const profile = readProfile(
    root,
    reader,
    STACKS.map(({ id }) => id),
  );
  const holdings = takeInventory(all, STACKS).filter(({ stack }) => profile.stacks?.has(stack.id) ?? true);
  const { standards, conventions: found } = await readStandards(all, reader, Math.ceil(maxFiles * CONFIG_SHARE));
  const manifests = readManifests(holdings, all, reader, Math.floor(maxFiles * MANIFEST_SHARE));

  for (const [at, { holding, sample }] of drawSamples(holdings, all, profile.folders, reader.left()).entries()) {
    const outline = { sources: holding.sources, tests: holding.tests, manifests: manifests[at] ?? [], all };
    found.push(...(await examine(holding.stack, outline, sample, reader)));
  }
  found.push(...tally(topFolders, { id: 'repository', name: 'repository' }, topFolders.inOutline(all)));

  const conventions = addDeclared(found, standards);
  conventions.sort((a, b) => SECTIONS.indexOf(a.section) - SECTIONS.indexOf(b.section));
  const stacks = holdings.map(({ stack }) => stack.id);
  return { read: reader.opened(), stacks, conventions, standards, problems: reader.problems };
}
