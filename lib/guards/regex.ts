import { LIMITS } from '../rules/limits.ts';
import type { Situation } from './situation.ts';
import { withinTime } from './time-limit.ts';

const INLINE_FLAGS = /^\(\?([imsu]+)\)/;
/** JavaScript would read these as plain letters, and the guard would silently never match. */
const TEXT_ANCHORS: Record<string, string> = { '\\A': '(?<![^])', '\\z': '(?![^])', '\\Z': '(?![^])' };

/** A user's regex. It may open with flags such as `(?i)`, and have `\A` and `\Z`, as in Python. Throws if it is not valid. */
export function userRegex(source: string): RegExp {
  const flags = `gm${INLINE_FLAGS.exec(source)?.[1] ?? ''}${/\\[pPu]\{/.test(source) ? 'u' : ''}`;
  const body = source.replace(INLINE_FLAGS, '').replace(/\\./g, (escaped) => TEXT_ANCHORS[escaped] ?? escaped);
  return new RegExp(body, [...new Set(flags)].join(''));
}

/** The matches in each text, or nothing if the regex overruns its time. */
export function matchesOf(
  source: string,
  texts: string[],
  { giveUp }: Pick<Situation, 'giveUp'> = {},
): string[][] | undefined {
  const matches = withinTime(LIMITS.guardRegexMs, () =>
    texts.map((text) => [...(text.match(userRegex(source)) ?? [])]),
  );
  if (!matches) giveUp?.(`a regex took over ${LIMITS.guardRegexMs} ms`);
  return matches;
}

export { escapeRegex } from '../language/glob.ts';
