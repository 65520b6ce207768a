import type { Node } from 'web-tree-sitter';
import { type Syntax, syntaxOf } from '../../language/file-types.ts';
import { blank, hollow, mask } from '../../language/mask.ts';
import type { SourceFile, TextFile } from '../model.ts';
import { withTree } from './parser.ts';

type Grammar = { files: RegExp; name: string; strings: string[] };

const SCRIPT_STRINGS = ['string', 'template_string', 'regex', 'jsx_text'];
const CSHARP_STRINGS = [
  'string_literal',
  'verbatim_string_literal',
  'raw_string_literal',
  'interpolated_string_expression',
];

const GRAMMARS: Grammar[] = [
  { files: /\.[cm]?ts$/i, name: 'typescript', strings: SCRIPT_STRINGS },
  { files: /\.tsx$/i, name: 'tsx', strings: SCRIPT_STRINGS },
  { files: /\.([cm]?jsx?|json5)$/i, name: 'javascript', strings: SCRIPT_STRINGS },
  { files: /\.cs$/i, name: 'c-sharp', strings: CSHARP_STRINGS },
  { files: /\.py$/i, name: 'python', strings: ['string'] },
  { files: /\.go$/i, name: 'go', strings: ['interpreted_string_literal', 'raw_string_literal'] },
];

/** Probes read these masked, and other files without a grammar as they are. */
const MASKED: Syntax[] = ['sql', 'bicep', 'html', 'xml', 'yaml'];

/** Hands `look` the parsed file. Its nodes live in WebAssembly memory, which is freed when `look` returns. */
export async function withSyntax<Result>(file: TextFile, look: (file: SourceFile) => Result): Promise<Result> {
  const grammar = GRAMMARS.find(({ files }) => files.test(file.path));
  if (!grammar) return look(withoutSyntax(file));
  const parsed = await withTree(grammar.name, file.text, (root) => {
    const nodes = (...types: string[]): Node[] => root.descendantsOfType(types);
    return look({ ...file, code: codeOf(file.text, nodes('comment', ...grammar.strings)), nodes });
  });
  return parsed ? parsed.result : look({ ...file, code: blank(file.text), nodes: () => [] });
}

export function withoutSyntax(file: TextFile): SourceFile {
  // Probes need the strings of a TOML file, as they do those of a YAML file.
  const syntax = /\.toml$/i.test(file.path) ? 'yaml' : syntaxOf(file.path);
  return { ...file, code: syntax && MASKED.includes(syntax) ? mask(file.text, syntax) : file.text, nodes: () => [] };
}

function codeOf(text: string, literals: Node[]): string {
  let code = '';
  // In TypeScript `string` is also the type's keyword, which is not a named node.
  for (const { type, startIndex, endIndex } of literals.filter((node) => node.isNamed)) {
    if (startIndex < code.length) continue;
    const erase = type === 'comment' || type === 'jsx_text' ? blank : hollow;
    code += text.slice(code.length, startIndex) + erase(text.slice(startIndex, endIndex));
  }
  return code + text.slice(code.length);
}
