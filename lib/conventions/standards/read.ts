import { messageOf } from '../../rules/refusal.ts';
import type { Convention, Entry, TextFile } from '../model.ts';
import { byDepth, fileNameOf, folderOf, isAside } from '../paths.ts';
import type { Reader } from '../read/reader.ts';
import { cite } from '../sight.ts';
import { biome } from './biome.ts';
import { parseConfig } from './config.ts';
import { editorconfig } from './editorconfig.ts';
import { declareEslintrc, eslint } from './eslint.ts';
import { findPackageManagers } from './package-manager.ts';
import { declarePrettier, prettier } from './prettier.ts';
import { pyproject } from './pyproject.ts';
import { afresh, type Standard, type Tool } from './standard.ts';
import { tsconfig } from './tsconfig.ts';

const packageJson: Tool = {
  name: 'package.json',
  configFile: /^package\.json$/,
  once: true,
  declare: (config, beside) => [
    ...declareEslintrc(config, ['eslintConfig']),
    ...declarePrettier(config, ['prettier'], beside),
  ],
};

/** Where two disagree the later one holds, as a formatter's own config overrides .editorconfig. */
const TOOLS = [editorconfig, tsconfig, eslint, packageJson, pyproject, prettier, biome];

/** Stands for every tool. */
const ANY_TOOL = '';

/** Reads at most `allowance` config files, those nearest the root first. */
export async function readStandards(
  listing: Entry[],
  reader: Reader,
  allowance: number,
): Promise<{ standards: Standard[]; conventions: Convention[] }> {
  const floor = reader.left() - allowance;
  const listed = new Set(listing.map(({ path }) => path));
  const read = (path: string): TextFile | undefined =>
    listed.has(path) && reader.left() > floor ? reader.read(path) : undefined;
  const [files, declared, unknown]: [TextFile[], Standard[], Standard[]] = [[], [], []];

  for (const { path, tool } of configsIn(listing)) {
    const file = isAside(path) ? undefined : read(path);
    const standards =
      file &&
      (await declareIn(file, tool, read).catch(
        (error) => void reader.problems.push({ file: path, message: messageOf(error) }),
      ));
    if (file) files.push(file);
    if (standards) declared.push(...standards);
    // A config that was not read may allow anything in its folder.
    else if (!tool.once && folderOf(path))
      unknown.push({ ...afresh(), tool: ANY_TOOL, folder: folderOf(path), at: { file: path, line: 1 } });
  }
  const rank = ({ tool }: Standard): number => TOOLS.findIndex(({ name }) => name === tool);
  const managers = findPackageManagers(listing, files);
  return {
    standards: [...declared.sort((a, b) => rank(a) - rank(b)), ...unknown, ...managers.standards],
    conventions: managers.conventions,
  };
}

function configsIn(listing: Entry[]): { path: string; tool: Tool }[] {
  const configs = listing.flatMap(({ path }) => {
    const name = fileNameOf(path);
    const tool = TOOLS.find(({ configFile }) => configFile.test(name));
    return tool ? [{ path, tool }] : [];
  });
  const seen = new Set<Tool>();
  return configs
    .sort(byDepth)
    .filter(({ path, tool }) => !tool.once || (!isAside(path) && !seen.has(tool) && seen.add(tool)));
}

async function declareIn(
  file: TextFile,
  tool: Tool,
  read: (path: string) => TextFile | undefined,
): Promise<Standard[]> {
  const folder = folderOf(file.path);
  const declarations = tool.declare(await parseConfig(file), (name) => read(folder + name)?.text);
  return declarations.map(({ line, ...declaration }) => ({
    ...declaration,
    tool: tool.name,
    folder,
    at: cite(file, line),
  }));
}
