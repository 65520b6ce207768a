import { load } from 'js-yaml';
import { findNodeAtLocation, getNodeValue, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import { mask } from '../../language/mask.ts';
import { messageOf } from '../../rules/refusal.ts';
import type { TextFile } from '../model.ts';
import { fileNameOf } from '../paths.ts';
import { lineAt } from '../sight.ts';
import { parseSections } from './editorconfig.ts';
import { parseScript } from './script.ts';

export type KeyPath = (string | number)[];

export type Parsed = { data: unknown; lineOf: (path: KeyPath) => number };

export type Config = Parsed & { name: string; get: (path: KeyPath) => unknown };

/** Any config file as data, with the line of each key. Nothing in it is run. Throws if it cannot be parsed. */
export async function parseConfig(file: TextFile): Promise<Config> {
  const parsed = await parseByName(file);
  const get = (path: KeyPath): unknown => path.reduce((data: unknown, key) => Object(data)[key], parsed.data);
  return { ...parsed, name: fileNameOf(file.path), get };
}

/** Comments and trailing commas are allowed, as they are in tsconfig.json. */
export function parseJsonc(file: TextFile): Parsed {
  const errors: ParseError[] = [];
  const tree = parseTree(file.text, errors, { allowTrailingComma: true });
  const [error] = errors;
  if (error || !tree) {
    const cause = error ? `: ${printParseErrorCode(error.error)} on line ${lineAt(file, error.offset)}` : '';
    throw new Error(`is not valid JSON${cause}`);
  }
  return {
    data: getNodeValue(tree),
    lineOf: (path) => lineAt(file, findNodeAtLocation(tree, path)?.parent?.offset ?? 0),
  };
}

function parseByName(file: TextFile): Parsed | Promise<Parsed> {
  const { path, text } = file;
  if (path.endsWith('.editorconfig')) return parseSections(file);
  if (/\.([cm]?[jt]s|json5)$/.test(path)) return parseScript(file);
  if (path.endsWith('.toml')) return parseLines(file, 'TOML', parseToml);
  // `.prettierrc` and `.eslintrc` may be either.
  const isJson = /\.jsonc?$/.test(path) || (!/\.ya?ml$/.test(path) && /^\s*[{/]/.test(text));
  return isJson ? parseJsonc(file) : parseLines(file, 'YAML', load);
}

function parseLines(file: TextFile, format: string, parse: (text: string) => unknown): Parsed {
  try {
    return { data: parse(file.text), lineOf: (path) => findKey(file, path) };
  } catch (error) {
    throw new Error(`is not valid ${format}: ${messageOf(error).split('\n')[0]}`, { cause: error });
  }
}

/** These parsers keep no positions, so each key of the path is looked for after the one before it. */
function findKey(file: TextFile, path: KeyPath): number {
  const code = mask(file.text, 'yaml');
  let offset = 0;
  for (const [at, key] of path.entries()) {
    if (typeof key === 'number') continue;
    const follows = at === path.length - 1 ? String.raw`["']?[ \t]*[=:\]]` : String.raw`["']?[ \t]*[=:.\]]`;
    const pattern = new RegExp(String.raw`(?<![\w/-])${key.replace(/[^\w/@-]/g, '.')}${follows}`, 'g');
    pattern.lastIndex = offset;
    offset = pattern.exec(code)?.index ?? offset;
    const item = path[at + 1];
    if (typeof item === 'number') offset = itemOffset(code, offset, item);
  }
  return lineAt(file, offset);
}

/** Where the nth item of the YAML list that follows `offset` begins. */
function itemOffset(code: string, offset: number, index: number): number {
  const dashes = [...code.slice(offset).matchAll(/\n *- /g)];
  return offset + (dashes.filter(([dash]) => dash === dashes[0]?.[0])[index]?.index ?? 0);
}
