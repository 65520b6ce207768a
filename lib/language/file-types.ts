/** How comments and strings are written. lib/language/mask.ts has the patterns. */
export type Syntax = 'script' | 'c' | 'rust' | 'python' | 'shell' | 'yaml' | 'sql' | 'lua' | 'bicep' | 'html' | 'xml';

export type FileType = {
  name: string;
  /** The usual extensions, which bring a rule about this type to mind. */
  extensions: string[];
  /** Further extensions that such a rule covers. They may belong to another type. */
  alsoIn?: string[];
  /** Words that name the type wherever they stand. */
  words?: string[];
  /** Words that name it only where files are spoken of: "in go files". The name always does. */
  aliases?: string[];
  syntax?: Syntax;
  /** The stack under which a rule about it is listed. */
  stack?: string;
};

/** A file has the first type that lists its extension as usual, or else the first that lists it at all. */
// biome-ignore format: one type to a line
export const FILE_TYPES: FileType[] = [
  { name: 'TypeScript', extensions: ['ts', 'tsx'], alsoIn: ['mts', 'cts', 'vue', 'svelte'], words: ['typescript'], aliases: ['ts'], syntax: 'script', stack: 'typescript' },
  { name: 'JavaScript', extensions: ['js', 'jsx'], alsoIn: ['mjs', 'cjs'], words: ['javascript'], aliases: ['js'], syntax: 'script', stack: 'javascript' },
  { name: 'JavaScript and TypeScript', extensions: [], alsoIn: ['js', 'jsx', 'ts', 'tsx', 'mjs', 'cjs', 'mts', 'cts', 'vue', 'svelte', 'astro'], syntax: 'c' },
  { name: 'React', extensions: ['jsx', 'tsx'], aliases: ['jsx', 'tsx', 'component', 'components'] },
  { name: 'Vue', extensions: ['vue'], words: ['vue'], syntax: 'c' },
  { name: 'HTML', extensions: ['html'], syntax: 'html' },
  { name: 'CSS', extensions: ['css', 'scss'], alsoIn: ['sass', 'less'], words: ['css'], aliases: ['scss', 'styles', 'stylesheets'], syntax: 'c' },
  { name: 'Python', extensions: ['py'], alsoIn: ['ipynb'], words: ['python'], aliases: ['py'], syntax: 'python', stack: 'python' },
  { name: 'Rust', extensions: ['rs'], words: ['rust'], syntax: 'rust', stack: 'rust' },
  { name: 'Go', extensions: ['go'], words: ['golang'], syntax: 'c', stack: 'go' },
  { name: 'Ruby', extensions: ['rb'], words: ['ruby'], syntax: 'shell', stack: 'ruby' },
  { name: 'Java', extensions: ['java'], words: ['java'], syntax: 'c', stack: 'java' },
  { name: 'Kotlin', extensions: ['kt'], alsoIn: ['kts'], words: ['kotlin'], syntax: 'c', stack: 'kotlin' },
  { name: 'Scala', extensions: ['scala'], words: ['scala'], syntax: 'c' },
  { name: 'Swift', extensions: ['swift'], words: ['swift'], syntax: 'c', stack: 'swift' },
  { name: 'Dart', extensions: ['dart'], words: ['dart'], aliases: ['flutter'], syntax: 'c' },
  { name: 'PHP', extensions: ['php'], words: ['php'], syntax: 'c', stack: 'php' },
  { name: 'Elixir', extensions: ['ex', 'exs'], words: ['elixir'], syntax: 'python' },
  { name: 'C', extensions: ['c', 'h'], syntax: 'c' },
  { name: 'C++', extensions: ['cpp', 'cc', 'hpp'], alsoIn: ['h'], words: ['c++', 'cpp'], syntax: 'c', stack: 'cpp' },
  { name: 'C#', extensions: ['cs'], words: ['c#', 'csharp'], syntax: 'c', stack: 'dotnet' },
  { name: 'SQL', extensions: ['sql'], words: ['sql'], syntax: 'sql', stack: 'sql' },
  { name: 'shell', extensions: ['sh', 'bash'], aliases: ['bash'], syntax: 'shell' },
  { name: 'Markdown', extensions: ['md'], words: ['markdown'] },
  { name: 'Terraform', extensions: ['tf'], words: ['terraform', 'tofu'], syntax: 'shell' },
];

/** The extensions of files that no rule names by their type. */
const OTHER_EXTENSIONS: Partial<Record<Syntax | 'none', string>> = {
  c: 'json jsonc json5 jsonl proto prisma gradle zig',
  python: 'pyi toml',
  shell: 'zsh r pl',
  yaml: 'yml yaml txt cfg ini',
  lua: 'lua hs',
  bicep: 'bicep bicepparam',
  xml: 'xml csproj props config',
  none: `lock lockb sum mod conf csv db sqlite sqlite3 log pem key crt env local pyc tfvars tfstate graphql snap properties
    plist pbxproj zip png pdf har mdx rst org tsv parquet pkl dump bak tmp out p12 pfx jks keystore gpg secret secrets nix hcl
    erl mk cmake sln xcconfig storyboard po strings svg jpg jpeg gql http bat ps1 erb tpl wasm bin gz tgz tar map
    code-workspace`,
};

/** The glob for the files of each type, by the type's name. */
export const LANGUAGE_FILES = Object.fromEntries(FILE_TYPES.map((type) => [type.name, globOf(type)])) as Record<
  'JavaScript and TypeScript' | 'TypeScript' | 'Python' | 'React',
  string
> &
  Record<string, string>;

/** The glob for the files of the type with this name or alias, in any letter case. */
export function filesOf(language: string): string | undefined {
  const word = language.toLowerCase();
  const type = FILE_TYPES.find(({ name, words = [], aliases = [] }) =>
    [name.toLowerCase(), ...words, ...aliases].includes(word),
  );
  return type && globOf(type);
}

export function hasKnownExtension(path: string): boolean {
  return typeOf(path) !== undefined || otherSyntaxOf(path) !== undefined;
}

export function syntaxOf(path: string): Syntax | undefined {
  const syntax = typeOf(path)?.syntax ?? otherSyntaxOf(path);
  return syntax === 'none' ? undefined : syntax;
}

function globOf({ extensions, alsoIn = [] }: FileType): string {
  const all = [...extensions, ...alsoIn];
  return all.length > 1 ? `*.{${all}}` : `*.${all}`;
}

function typeOf(path: string): FileType | undefined {
  const extension = extensionOf(path);
  return (
    FILE_TYPES.find(({ extensions }) => extensions.includes(extension)) ??
    FILE_TYPES.find(({ alsoIn }) => alsoIn?.includes(extension))
  );
}

function otherSyntaxOf(path: string): Syntax | 'none' | undefined {
  const extension = extensionOf(path);
  const syntaxes = Object.keys(OTHER_EXTENSIONS) as (Syntax | 'none')[];
  return extension ? syntaxes.find((syntax) => OTHER_EXTENSIONS[syntax]?.split(/\s+/).includes(extension)) : undefined;
}

function extensionOf(path: string): string {
  return path.includes('.') ? path.slice(path.lastIndexOf('.') + 1).toLowerCase() : '';
}
