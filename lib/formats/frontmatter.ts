import matter from 'gray-matter';
import { dump, FAILSAFE_SCHEMA, load, Type, YAMLException } from 'js-yaml';
import { clip, oneLine } from '../rules/body.ts';
import { type Fields, isFields } from '../rules/fields/keys.ts';
import { Refusal } from '../rules/refusal.ts';

/** A file cut at its fences: `opening + header + closing + body` is the file again. */
export type Fenced = { opening: string; header: string; closing: string; body: string };

const OPENING = /^\s*-{3,}[ \t]*([a-z]*)[ \t]*\n/i;
const CLOSING = /(?<=^|\n)(?:-{3,}|\.{3})[ \t]*(?:\n|$)/;
const DATA_LANGUAGES = ['', 'yaml', 'yml', 'json'];
/** These keys hold a word, which reads better bare, unless YAML would take it for something else. */
const QUOTED_KEYWORD = /^([ -]*(?:id|type|scope|status|kind): )"(?!(?:true|false|null)")([a-z][\w-]{3,})"$/gim;
/** The start of a line up to its value, where a pasted no-break space stands for an ordinary one. */
const NO_BREAK_SYNTAX = /^[ \u00a0-]*(?:\w+:\u00a0)?/gm;
const MAX_NODES = 100_000;

/** YAML's own schemas turn dates, `12:30`, `007` and `1234e56` into other things. Here they stay text. */
const SCHEMA = FAILSAFE_SCHEMA.extend({
  implicit: [
    scalar('null', /^(?:~|null|)$/i, () => null),
    scalar('bool', /^(?:true|false)$/i, (text) => text.toLowerCase() === 'true'),
    scalar('float', /^-?(?:0|[1-9]\d{0,14})(?:\.\d+)?$/, Number),
  ],
});

/** gray-matter evaluates frontmatter marked as JavaScript unless that engine is replaced. Options also stop its cache. */
const OPTIONS = {
  delimiters: ['---', '---\n'] as [string, string],
  engines: {
    yaml: (text: string): object => load(text, { schema: SCHEMA }) as object,
    javascript: (): never => refuseLanguage('javascript'),
  },
};

/** Undefined when the text has no frontmatter. */
export function splitFrontmatter(text: string): Fenced | undefined {
  const [opening, language = ''] = OPENING.exec(text) ?? [];
  if (!opening) return undefined;
  if (!DATA_LANGUAGES.includes(language.toLowerCase())) refuseLanguage(language);
  const rest = text.slice(opening.length);
  const end = CLOSING.exec(rest);
  if (!end) throw new Refusal('the frontmatter is never closed, expected a line of "---" after it');
  return { opening, header: rest.slice(0, end.index), closing: end[0], body: rest.slice(end.index + end[0].length) };
}

export function parseFrontmatter({ opening, header }: Pick<Fenced, 'opening' | 'header'>): Fields {
  let data: unknown;
  try {
    data = matter(`---\n${tidyYaml(header)}`, OPTIONS).data ?? {};
  } catch (error) {
    if (error instanceof RangeError) throw new Refusal('the frontmatter is nested too deeply');
    if (!(error instanceof YAMLException)) throw error;
    throw new Refusal(describeFault(error, opening, header), { cause: error });
  }
  if (!isFields(data)) throw new Refusal('the frontmatter is not a list of "key: value" lines');
  if (header.includes('&') && header.includes('*')) checkAliases(data);
  return data;
}

/** Free text is quoted and on one line, so that no text can pass for a key, a fence or another type. */
export function toYaml(value: unknown): string {
  const yaml = dump(value, { lineWidth: -1, noRefs: true, skipInvalid: true, quotingType: '"', forceQuotes: true });
  return yaml.replace(QUOTED_KEYWORD, '$1$2');
}

function scalar(name: string, shape: RegExp, construct: (text: string) => unknown): Type {
  const resolve = (text: string | null): boolean => shape.test(text ?? '');
  return new Type(`tag:yaml.org,2002:${name}`, { kind: 'scalar', resolve, construct });
}

/** Editors indent with tabs, which YAML forbids. gray-matter takes quadratic time over a long run of blank lines. */
export function tidyYaml(header: string): string {
  const spaced = header.includes('\t') ? header.replace(/^\t+/gm, (tabs) => '  '.repeat(tabs.length)) : header;
  return spaced
    .replace(NO_BREAK_SYNTAX, (syntax) => syntax.replaceAll('\u00a0', ' '))
    .replace(/\s{200,}/g, (run) => run.replace(/[\n\u2028\u2029](?:\s*\n|[\u2028\u2029]*)/g, '\n'));
}

function refuseLanguage(language: string): never {
  throw new Refusal(`the frontmatter is marked as "${clip(language, 20)}", expected YAML. Code in a file is never run`);
}

function describeFault(error: YAMLException, opening: string, header: string): string {
  // The parser's text starts with the line break of the opening fence.
  const index = Math.max(0, (error.mark?.line ?? 1) - 1);
  const line = clip(oneLine(header.split('\n')[index] ?? ''), 60);
  const where = `line ${opening.split('\n').length + index}${line && ` (${line})`}`;
  const hint = /: [^"'].*: /.test(line) ? '. Put quotes around a value that holds ": "' : '';
  return `the frontmatter is not valid YAML at ${where}: ${clip(oneLine(error.reason), 100)}${hint}`;
}

/** A few lines of aliases can stand for an endless value, which would hang whatever copies it. */
function checkAliases(data: Fields): void {
  const nodes: unknown[] = [data];
  for (const node of nodes) {
    if (typeof node === 'object' && node) for (const child of Object.values(node)) nodes.push(child);
    if (nodes.length > MAX_NODES) throw new Refusal('the frontmatter has YAML aliases that expand without end');
  }
}
