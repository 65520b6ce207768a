import type { Syntax } from './file-types.ts';

// Each pattern also accepts the end of the text as its close, so an unclosed one is passed once, not retried.
const LINE_COMMENT = /(?<!:)\/\/.*/;
const BLOCK_COMMENT = /\/\*[\s\S]*?(?:\*\/|$)/;
const HASH_COMMENT = /#.*/;
const DASH_COMMENT = /--.*/;
const MARKUP_COMMENT = /<!--[\s\S]*?(?:-->|$)/;
const SINGLE_QUOTED = /'(?:\\[\s\S]|[^'\\\n])*'?/;
/** Not the apostrophe of markup's text, nor the prime of a name. */
const QUOTED_APART = /(?<!\w)'(?:\\[\s\S]|[^'\\\n])*'?/;
const DOUBLE_QUOTED = /"(?:\\[\s\S]|[^"\\\n])*"?/;
const TRIPLE_SINGLE = /'''[\s\S]*?(?:'''|$)/;
const TRIPLE_DOUBLE = /"""[\s\S]*?(?:"""|$)/;
const TEMPLATE = /`(?:\\[\s\S]|[^`\\])*`?/;
const RAW_BACKTICKED = /`[^`]*`?/;

const LITERALS: Record<Syntax, { comments: RegExp[]; strings: RegExp[] }> = {
  script: { comments: [LINE_COMMENT, BLOCK_COMMENT], strings: [QUOTED_APART, DOUBLE_QUOTED, TEMPLATE] },
  c: {
    comments: [LINE_COMMENT, BLOCK_COMMENT, MARKUP_COMMENT],
    strings: [TRIPLE_DOUBLE, RAW_BACKTICKED, DOUBLE_QUOTED, QUOTED_APART],
  },
  // A lone quote in Rust is a lifetime.
  rust: { comments: [LINE_COMMENT, BLOCK_COMMENT], strings: [DOUBLE_QUOTED, /'(?:\\.|[^'\\\n])'/] },
  python: { comments: [HASH_COMMENT], strings: [TRIPLE_SINGLE, TRIPLE_DOUBLE, SINGLE_QUOTED, DOUBLE_QUOTED] },
  shell: { comments: [HASH_COMMENT], strings: [DOUBLE_QUOTED, SINGLE_QUOTED] },
  yaml: { comments: [/(?<!\S)#.*/], strings: [] },
  sql: { comments: [DASH_COMMENT, BLOCK_COMMENT], strings: [/'[^']*'?/] },
  lua: { comments: [DASH_COMMENT], strings: [DOUBLE_QUOTED, QUOTED_APART] },
  bicep: { comments: [LINE_COMMENT, BLOCK_COMMENT], strings: [TRIPLE_SINGLE, SINGLE_QUOTED] },
  html: { comments: [MARKUP_COMMENT], strings: [/(?<==)"[^"]*"?/, /(?<==)'[^']*'?/] },
  xml: { comments: [MARKUP_COMMENT], strings: [] },
};

/** Turns comments and the insides of strings to spaces. Every offset and line stays where it was. */
export function mask(text: string, syntax: Syntax): string {
  return replaceLiterals(text, syntax, { comment: blank, string: hollow });
}

/** Rewrites each comment and string. This is a scan, not a parse: in doubt it takes code for a string. */
export function replaceLiterals(
  text: string,
  syntax: Syntax,
  rewrite: Record<'comment' | 'string', (literal: string) => string>,
): string {
  const { comments, strings } = LITERALS[syntax];
  const either = (patterns: RegExp[]): string => patterns.map(({ source }) => source).join('|') || '(?!)';
  const literals = new RegExp(`(${either(comments)})|${either(strings)}`, 'g');
  return text.replace(literals, (literal, comment) => rewrite[comment ? 'comment' : 'string'](literal));
}

export const blank = (text: string): string => text.replace(/[^\r\n]/g, ' ');

/** Keeps a string's first and last character, so that one can still see that it is there. */
export function hollow(literal: string): string {
  return literal.length < 3 ? literal : literal.slice(0, 1) + blank(literal.slice(1, -1)) + literal.slice(-1);
}
