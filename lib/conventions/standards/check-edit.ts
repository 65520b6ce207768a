import { mask } from '../../language/mask.ts';
import type { Compiled } from './in-force.ts';
import { indentSteps, indentValue } from './indent.ts';

/** `before` is empty for a new file. Without `isWhole`, both texts are a stretch of the file. */
export type Change = { path: string; before: string; after: string; isWhole: boolean };

export type Breach = { standard: Compiled; found: string; path?: string };

type Text = { raw: string; code: () => string; isWhole: boolean };

/** Says what is wrong with the text, if anything. */
type Check = {
  files: RegExp;
  find: (text: Text, value: string, inForce: Map<string, Compiled>) => string | false | undefined;
};

const SCRIPT = /\.[cm]?[jt]sx?$/;
const PYTHON = /\.pyi?$/;
const BRACED = /\.([cm]?[jt]sx?|cs|java|kt|rs|c|h|cpp|swift|php|css|scss|less|json|bicep)$/;
const CODE = new RegExp(`${BRACED.source}|${PYTHON.source}`);
/** In these the format decides about tabs and spaces, or white space is content. */
const FREE_TEXT =
  /^(?!.*(?:(?:^|\/)(?:GNUm|[Mm])akefile[^/]*|go\.(?:mod|work)|\.(?:go|mk|mdx?|rst|txt|[tc]sv|sln|diff|patch|snap|svg|bat|cmd|gitmodules))$)/;
/** A one-line import, where a quote or a semicolon can be nothing else. */
const IMPORT = /^(?:import|export|\}) (?:[^\n'"]{0,300}from )?(['"]) *\1(;?)$/gm;
const QUOTE_OF: Record<string, string> = { single: "'", double: '"' };

const banned = (token: RegExp, found: string): Check => ({
  files: SCRIPT,
  find: ({ code }) => token.test(code()) && found,
});

const CHECKS: Record<string, Check> = {
  indent_style: {
    files: FREE_TEXT,
    find: ({ raw, code }, style) => {
      const wrong = style === 'tab' ? /^ {2,}[^\s*]/m : /^\t+\S/m;
      if (!wrong.test(raw) || !wrong.test(code())) return false;
      return style === 'tab' ? !/^\t/m.test(raw) && 'spaces as indentation' : 'tabs as indentation';
    },
  },
  indent_size: {
    files: CODE,
    find: ({ code }, size, inForce) => {
      const steps = inForce.get('indent_style')?.value === 'tab' ? [] : indentSteps(code()).map(({ value }) => value);
      const isOff =
        steps.length > 0 && !steps.includes(indentValue(Number(size))) && !steps.includes(indentValue('tab'));
      return isOff && `${steps[0]} as indentation`;
    },
  },
  line_endings: {
    files: FREE_TEXT,
    find: ({ raw }, ending) => ending === 'lf' && raw.includes('\r\n') && 'CRLF line endings',
  },
  trailing_whitespace: { files: FREE_TEXT, find: ({ raw }) => /\S[ \t]+\r?\n/.test(raw) && 'trailing white space' },
  final_newline: {
    files: FREE_TEXT,
    find: ({ raw, isWhole }) => isWhole && raw !== '' && !raw.endsWith('\n') && 'no newline at its end',
  },
  max_line_length: {
    files: CODE,
    // Only the code counts, since a long string or comment often cannot be broken.
    find: ({ raw, code }, limit) => {
      const isLong = (line: string): boolean => line.length > Number(limit);
      const squeezed = (): string => code().replace(/(?<=\S) {2,}/g, ' ');
      return (
        raw.split('\n').some(isLong) &&
        squeezed()
          .split('\n')
          .map((line) => line.trimEnd())
          .some(isLong) &&
        `a line over ${limit} characters`
      );
    },
  },
  quotes: {
    files: new RegExp(`${SCRIPT.source}|${PYTHON.source}`),
    find: ({ raw, code }, style) => {
      const other = style === 'single' ? 'double' : 'single';
      const quote = QUOTE_OF[style] && QUOTE_OF[other];
      if (!quote || !raw.includes(quote)) return false;
      // After `=` without a space it may be a JSX attribute, and a string that holds a quote needs the other kind.
      const strings = code().matchAll(
        new RegExp(String.raw`(?<=[(\[]|[,=:] |from |import |return )${quote} +${quote}(?=[,;)\]]|$)`, 'gm'),
      );
      return (
        [...strings].some(({ 0: string, index }) => !/['"]/.test(raw.slice(index + 1, index + string.length - 1))) &&
        `${other} quotes`
      );
    },
  },
  semicolons: {
    files: SCRIPT,
    find: ({ code }, style) => {
      const isOff = [...code().matchAll(IMPORT)].some(
        ([, , semicolon]) => (semicolon === ';') !== (style === 'always'),
      );
      return isOff && (style === 'always' ? 'statements without a semicolon' : 'semicolons');
    },
  },
  var: banned(/^[ \t]*var \w+ =/m, '`var`'),
  console: banned(/(?<![\w.])console\.\w+\(/, 'a `console` call'),
  explicit_any: banned(/(?:: |\bas )any\b/, 'an explicit `any`'),
};

/** The standards that a change newly breaks. A file that broke one already is left to its own ways. */
export function checkEdit({ path, before, after, isWhole }: Change, inForce: Map<string, Compiled>): Breach[] {
  const [old, now] = [textOf(before, path, isWhole), textOf(after, path, isWhole)];
  if (/eslint-disable|biome-ignore|prettier-ignore|fmt: (off|skip)|noqa/.test(after)) return [];
  return [...inForce].flatMap(([key, standard]) => {
    const check = CHECKS[key];
    const found = check?.files.test(path) && check.find(now, standard.value, inForce);
    return found && !check?.find(old, standard.value, inForce) ? [{ standard, found, path }] : [];
  });
}

function textOf(raw: string, path: string, isWhole: boolean): Text {
  let masked: string | undefined;
  const code = (): string => {
    masked ??= CODE.test(path) ? mask(raw, PYTHON.test(path) ? 'python' : 'script') : raw;
    return masked;
  };
  return { raw, code, isWhole };
}
