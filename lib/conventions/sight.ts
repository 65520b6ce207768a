import type { Node } from 'web-tree-sitter';
import { clip, oneLine } from '../rules/body.ts';
import type { Citation, Entry, Sighting, SourceFile, TextFile } from './model.ts';

/** For each value, the pattern that shows it. */
export type Cues = Record<string, RegExp>;

/** The value that something shows, or nothing if it is no case of the convention. */
type Verdict = string | undefined | false | { value: string; about: string };

const QUOTE_CHARS = 120;
const lineStarts = new WeakMap<TextFile, number[]>();

/** Where the cues occur in a file's code, outside comments and strings. */
export function byCues(file: SourceFile, cues: Cues): Sighting[] {
  return Object.entries(cues).flatMap(([value, cue]) => byMatch(file, cue, () => value));
}

/** The first place in the file for each value, where it is the file that makes the choice. */
export function oncePerFile(sightings: Sighting[]): Sighting[] {
  const seen = new Set<string>();
  return sightings.filter(({ value }) => !seen.has(value) && seen.add(value));
}

/** The cues of one group are rivals. Groups can live side by side, so none is a counter-example to another. */
export function byGroupedCues(file: SourceFile, groups: Record<string, Cues>): Sighting[] {
  return Object.entries(groups).flatMap(([about, cues]) => byCues(file, cues).map((seen) => ({ ...seen, about })));
}

/** `judge` also gets the matched stretch as it was written, with its strings. */
export function byMatch(
  file: SourceFile,
  pattern: RegExp,
  judge: (match: RegExpExecArray, written: string) => Verdict,
): Sighting[] {
  return [...file.code.matchAll(new RegExp(pattern, `${pattern.flags}gm`))].flatMap((match) => {
    const verdict = judge(match, file.text.slice(match.index, match.index + match[0].length));
    return sightAt(file, match.index + match[0].length - match[0].trimStart().length, verdict);
  });
}

/** A declaration is cited at its name, below any attributes or decorators. */
export function byNode(file: SourceFile, nodes: Node[], judge: (node: Node) => Verdict): Sighting[] {
  return nodes.flatMap((node) => sightAt(file, (node.childForFieldName('name') ?? node).startIndex, judge(node)));
}

/** A name is cited as the file's first line. */
export function byName(files: Entry[], judge: (path: string) => Verdict): Sighting[] {
  return files.flatMap(({ path }) => withVerdict(() => ({ file: path, line: 1 }), judge(path)));
}

export function sightAt(file: TextFile, offset: number, verdict: Verdict): Sighting[] {
  return withVerdict(() => cite(file, lineAt(file, offset)), verdict);
}

export function cite(file: TextFile, line: number): Required<Citation> {
  const starts = startsOf(file);
  const start = starts[line - 1] ?? file.text.length;
  const text = file.text.slice(start, Math.min(starts[line] ?? file.text.length, start + 4 * QUOTE_CHARS));
  return { file: file.path, line, quote: clip(oneLine(text), QUOTE_CHARS) };
}

export function lineAt(file: TextFile, offset: number): number {
  const starts = startsOf(file);
  let [low, high] = [0, starts.length];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if ((starts[middle] ?? 0) <= offset) low = middle;
    else high = middle;
  }
  return low + 1;
}

/** The first value whose cue the text shows. */
export function classify(text: string, cues: Cues): string | undefined {
  return Object.keys(cues).find((value) => cues[value]?.test(text));
}

export const fieldText = (node: Node, field: string): string => node.childForFieldName(field)?.text ?? '';

export const childrenOf = (node: Node | null | undefined, type: string): Node[] =>
  node?.namedChildren.filter((child) => child.type === type) ?? [];

/** A node's text without its comments and strings. */
export const codeIn = (file: SourceFile, node: Node): string => file.code.slice(node.startIndex, node.endIndex);

function withVerdict(place: () => Citation, verdict: Verdict): Sighting[] {
  if (!verdict) return [];
  return [{ ...place(), ...(typeof verdict === 'string' ? { value: verdict } : verdict) }];
}

function startsOf(file: TextFile): number[] {
  const starts = lineStarts.get(file) ?? [0, ...[...file.text.matchAll(/\n/g)].map(({ index }) => index + 1)];
  lineStarts.set(file, starts);
  return starts;
}
