// The one reader of globs. It is written out because a hook cannot afford to load picomatch, and because picomatch
// reads the folder names of web frameworks, `(auth)` and `[slug]`, as patterns.

/** An escape, stars, `[[...slug]]`, a class, the opening of a group, a range of numbers, or any one character. */
const TOKEN = /\\.|(?:\*\*\/)+|\*\*+|\[\[[^[\]/]+\]\]|\[[^[\]/]+\]|[?*+@!]?\(|\{\d{1,3}\.\.\d{1,3}\}|./gs;
const WILDCARDS: Record<string, string> = { '**/': '(?:.*/)?', '**': '.*', '*': '[^/]*', '?': '[^/]' };

/**
 * The source of a regular expression for a glob, without anchors. It reads `*`, `**`, `?`, `{a,b}`, `{1..3}`, `[a-z]`,
 * `[!a]`, `(a|b)` and extended groups such as `?(c|m)`. Wildcards match a leading dot, and what is unclosed is literal.
 */
export function globSource(glob: string): string {
  return sourceOf(glob.match(TOKEN) ?? []);
}

export function escapeRegex(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

function sourceOf(tokens: string[]): string {
  let source = '';
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at] ?? '';
    const group = groupAt(tokens, at);
    if (!group) {
      const isSegment = (tokens[at - 1] ?? '/').endsWith('/') && (tokens[at + 1] ?? '/') === '/';
      source += tokenSource(token, isSegment);
      continue;
    }
    const choices = `(?:${group.choices.map(sourceOf).join('|')})`;
    at = group.end;
    if (token === '!(') {
      const rest = sourceOf(tokens.slice(at + 1));
      // Writing the rest twice for each of many negations would double the source each time.
      const ending = tokens.includes('!(', at) ? '' : `${rest}(?:/|$)`;
      return `${source}(?!${choices}${ending})[^/]*${rest}`;
    }
    source += choices + quantifierOf(token, group.choices);
  }
  return source;
}

/** Choices that can match in several ways are not repeated, since trying every way could hang a hook. */
function quantifierOf(opening: string, choices: string[][]): string {
  const firsts = choices.map(([first]) => first?.toLowerCase());
  const isPlain = choices.flat().every((token) => /^[^*?{(]$/.test(token)) && new Set(firsts).size === firsts.length;
  const isOneClass = choices.flat().length === 1 && firsts[0]?.startsWith('[');
  if (/^[*+]/.test(opening) && (isPlain || isOneClass)) return opening.charAt(0);
  return /^[*?]/.test(opening) ? '?' : '';
}

/** The choices of the group that opens here. Plain brackets around one choice are part of a name. */
function groupAt(tokens: string[], start: number): { choices: string[][]; end: number } | undefined {
  const opening = tokens[start] ?? '';
  const isBrace = opening === '{';
  const opens = (token: string): boolean => (isBrace ? token === '{' : /^[^\\]?\($/.test(token));
  if (!opens(opening)) return undefined;
  const choices: string[][] = [[]];
  for (let end = start + 1, depth = 0; end < tokens.length; end++) {
    const token = tokens[end] ?? '';
    if (opens(token)) depth++;
    if (token === (isBrace ? '}' : ')') && depth-- === 0)
      return choices.length > 1 || opening.length > 1 ? { choices, end } : undefined;
    if (depth === 0 && token === (isBrace ? ',' : '|')) choices.push([]);
    else choices.at(-1)?.push(token);
  }
  return undefined;
}

function tokenSource(token: string, isSegment: boolean): string {
  if (token.length === 2 && token.startsWith('\\')) return escapeRegex(token.slice(1));
  if (token.length > 2 && token.startsWith('[')) return classSource(token, isSegment);
  if (token.length > 2 && token.startsWith('{')) return rangeSource(token);
  if (token === '*(' || token === '?(') return `${WILDCARDS[token.charAt(0)]}\\(`;
  return /^[*?]/.test(token) ? (WILDCARDS[token.slice(0, 3)] ?? '.*') : escapeRegex(token);
}

/** Brackets always match themselves, and nothing else where they can only be a route's parameter. */
function classSource(token: string, isSegment: boolean): string {
  const members = token.slice(1, -1);
  const isParameter = /^(?:\[|\.\.\.)/.test(members) || (isSegment && /^[a-z]{2}[\w-]*$/i.test(members));
  const hasBackwardRange = [...members.matchAll(/(.)-(.)/g)].some(([, from = '', to = '']) => from > to);
  if (isParameter || hasBackwardRange) return escapeRegex(token);
  return `(?:${escapeRegex(token)}|(?!/)[${members.replaceAll('\\', '\\\\').replace(/^[!^](?=.)/, '^')}])`;
}

function rangeSource(token: string): string {
  const [from = 0, to = 0] = token
    .slice(1, -1)
    .split('..')
    .map(Number)
    .sort((a, b) => a - b);
  return `(?:${Array.from({ length: to - from + 1 }, (_, step) => from + step).join('|')})`;
}
