export type Topic = { stack: string; category: string };

/** The first row that matches wins, so frameworks come before their languages. */
const STACKS: Record<string, string> = {
  angular: 'angular ng ngrx rxjs ngmodule onpush ngif ngfor',
  azure: 'azure az bicep cosmosdb keyvault entra',
  dotnet: 'dotnet .net asp.net c# csharp .cs .csproj nuget xunit nunit linq blazor mediatr efcore sealed imemorycache',
  sql: 'sql .sql t-sql postgres postgresql mysql sqlite psql sproc',
  python: 'python .py pip pip3 uv poetry pipenv conda pytest ruff mypy pyright django flask fastapi pydantic venv',
  rust: 'rust .rs cargo clippy rustfmt',
  go: 'golang .go gofmt golangci-lint go.mod goroutine',
  java: 'java .java maven mvn gradle junit lombok',
  kotlin: 'kotlin .kt',
  swift: 'swift .swift swiftui xcode',
  ruby: 'ruby .rb rails rspec rubocop gemfile',
  php: 'php .php laravel phpunit symfony',
  cpp: 'c++ cpp .cpp .hpp cmake clang',
  typescript: 'typescript .ts .tsx tsc tsconfig.json @ts-ignore @ts-expect-error zod',
  javascript: 'javascript .js .jsx .mjs node npm npx pnpm yarn bun eslint prettier biome jest vitest react console.log',
};

const CATEGORIES: Record<string, string> = {
  security: 'secret credential password .env api-key',
  workflow: 'before after',
  'python-pkg': 'pip pip3 uv poetry pipenv conda',
  'js-pkg': 'npm npx pnpm yarn bun',
  'version-control': 'git commit push branch rebase merge pr co-author co-authored-by worktree gh',
  testing: 'test testing jest vitest pytest mock coverage xunit',
  documentation: 'doc documentation readme readme.md changelog changelog.md docstring jsdoc',
  naming: 'name named naming prefix suffix camelcase pascalcase kebab-case snake_case',
  architecture: 'architecture layer module folder directory dependency repository handler service',
  'code-style': 'comment indent tab quote semicolon import export type format lint class function const var',
  communication: 'answer reply respond response explain summary emoji ask',
  'tool-preference': 'instead prefer use',
};

/** The stack and category a rule is listed under. */
export function topicOf(rule: string): Topic {
  const words = new Set<string>();
  for (const word of rule.toLowerCase().match(/[@.]?[\p{L}\p{N}][\p{L}\p{N}#+_.-]*/gu) ?? []) {
    const bare = word.endsWith('.') ? word.slice(0, -1) : word;
    words.add(bare).add(bare.replace(/(?:(?<=sh|ch|ss)e)?s$/, ''));
    if (bare.includes('.')) words.add(bare.slice(bare.lastIndexOf('.')));
  }
  return { stack: firstMatch(STACKS, words) ?? 'cross-stack', category: firstMatch(CATEGORIES, words) ?? 'general' };
}

function firstMatch(table: Record<string, string>, words: Set<string>): string | undefined {
  return Object.entries(table).find(([, cues]) => cues.split(' ').some((cue) => words.has(cue)))?.[0];
}
