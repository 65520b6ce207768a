import { hash } from '../rules/hash.ts';
import { LIMITS } from '../rules/limits.ts';
import type { Sample } from './examine.ts';
import { groupBy, interleave, rankBy } from './group.ts';
import type { Holding } from './inventory.ts';
import type { Entry } from './model.ts';
import { compareText, enclosing, folderOf } from './paths.ts';

const TESTS_BUDGET = 5;
const PACKAGE_FILE = /(^|\/)(package\.json|project\.json|pyproject\.toml|setup\.py|go\.mod|[^/]+\.(csproj|sqlproj))$/;
/** A smaller file is mostly a re-export or an empty class. */
const TELLING_BYTES = 300;

type Share = { budget: number; files: number };

/** Spends `reads` over the holdings, beginning in the `preferred` folders. The same listing gives the same samples. */
export function drawSamples(
  holdings: Holding[],
  all: Entry[],
  preferred: string[],
  reads: number,
): { holding: Holding; sample: Sample }[] {
  const [packages, first] = [packageFolders(all), new Set(preferred)];
  const shares = shareOut(holdings, reads);
  const draw = (files: Entry[], kinds: RegExp[], count = 0): string[] =>
    readingOrder(files, kinds, packages, first)
      .slice(0, count)
      .map(({ path }) => path);
  return holdings.map((holding, at) => ({
    holding,
    sample: {
      sources: draw(holding.sources, holding.stack.kinds, shares[2 * at]),
      tests: draw(holding.tests, [], shares[2 * at + 1]),
    },
  }));
}

/**
 * How many source files, then how many tests, each stack may read. Each starts from its own budget, scaled down if they do not
 * all fit; what is left over goes to those with the most files.
 */
function shareOut(holdings: Holding[], reads: number): number[] {
  const tested = holdings.filter(({ tests }) => tests.length > 0).length;
  const shares = holdings.flatMap(({ stack, sources, tests }) => [
    { budget: stack.budget, files: sources.length },
    { budget: Math.max(2, TESTS_BUDGET / tested), files: tests.length },
  ]);
  const given = shares.map(() => 0);
  const deal = (weigh: (share: Share) => number, cap: (share: Share) => number): void => {
    for (let left = reads - given.reduce((sum, count) => sum + count, 0); left > 0; left--) {
      const claims = shares.map((share, at) =>
        (given[at] ?? 0) < cap(share) ? weigh(share) / ((given[at] ?? 0) + 0.5) : 0,
      );
      const winner = claims.indexOf(Math.max(...claims));
      if (!claims[winner]) return;
      given[winner] = (given[winner] ?? 0) + 1;
    }
  };
  // A few stray files of a language get a few reads, not its whole budget.
  const worth = ({ budget, files }: Share): number => Math.min(budget, files, 2 * Math.sqrt(files));
  deal(worth, worth);
  deal(
    ({ files }) => Math.sqrt(files),
    ({ files }) => files,
  );
  return given;
}

export function packageFolders(all: Entry[]): Set<string> {
  return new Set(all.filter(({ path }) => PACKAGE_FILE.test(path)).map(({ path }) => folderOf(path)));
}

/**
 * The order in which to read files: every kind in turn, and within a kind every package and folder in turn. A hash of
 * the path breaks ties, so that a new file moves few others.
 */
function readingOrder(files: Entry[], kinds: RegExp[], packages: Set<string>, preferred: Set<string>): Entry[] {
  const shuffled = files
    .filter(({ bytes }) => bytes <= LIMITS.sourceFileBytes)
    .map((file) => ({ file, lot: hash(file.path) }))
    .sort((a, b) => compareText(a.lot, b.lot))
    .map(({ file }) => file);
  const tierOf = ({ path, bytes }: Entry): number =>
    (enclosing(path, preferred) === undefined ? 2 : 0) + (bytes < TELLING_BYTES ? 1 : 0);
  const tiers = groupBy(shuffled, (file) => String(tierOf(file)));
  return [...tiers.keys()].sort().flatMap((tier) => {
    const byKind = groupBy(tiers.get(tier) ?? [], ({ path }) => String(kinds.findIndex((kind) => kind.test(path))));
    const inOrder = [...kinds.keys(), -1].map((kind) => byKind.get(String(kind)) ?? []);
    return blend(inOrder.map((kind) => spread(kind, packages)));
  });
}

function spread(files: Entry[], packages: Set<string>): Entry[] {
  const byPackage = rankBy(files, ({ path }) => enclosing(path, packages) ?? '');
  return blend(
    byPackage.map(([, members]) => interleave(rankBy(members, ({ path }) => folderOf(path)).map(([, list]) => list))),
  );
}

/** One of each list first. After that a list four times as long gets twice the turns. */
function blend(lists: Entry[][]): Entry[] {
  return lists
    .flatMap((list) => list.map((file, turn) => ({ file, due: turn / Math.sqrt(list.length) })))
    .sort((a, b) => a.due - b.due)
    .map(({ file }) => file);
}
