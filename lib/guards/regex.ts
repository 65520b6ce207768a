import { LIMITS } from '../rules/limits.ts';
import type { Situation } from './situation.ts';
import { withinTime } from './time-limit.ts';

const IGNORE_CASE = '(?i)';

/** A user's regex. A leading `(?i)` ignores letter case, as it does in Python. Throws if it is not valid. */
export function userRegex(source: string): RegExp {
  return source.startsWith(IGNORE_CASE)
    ? new RegExp(source.slice(IGNORE_CASE.length), 'gim')
    : new RegExp(source, 'gm');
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
