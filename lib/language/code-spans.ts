// Nothing inside backticks is English, so patterns must not look there.

/** The same length, with nothing to find inside a code span. */
export function withSpansBlanked(text: string): string {
  return text.replace(/`[^`]*`/g, (span) => `\`${'_'.repeat(span.length - 2)}\``);
}

/** The inside of a phrase that is one code span. */
export function codeOf(phrase: string): string | undefined {
  return /^`([^`]+)`$/.exec(phrase)?.[1]?.trim();
}

/** The text before and from the first match that lies outside every code span. */
export function splitAt(text: string, marker: RegExp): [string, string] {
  const index = withSpansBlanked(text).search(marker);
  return index < 0 ? [text, ''] : [text.slice(0, index), text.slice(index)];
}

/** Cuts the text wherever the pattern matches its blanked form. */
export function splitOutsideCode(text: string, separator: RegExp, blanked = withSpansBlanked(text)): string[] {
  const pieces: string[] = [];
  let start = 0;
  for (const match of blanked.matchAll(separator)) {
    pieces.push(text.slice(start, match.index));
    start = match.index + match[0].length;
  }
  return [...pieces, text.slice(start)].map((piece) => piece.trim()).filter(Boolean);
}

/** Like `replace`, outside code spans. A pattern whose groups the template names needs the `d` flag. */
export function replaceOutsideCode(text: string, pattern: RegExp, template: string): string {
  const blanked = withSpansBlanked(text);
  const matches = pattern.global ? [...blanked.matchAll(pattern)] : [pattern.exec(blanked)];
  return matches.reduceRight((rest, match) => {
    if (!match) return rest;
    const filled = template.replace(/\$(\d)/g, (_, group) => text.slice(...(match.indices?.[group] ?? [0, 0])));
    return rest.slice(0, match.index) + filled + rest.slice(match.index + match[0].length);
  }, text);
}
