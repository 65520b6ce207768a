import { cmdletNamed } from './cmdlets.ts';

/** The shell parser is slow on deep substitutions. */
const MAX_BRACKETS = 30;
const TOKEN = new RegExp(
  [
    /(?<blank>[ \t\r]+|`\r?\n|<#[\s\S]*?(?:#>|$)|(?<![^\s;])#.*)/,
    /@(?<hereQuote>['"])[ \t]*\r?\n(?<here>[\s\S]*?)(?:\r?\n\k<hereQuote>@|$)/,
    /'(?<single>(?:[^']|'')*)'?/,
    /"(?<double>(?:[^"`]|`[\s\S]|"")*)"?/,
    /(?<assigned>\$(?:env:)?\w+|\w+(?= =))[ \t]*=[ \t]*/,
    /(?<redirect>[\d*]?>>?(?:&\d)?)/,
    /(?<separator>&&|\|\||[;|&\n])/,
    /(?<open>[$@]?\(|@?\{)/,
    /(?<close>[)}])/,
    /(?<comma>,[ \t]*)/,
    /(?<bare>(?:`.|[@^$]\{[^\s{}]*\}|[^\s'"`;|&(){}>,])+|[\s\S])/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gi',
);
const EXPANDED = /`([\s\S])|\$\{?(?:env:)?(\w+)\}?|[^`$]+|[`$]/gi;
const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t' };
const WINDOWS_PATH = /^[\w.:~$*\\/ -]+$/;

/**
 * A PowerShell script as POSIX shell that runs the same programs on the same words. What stands in brackets or braces
 * becomes a substitution: its commands are seen, and prove nothing.
 */
export function toPosix(script: string): string {
  let posix = '';
  let depth = 0;
  /** Before a statement's first word: `called` follows `&`, and `value` follows `$x =`. */
  let start: 'statement' | 'called' | 'value' | undefined = 'statement';
  let variable = '';
  for (const { 0: text, groups: token = {} } of script.matchAll(TOKEN)) {
    if (token.blank !== undefined) {
      posix += ' ';
    } else if (token.separator) {
      if (!start) posix += text === '&' ? ';' : text;
      start = text === '&' ? 'called' : 'statement';
    } else if (token.assigned && start === 'statement') {
      variable = token.assigned.replace(/^\$env:/i, 'export ').replace('$', '');
      start = 'value';
    } else if (token.open) {
      posix += `${start === 'value' ? `${variable}=` : ''}"$( `;
      if (++depth > MAX_BRACKETS) throw new RangeError('The brackets are nested too deeply');
      start = 'statement';
    } else if (token.close) {
      if (depth > 0) posix += `${start ? ':' : ''} )"`;
      depth = Math.max(0, depth - 1);
      start = undefined;
    } else if (token.redirect) {
      posix += ` ${text.replace('*', '')}`;
    } else {
      const isValue = token.bare === undefined || /^[$\d]/.test(text);
      // A value on its own is printed, and so can be piped.
      if (isValue && start === 'statement') posix += 'echo ';
      if (isValue && start === 'value') posix += `${variable}=`;
      const isPlain = !start && /^[\w./-]+$/.test(text);
      posix += isPlain ? text : (start && !isValue && cmdletNamed(text)) || wordOf(text, token);
      start = undefined;
    }
  }
  return posix + ' )"'.repeat(depth);
}

function wordOf(text: string, { here, hereQuote, single, double, comma }: Record<string, string | undefined>): string {
  if (comma) return ',';
  if (here !== undefined) return (hereQuote === '"' ? expanded : quoted)(here.replaceAll('\r\n', '\n'));
  if (single !== undefined) return quoted(slashed(single).replaceAll("''", "'"));
  if (double !== undefined) return expanded(slashed(double).replaceAll('""', '"'));
  return /^\$null$/i.test(text) ? '/dev/null' : expanded(text.replaceAll('\\', '/').replace(/^~(?=\/|$)/, '$HOME'));
}

function slashed(text: string): string {
  return WINDOWS_PATH.test(text) ? text.replaceAll('\\', '/') : text;
}

function expanded(text: string): string {
  const parts = text.replace(EXPANDED, (part, escaped?: string, name?: string) =>
    name ? `"\${${name.replace(/^USERPROFILE$/i, 'HOME')}}"` : quoted(escaped ? (ESCAPES[escaped] ?? escaped) : part),
  );
  return parts || "''";
}

function quoted(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}
