const DOUBLE = String.raw`"(?:\\.|[^"\\\n])*"`;
const SINGLE = String.raw`'(?:\\.|[^'\\\n])*'`;
const CHARACTER = String.raw`'(?:\\.|[^'\\\n])'`;
const SLASHES = `(?<!:)//.*`;
const HASH = `#.*`;

/** An unclosed block runs to the end, which also keeps the search linear. */
const block = (open: string, close: string): string => `${open}[^]*?(?:${close}|$)`;
const STARS = block(String.raw`/\*`, String.raw`\*/`);

type Syntax = { extensions: RegExp; comments: string[]; strings: string[] };

const SYNTAXES: Syntax[] = [
  {
    extensions: /\.(?:pyi?|ipynb|exs?|toml)$/,
    comments: [HASH],
    strings: [block('"""', '"""'), block("'''", "'''"), DOUBLE, SINGLE],
  },
  { extensions: /\.(?:rb|sh|bash|zsh|ya?ml|r|pl|tf)$/, comments: [HASH], strings: [DOUBLE, SINGLE] },
  { extensions: /\.(?:sql|lua|hs)$/, comments: ['--.*', STARS], strings: [SINGLE] },
  // A lone quote in Rust is a lifetime.
  { extensions: /\.rs$/, comments: [SLASHES, STARS], strings: [DOUBLE, CHARACTER] },
  {
    extensions: /(?:)/,
    comments: [SLASHES, STARS, block('<!--', '-->')],
    strings: [block('"""', '"""'), block('`', '`'), DOUBLE, SINGLE],
  },
];

/** Source text with its strings emptied, and for `code` its comments too. A scan, not a parse: it errs towards silence. */
export function visibleSource(text: string, path: string, within: 'code' | 'comments' | 'anywhere'): string {
  const syntax = SYNTAXES.find(({ extensions }) => extensions.test(path.toLowerCase()));
  if (within === 'anywhere' || !syntax) return text;
  const literal = new RegExp(`(${syntax.comments.join('|')})|${syntax.strings.join('|')}`, 'g');
  return text.replace(literal, (_, comment?: string) =>
    comment === undefined ? '""' : within === 'comments' ? comment : ' ',
  );
}
