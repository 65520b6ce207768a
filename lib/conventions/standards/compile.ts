import { globSource } from '../../language/glob.ts';
import { hashCitation } from '../line-hash.ts';
import type { Compiled } from './in-force.ts';
import type { Standard } from './standard.ts';

/** Plain JSON that a hook can use without a parser. It holds no text of any file. */
export function compileStandards(standards: Standard[]): Compiled[] {
  return standards.map(({ key, value, tool, folder, files, except = [], at }) => ({
    ...{ key, value, tool, folder },
    ...hashCitation(at),
    files: patternOf(files),
    except: patternOf(except),
  }));
}

/** A negated glob only puts files back, so leaving it out errs towards silence. */
function patternOf(globs: string[]): string {
  const usable = globs.map((glob) => glob.replace(/^\.\//, '')).filter((glob) => glob !== '' && !glob.startsWith('!'));
  return usable.map((glob) => `^${globSource(glob)}$`).join('|') || '(?!)';
}
