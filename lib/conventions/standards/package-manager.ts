import { MANAGERS, managerKey, managersOf } from '../../language/package-managers.ts';
import { groupBy } from '../group.ts';
import type { Convention, Entry, Sighting, TextFile } from '../model.ts';
import { byDepth, fileNameOf, folderOf, isAside } from '../paths.ts';
import { withoutSyntax } from '../read/syntax.ts';
import { byMatch, byName, oncePerFile } from '../sight.ts';
import { TOPICS } from '../stacks/shared/topics.ts';
import { tally } from '../tally.ts';
import { type Standard, UNSET } from './standard.ts';

const [JAVASCRIPT, PYTHON] = [managersOf('JavaScript').join('|'), managersOf('Python').join('|')];
const FIELD = new RegExp(String.raw`"packageManager"\s*:\s*"(${JAVASCRIPT})@`);
const TABLE = new RegExp(String.raw`^\[tool\.(${PYTHON})[\].]`);
const IN_SCRIPT = new RegExp(`(?:: "|&& )(${JAVASCRIPT}) `);
const REQUIREMENTS = /(^|\/)requirements([\w.-]*|\/[\w.-]+)\.txt$/;

/** Lock files are known by name and never read. `manifests` are the package.json and pyproject.toml files that were. */
export function findPackageManagers(
  all: Entry[],
  manifests: TextFile[],
): { standards: Standard[]; conventions: Convention[] } {
  const sight = (name: string, pattern: RegExp): Sighting[] =>
    manifests
      .filter(({ path }) => fileNameOf(path) === name)
      .flatMap((file) => oncePerFile(byMatch(withoutSyntax(file), pattern, ([, manager]) => manager)));
  const chosen = sight('package.json', FIELD);
  const marked = byName(all.filter(({ path }) => managerOf(path)).sort(byDepth), managerOf);
  const declared = [...chosen, ...marked, ...sight('pyproject.toml', TABLE)];
  const hints = {
    JavaScript: sight('package.json', IN_SCRIPT),
    Python: byName(all, (path) => REQUIREMENTS.test(path) && 'pip + requirements.txt'),
  };

  const standards: Standard[] = [];
  const conventions = Object.entries(hints).flatMap(([ecosystem, hinted]) => {
    const own = declared.filter(({ value }) => MANAGERS[value]?.ecosystem === ecosystem);
    const byFolder = [...groupBy(own, ({ file }) => folderOf(file))].sort(([a], [b]) => a.length - b.length);
    standards.push(...byFolder.flatMap(([folder, seen]) => standardOf(ecosystem, folder, seen, chosen)));
    const [firm = [], weak = []] = [own, hinted].map((seen) => seen.filter(({ file }) => !isAside(file)));
    const seen = firm.length ? [...firm, ...weak.filter(({ value }) => value === firm[0]?.value)] : weak;
    const found = tally(
      TOPICS.packageManager,
      { id: ecosystem === 'Python' ? 'python' : 'typescript', name: ecosystem },
      seen,
    );
    return found.map(
      (convention): Convention => ({
        ...convention,
        source: 'config',
        declared: firm.length ? convention.evidence[0] : undefined,
      }),
    );
  });
  return { standards, conventions };
}

function managerOf(path: string): string | undefined {
  return BY_MARK.get(fileNameOf(path));
}

const BY_MARK = new Map(Object.entries(MANAGERS).flatMap(([name, { marks }]) => marks.map((mark) => [mark, name])));

/** Two lock files side by side declare nothing, unless package.json chooses between them. */
function standardOf(ecosystem: string, folder: string, seen: Sighting[], chosen: Sighting[]): Standard[] {
  const [first] = seen;
  if (!first) return [];
  const { value, ...at } = first;
  const isSettled = chosen.includes(first) || seen.every((other) => other.value === value);
  return [
    {
      key: managerKey(ecosystem),
      value: isSettled ? value : UNSET,
      tool: 'package manager',
      folder,
      files: ['**'],
      at,
    },
  ];
}
