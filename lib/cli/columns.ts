// Text as a terminal lays it out, where East Asian letters and emoji take two columns.

const WIDE = /[\p{sc=Han}\p{sc=Hangul}\u3000-\u30ff\uff01-\uff60\p{Emoji_Presentation}]|\ufe0f/u;
const GRAPHEMES = new Intl.Segmenter();

/** Cut or padded to exactly this many columns. */
export function fitted(text: string, columns: number): string {
  const cells = Array.from(GRAPHEMES.segment(text.slice(0, 8 * columns)), ({ segment }) =>
    WIDE.test(segment) ? [segment, ''] : [segment],
  ).flat();
  if (cells.length <= columns) return text + ' '.repeat(columns - cells.length);
  const splitsLetter = cells[columns - 1] === '';
  return splitsLetter ? `${cells.slice(0, columns - 2).join('')}… ` : `${cells.slice(0, columns - 1).join('')}…`;
}

/** Broken at spaces. */
export function wrapped(text: string, columns: number): string[] {
  return text.match(new RegExp(`\\S.{0,${columns - 1}}(?= |$)|\\S{${columns}}`, 'g')) ?? [];
}
