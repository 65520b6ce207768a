import { oneLine } from '../rules/body.ts';
import { stripBlocks } from './sync/block.ts';
import { unpasted } from './text.ts';

/** A bullet or paragraph of a CLAUDE.md, with what is written above it. */
export type Passage = {
  line: number;
  text: string;
  isBullet: boolean;
  /** The headings over it, the outermost first. */
  headings: string[];
  /** For a bullet, the line that leads into its list and the bullets it is nested in, the outermost first. */
  leads: string[];
};

type Lead = { indent: number; text: string };

const HEADING = /^ {0,3}(#{1,6})[ \t]+(.*)$/;
const BULLET = /^([ \t]*)(?:[-*+]|\d{1,3}[.)])[ \t]+(?:\[[ x]\][ \t]+)?(.*)$/i;
const FENCE = /^[ \t]*(?:[-*+][ \t]+)?(`{3,}(?=[^`]*$)|~{3,})/;
/** Tables, dividers and lines that are one HTML tag. */
const NOT_PROSE = /^[ \t]*(?:\||[-=*_]{3,}[ \t]*$|<\/?[a-z][^<>]*>[ \t]*$)/i;
const IMPORT = /(?:^|\s)@([\w.~/-]+\.md)\b/gi;

/** The prose of an instruction file: no code blocks, comments, tables or blocks that `sync` wrote. */
export function passagesOf(text: string): Passage[] {
  const passages: Passage[] = [];
  let headings: string[] = [];
  let leads: Lead[] = [];
  let open: { passage: Passage; lead: Lead } | undefined;
  for (const [index, line] of proseLines(text).entries()) {
    const [, marks, heading = ''] = HEADING.exec(line) ?? [];
    const [, indent, item] = BULLET.exec(line) ?? [];
    if (marks) {
      headings = [...headings.slice(0, marks.length - 1)];
      headings[marks.length - 1] = plain(heading);
      [leads, open] = [[], undefined];
    } else if (!line.trim() || NOT_PROSE.test(line)) {
      open = undefined;
    } else if (open && item === undefined && !/^\*\*/.test(line)) {
      open.passage.text += ` ${line.trim()}`;
      open.lead.text = line;
    } else {
      const depth = indent?.length ?? (/^\s/.test(line) ? line.search(/\S/) : -1);
      leads = leads.filter((lead) => lead.indent < depth).slice(-8);
      const above = leads
        .map((lead) => plain(lead.text))
        .filter((lead, at) => leads[at]?.indent !== -1 || isLeadIn(lead));
      const passage = {
        line: index + 1,
        text: item ?? line,
        isBullet: item !== undefined,
        headings: headings.filter(Boolean),
        leads: above,
      };
      open = { passage, lead: { indent: depth, text: passage.text } };
      leads.push(open.lead);
      passages.push(passage);
    }
  }
  return passages.map((passage) => ({ ...passage, text: plain(passage.text) }));
}

/** The Markdown files that an instruction file pulls in with `@path`. */
export function importsOf(text: string): string[] {
  const prose = proseLines(text).map((line) => line.replace(/`[^`]*`/g, ''));
  return prose.flatMap((line) => [...line.matchAll(IMPORT)].map(([, path = '']) => path));
}

/** The lines of the file, with those that the agent takes for no instruction left empty. */
export function proseLines(text: string): string[] {
  let closer: ((line: string) => boolean) | undefined;
  return stripBlocks(unpasted(text))
    .split('\n')
    .map((quoted, index) => {
      const line = quoted.replace(/^[ \t]*>[> ]*/, '');
      if (closer) {
        if (closer(line)) closer = undefined;
        return '';
      }
      const fence = FENCE.exec(line)?.[1] ?? (index === 0 && /^---\s*$/.test(line) ? '---' : undefined);
      const isComment = line.trimStart().startsWith('<!--');
      if (fence) closer = (next) => next.trimStart().startsWith(fence);
      else if (isComment && !line.includes('-->')) closer = (next) => next.includes('-->');
      return fence || isComment ? '' : line;
    });
}

function isLeadIn(text: string): boolean {
  return !/[.!?]$/.test(text);
}

/** Without emphasis, links and decoration. Code spans stay as they are, since `**` there is a glob. */
export function plain(markdown: string): string {
  const parts = markdown
    .split('`')
    .map((part, index) =>
      index % 2
        ? part
        : part
            .replace(/(?<!\/)\*\*(?!\/)|\ufe0f|(?![❌🚫⛔])\p{Extended_Pictographic}/gu, '')
            .replace(/\[([^[\]]*)\]\([^()]*\)/g, '$1'),
    );
  return oneLine(parts.join('`'));
}
