import type { HashedCitation } from '../line-hash.ts';
import { UNSET } from './standard.ts';

/** A standard as the store keeps it. `files` and `except` are regular expressions for paths below `folder`. */
export type Compiled = HashedCitation & {
  key: string;
  value: string;
  tool: string;
  folder: string;
  files: string;
  except: string;
};

/** The standards that hold for a path of the repository, by key. */
export function standardsInForce(standards: Compiled[], path: string): Map<string, Compiled> {
  let holding: Compiled[] = [];
  for (const standard of standards.filter((candidate) => reaches(candidate, path))) {
    if (standard.key === UNSET) holding = holding.filter(({ tool }) => standard.tool !== '' && tool !== standard.tool);
    else holding.push(standard);
  }
  const latest = new Map(holding.map((standard) => [standard.key, standard]));
  return new Map([...latest].filter(([, { value }]) => value !== UNSET));
}

function reaches({ folder, files, except }: Compiled, path: string): boolean {
  const below = path.slice(folder.length);
  return path.startsWith(folder) && new RegExp(files).test(below) && !new RegExp(except).test(below);
}
