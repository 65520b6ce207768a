import { hash } from '../../rules/hash.ts';
import { Refusal } from '../../rules/refusal.ts';

const END = '<!-- instincts:end -->';
const MARKER = /^[\uFEFF \t]*(<!--[ \t]*instincts:(begin|end)\b[^>]*>)/;
const CHECKSUM = /\bsum=([0-9a-f]{8})\b/;
const FENCE = /^[\uFEFF \t]*(`{3,}(?=[^`]*$)|~{3,})/;

/** Our part of a file that belongs to someone else. */
export type Block = {
  /** Offsets of the begin marker's first character, and of the character after the end marker. */
  start: number;
  end: number;
  /** The lines between the markers, joined with LF. */
  content: string;
  /** The content is not what we wrote. What a formatter does to it does not count. */
  edited: boolean;
};

type Marker = { kind: string; text: string; start: number; line: number };

/** The block, if there is one. Refuses markers that do not form one pair. `file` is for that message. */
export function findBlock(text: string, file: string): Block | undefined {
  const markers = markersOf(text);
  const fault = faultOf(markers);
  if (fault) throw new Refusal(`${file}: ${fault}. Leave one begin marker and one end marker, or remove them all.`);
  const [begin, end] = markers;
  if (!begin || !end) return undefined;
  const content = text
    .slice(begin.start + begin.text.length, end.start)
    .replace(/\r\n?/g, '\n')
    .trim();
  // An empty pair is how a user chooses where the block goes.
  const edited = content !== '' && CHECKSUM.exec(begin.text)?.[1] !== checksumOf(content);
  return { start: begin.start, end: end.start + end.text.length, content, edited };
}

/**
 * Puts `content` in the block, which is added at the end if there is none. Every other character is kept.
 * A hand edit is overwritten: ask `findBlock` first.
 */
export function replaceBlock(text: string, content: string, file: string): string {
  const block = findBlock(text, file);
  const lines = content
    .trim()
    .split(/\r\n?|\n/)
    .map(defuse);
  const safe = lines.join('\n');
  if (block && !block.edited && unformatted(block.content) === unformatted(safe)) return text;

  const eol = eolOf(text);
  const begin = `<!-- instincts:begin sum=${checksumOf(safe)} (generated: write your own text outside this block) -->`;
  const written = [begin, ...(safe ? ['', ...lines, ''] : []), END].join(eol);
  if (block) return text.slice(0, block.start) + written + text.slice(block.end);
  if (text === '' || text === '\uFEFF') return text + written + eol;
  return endsLine(text, eol) ? text + eol + written + eol : text + eol + eol + written;
}

/** The text as it was before `replaceBlock` added the block. Refuses broken markers. */
export function removeBlock(text: string, file: string): string {
  const block = findBlock(text, file);
  if (!block) return text;
  const eol = eolOf(text);
  const dropEol = (part: string): string => (part.endsWith(eol) ? part.slice(0, -eol.length) : part);
  const [before, after] = [text.slice(0, block.start), text.slice(block.end)];
  if (after === '') return dropEol(dropEol(before));
  if (!after.startsWith(eol)) return before + after;
  return (endsLine(dropEol(before), eol) ? dropEol(before) : before) + after.slice(eol.length);
}

/**
 * For reading what the user wrote: every block becomes blank lines, so line numbers hold. Never refuses.
 * A marker without its partner hides only itself.
 */
export function stripBlocks(text: string): string {
  const markers = markersOf(text);
  let kept = '';
  let from = 0;
  for (const [index, marker] of markers.entries()) {
    const next = markers[index + 1];
    const to = marker.kind === 'begin' && next?.kind === 'end' ? next.start : marker.start + marker.text.length;
    kept += text.slice(from, marker.start) + text.slice(marker.start, to).replace(/[^\r\n]+/g, '');
    from = to;
  }
  return kept + text.slice(from);
}

/** The same before and after a formatter such as Prettier, which rewraps, escapes, and swaps `*` for `_`. */
export function unformatted(markdown: string): string {
  return markdown
    .replace(/\\(?=[*_[\]#|~&$])/g, '')
    .replaceAll('_', '*')
    .replace(/\s+/g, ' ')
    .trim();
}

/** Markers in a code fence are examples. A fence that never closes hides nothing, or we would add blocks for ever. */
function markersOf(text: string): Marker[] {
  if (!text.includes('instincts:')) return [];
  const markers: Marker[] = [];
  let fence: { run: string; markersBefore: number } | undefined;
  let offset = 0;
  for (const [index, line] of text.split(/\n|\r(?!\n)/).entries()) {
    const [whole, marker, kind] = MARKER.exec(line) ?? [];
    const run = FENCE.exec(line)?.[1];
    if (whole && marker?.endsWith('-->') && kind) {
      markers.push({ kind, text: marker, start: offset + whole.length - marker.length, line: index + 1 });
    } else if (fence && run?.startsWith(fence.run) && line.trim() === run) {
      markers.length = fence.markersBefore;
      fence = undefined;
    } else if (run && !fence && markers.at(-1)?.kind !== 'begin') {
      fence = { run, markersBefore: markers.length };
    }
    offset += line.length + 1;
  }
  return markers;
}

function faultOf([first, second, third]: Marker[]): string | undefined {
  if (!first) return undefined;
  if (first.kind === 'end') return `the instincts:end marker on line ${first.line} has no begin marker above it`;
  if (second?.kind !== 'end') return `the instincts:begin marker on line ${first.line} has no end marker`;
  return third && `there is a second instincts:${third.kind} marker on line ${third.line}`;
}

/** No line of content may pass for a marker, or close a fence that the user left open. */
function defuse(line: string): string {
  return MARKER.test(line) || FENCE.test(line) ? `\\${line.trimStart()}` : line;
}

function eolOf(text: string): string {
  return /\r?\n/.exec(text)?.[0] ?? (text.includes('\r') ? '\r' : '\n');
}

function endsLine(text: string, eol: string): boolean {
  return text.endsWith('\n') || text.endsWith(eol);
}

function checksumOf(content: string): string {
  return hash(unformatted(content)).slice(0, 8);
}
