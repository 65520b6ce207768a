import { FILE_TYPES } from '../language/file-types.ts';
import { stem } from '../language/stem.ts';
import { isEnglish, TOOL_GROUPS, type ToolGroup } from '../language/tools.ts';

export type Topic = { stack: string; category: string };

/** What shows a stack, besides its tools and file types. The first match wins, so frameworks come before their languages. */
const STACKS: Record<string, string> = {
  angular: 'angular ng ngrx rxjs ngmodule onpush ngif ngfor',
  azure: 'azure az bicep cosmosdb keyvault entra',
  dotnet: 'dotnet .net asp.net .csproj nuget linq blazor mediatr efcore sealed imemorycache',
  sql: 't-sql postgres postgresql mysql sqlite sproc',
  python: 'django flask fastapi pydantic',
  rust: 'cargo clippy rustfmt',
  go: 'golangci-lint go.mod goroutine',
  java: 'maven junit lombok',
  kotlin: '',
  swift: 'swiftui xcode',
  ruby: 'rails rubocop gemfile',
  php: 'laravel phpunit symfony',
  cpp: 'cmake',
  typescript: 'tsconfig.json @ts-ignore @ts-expect-error zod',
  javascript: '.mjs node react console.log',
};
for (const { stack, tools } of TOOL_GROUPS)
  addToStack(
    stack,
    tools.filter((tool) => !isEnglish(tool)),
  );
for (const { stack, words = [], extensions } of FILE_TYPES)
  addToStack(stack, [...words, ...extensions.map((extension) => `.${extension}`)]);

const CATEGORIES: Record<string, string> = {
  security: 'secret credential password .env api-key',
  workflow: 'before after',
  'python-pkg': toolsWhere(({ job }) => job === 'Python package manager'),
  'js-pkg': toolsWhere(({ job }) => job.startsWith('JavaScript package')),
  'version-control': 'git commit push branch rebase merge pr prs co-author co-authored-by worktree gh',
  testing: `test testing mock coverage ${toolsWhere(({ job }) => job.endsWith('test runner'))}`,
  documentation: 'doc documentation readme readme.md changelog changelog.md docstring jsdoc',
  naming: 'name named naming prefix suffix camelcase pascalcase kebab-case snake_case',
  architecture: 'architecture layer module folder directory dependency repository handler service',
  'code-style': 'comment indent tab quote semicolon import export type format lint class function const var',
  communication: 'answer reply respond response explain summary emoji ask',
  'tool-preference': 'instead prefer use',
};

/** The stack and category a rule is listed under. */
export function topicOf(rule: string): Topic {
  // A plural is also there as its stem and `+s`. Other endings change the topic: "sealed" is not "seal".
  const words = new Set<string>();
  for (const word of rule.toLowerCase().match(/[@.]?[\p{L}\p{N}][\p{L}\p{N}#+_.-]*/gu) ?? []) {
    const bare = word.endsWith('.') ? word.slice(0, -1) : word;
    words.add(bare);
    if (bare.endsWith('s')) words.add(`${stem(bare)}+s`);
    if (bare.includes('.')) words.add(bare.slice(bare.lastIndexOf('.')));
  }
  return { stack: firstMatch(STACKS, words) ?? 'cross-stack', category: firstMatch(CATEGORIES, words) ?? 'general' };
}

function firstMatch(table: Record<string, string>, words: Set<string>): string | undefined {
  const occurs = (word: string): boolean => words.has(word) || words.has(`${stem(word)}+s`);
  return Object.entries(table).find(([, signs]) => signs.split(' ').some(occurs))?.[0];
}

function addToStack(stack: string | undefined, words: string[]): void {
  if (stack) STACKS[stack] = `${STACKS[stack] ?? ''} ${words.join(' ')}`;
}

function toolsWhere(isWanted: (group: ToolGroup) => boolean): string {
  return TOOL_GROUPS.filter(isWanted)
    .flatMap(({ tools }) => tools.filter((tool) => !isEnglish(tool)))
    .join(' ');
}
