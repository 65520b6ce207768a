import { managersOf } from './package-managers.ts';

const wordsOf = (text: string): string[] => text.match(/\S+/g) ?? [];

/** The words by which "for …" names all of a kind of work rather than a part of it. A `*` stands for any ending. */
const PURPOSES = {
  javascript: 'package packages dep* install* manage* script scripts node js javascript',
  python: 'package packages dep* install* manage* python env* venv venvs',
  search: 'search* code text file files codebase',
  find: 'search* find* file files look* up',
  containers: 'container containers image images build*',
  tests: 'test* unit',
  lint: 'lint* format* python',
  types: 'type* check*',
  typescript: 'script scripts typescript ts file files',
  build: 'build* task tasks',
  infrastructure: 'infra*',
  http: 'http request requests download*',
  delete: 'delet* remov* file files',
  system: 'package packages install* system',
  versions: 'version versions node manage*',
  history: 'version control',
  list: 'list* file files',
  view: 'read* view* file files',
  replace: 'replac*',
  forge: 'github gitlab pr prs issue issues',
  root: 'root',
  compile: 'compil* build*',
  haskell: 'build* haskell',
  kubernetes: 'kubernetes k8s cluster',
  postgres: 'postgres db database quer*',
  flutter: 'flutter',
};

export type ToolGroup = {
  job: string;
  tools: string[];
  /** A project picks one, so a rule that chooses one of them replaces a rule that chose another. */
  exclusive?: true;
  /** Groups with one purpose stand in for each other. A group without one holds libraries or settings, not commands. */
  purpose?: keyof typeof PURPOSES;
  /** Groups in one area do different jobs, yet people choose between them: "use jq, not grep". */
  area?: 'scripts' | 'files' | 'checks' | 'tasks' | 'network';
  /** Words that go without saying next to these tools. */
  implies?: string;
  /** The stack under which a rule about them is listed. */
  stack?: string;
};

const MANAGES = 'package manager manage management dependency install';

type Details = Omit<ToolGroup, 'job' | 'tools'>;
const anyOf = (job: string, tools: string, details?: Details): ToolGroup => ({
  job,
  tools: wordsOf(tools),
  ...details,
});
const oneOf = (job: string, tools: string, details?: Details): ToolGroup =>
  anyOf(job, tools, { ...details, exclusive: true });

// biome-ignore format: one group to a line
export const TOOL_GROUPS: ToolGroup[] = [
  oneOf('JavaScript package manager', managersOf('JavaScript').join(' '), { purpose: 'javascript', stack: 'javascript', implies: MANAGES }),
  oneOf('JavaScript package runner', 'npx pnpx bunx', { purpose: 'javascript', stack: 'javascript', area: 'scripts' }),
  anyOf('JavaScript runtime', 'node bun deno', { purpose: 'javascript', stack: 'javascript', area: 'scripts' }),
  anyOf('TypeScript runner', 'tsx ts-node nodemon', { purpose: 'typescript', area: 'scripts' }),
  oneOf('Python package manager', `${managersOf('Python').join(' ')} pip3 conda`, { purpose: 'python', stack: 'python', implies: `python ${MANAGES}` }),
  anyOf('Python environment', 'python python3 uvx pipx mamba micromamba pixi rye hatch virtualenv venv', { purpose: 'python', stack: 'python' }),
  oneOf('JavaScript test runner', 'jest vitest mocha ava jasmine', { purpose: 'tests', stack: 'javascript', implies: 'test runner framework' }),
  oneOf('Python test runner', 'pytest unittest nose', { purpose: 'tests', stack: 'python', implies: 'python test runner framework' }),
  oneOf('Ruby test runner', 'rspec minitest', { purpose: 'tests', stack: 'ruby', implies: 'test runner framework' }),
  oneOf('.NET test runner', 'xunit nunit mstest', { stack: 'dotnet', implies: 'test framework' }),
  oneOf('browser driver', 'playwright cypress selenium puppeteer', { purpose: 'tests' }),
  anyOf('other test runner', 'tox nox karma gotestsum phpunit pest', { purpose: 'tests' }),
  oneOf('JavaScript linter', 'eslint biome oxlint tslint', { purpose: 'lint', stack: 'javascript' }),
  oneOf('JavaScript formatter', 'prettier biome dprint', { purpose: 'lint', stack: 'javascript' }),
  oneOf('Python linter', 'ruff flake8 pylint', { purpose: 'lint', stack: 'python', area: 'checks', implies: 'python' }),
  anyOf('Python formatter', 'black isort autopep8 yapf', { purpose: 'lint', stack: 'python', area: 'checks' }),
  oneOf('Go formatter', 'gofmt gofumpt', { purpose: 'lint', stack: 'go' }),
  oneOf('Python type checker', 'mypy pyright basedpyright pyrefly ty', { purpose: 'types', stack: 'python', area: 'checks' }),
  anyOf('TypeScript type checker', 'tsc vue-tsc tsgo', { purpose: 'types', stack: 'typescript' }),
  oneOf('task runner', 'make just task', { purpose: 'build', area: 'tasks' }),
  oneOf('Java build tool', 'mvn mvnw gradle gradlew', { purpose: 'build', stack: 'java' }),
  anyOf('other build tool', 'bazel bazelisk cmake ninja meson rake ant sbt', { purpose: 'build' }),
  anyOf('Haskell build tool', 'cabal stack', { purpose: 'haskell' }),
  anyOf('C compiler', 'gcc g++ clang clang++', { purpose: 'compile', stack: 'cpp' }),
  anyOf('Flutter launcher', 'flutter fvm', { purpose: 'flutter' }),
  anyOf('version manager', 'nvm fnm mise asdf volta pyenv rbenv', { purpose: 'versions', area: 'tasks' }),
  anyOf('system package manager', 'apt apt-get brew yum dnf pacman nix port', { purpose: 'system' }),
  oneOf('container engine', 'docker podman nerdctl', { purpose: 'containers' }),
  anyOf('container helper', 'docker-compose podman-compose buildah', { purpose: 'containers' }),
  oneOf('infrastructure tool', 'terraform tofu pulumi', { purpose: 'infrastructure' }),
  anyOf('infrastructure wrapper', 'terragrunt', { purpose: 'infrastructure' }),
  anyOf('Kubernetes client', 'kubectl oc k3s microk8s helm', { purpose: 'kubernetes' }),
  anyOf('Postgres client', 'psql pgcli', { purpose: 'postgres', stack: 'sql' }),
  anyOf('version control', 'git jj hg svn', { purpose: 'history' }),
  anyOf('forge client', 'gh glab hub', { purpose: 'forge', area: 'network' }),
  oneOf('HTTP command', 'curl wget http httpie xh', { purpose: 'http', area: 'network' }),
  oneOf('text search', 'grep egrep rg ag ack', { purpose: 'search', area: 'files', implies: 'search' }),
  anyOf('syntax search', 'ast-grep', { purpose: 'search', area: 'files' }),
  oneOf('file search', 'find fd fdfind', { purpose: 'find', area: 'files' }),
  anyOf('file lister', 'ls eza exa', { purpose: 'list', area: 'files' }),
  anyOf('file viewer', 'cat bat', { purpose: 'view', area: 'files' }),
  anyOf('stream editor', 'sed gsed sd awk gawk perl', { purpose: 'replace', area: 'files' }),
  anyOf('data query', 'jq yq', { area: 'files' }),
  anyOf('file remover', 'rm trash trash-put', { purpose: 'delete' }),
  anyOf('way to root', 'sudo doas su', { purpose: 'root' }),
  anyOf('shell', 'bash zsh fish powershell pwsh'),
  oneOf('bundler', 'webpack vite parcel rspack', { implies: 'bundler' }),
  oneOf('date library', 'moment dayjs date-fns luxon', { implies: 'date' }),
  oneOf('JavaScript logger', 'pino winston bunyan log4js', { implies: 'log logger' }),
  oneOf('Python logger', 'structlog loguru', { stack: 'python', implies: 'log logger' }),
  oneOf('.NET logger', 'serilog nlog log4net', { stack: 'dotnet', implies: 'log logger' }),
  anyOf('HTTP library', 'requests httpx aiohttp axios fetch'),
  anyOf('indentation', 'tabs spaces'),
];

/** Commands that have no rival. */
const OTHER_PROGRAMS = wordsOf(`gcloud gsutil az rustup composer gem redis-cli mongosh dropdb drizzle-kit
  flyctl wrangler ansible-playbook twine chmod chown kill killall pkill scp rsync dd mkfs systemctl reboot shutdown crontab
  vim nano jq yq golangci-lint rubocop shellcheck pre-commit swiftlint phpstan ctest xcodebuild manage.py artisan
  django-admin pg_restore pg_dump kustomize eksctl doctl argocd skaffold minikube vagrant packer fastlane adb ng tuist goreleaser
  semantic-release sqlx diesel goose dbmate liquibase typeorm dbt protoc buf launchctl iptables shred mv cp tmux pm2 ngrok`);

/** Also languages, services or libraries: "don't use Firebase" is a choice of design, not of command. */
const TECHNOLOGIES =
  wordsOf(`aws cargo go dotnet php ruby bundle rails mix swift pod flutter dart java mysql sqlite3 prisma alembic
  supabase knex sequelize flyway vercel netlify fly heroku firebase serverless sam cdk ansible turbo nx lerna changeset vite
  next webpack expo eas railway amplify convex stripe nuxt astro ssh python node http venv selenium puppeteer`);

/** Also everyday words, so that a sentence must show that it means the program. */
const ENGLISH = wordsOf(
  `find make just task go next kill black cat port fly mix pod bundle http node trash swift rails gem nose pest ninja hatch changeset reboot shutdown stack ant hub karma goose
  bat fish fetch requests moment tabs spaces`,
);

export const SPELLED_OUT: Record<string, string> = {
  ripgrep: 'rg',
  maven: 'mvn',
  opentofu: 'tofu',
  homebrew: 'brew',
  jujutsu: 'jj',
  nodejs: 'node',
  anaconda: 'conda',
  'node.js': 'node',
};

/** Words of a "for …" that narrow nothing. */
const ANY_PURPOSE =
  wordsOf(`for to as when the our all any and or you need re run running stuff things commands operations
  with anything everything related new add adding work working`);

export const SUBCOMMANDS =
  wordsOf(`install i ci add remove uninstall update upgrade link publish run test build dev start check lint fmt format
  vet clippy push pull fetch commit reset rebase merge stash clean checkout restore switch revert cherry-pick tag branch config apply
  destroy delete deploy migrate prune compose up down system volume exec rm get audit fix db pr release create drop sync generate
  worktree filter-branch submodule nextest seed flush import state s3 mod tidy typecheck verify edit
  yank unpublish downgrade rollback restart stop kill init serve server upload login logout scale rollout drain patch set unset
  taint state rmi image container cache self sql wipe purge pop am gc global`);

/** What naming one package manager rules out. */
export const RIVALS: Record<string, string[]> = {
  pnpm: ['npm install', 'npm ci', 'npm uninstall', 'npm test', 'npm run', 'yarn', 'bun install', 'bun add'],
  yarn: ['npm install', 'npm ci', 'npm uninstall', 'npm test', 'npm run', 'pnpm', 'bun install', 'bun add'],
  bun: ['npm install', 'npm ci', 'npm uninstall', 'npm test', 'npm run', 'yarn', 'pnpm'],
  npm: ['yarn', 'pnpm', 'bun install', 'bun add'],
  uv: ['pip install', 'poetry add', 'poetry install', 'pipenv install'],
  poetry: ['pip install', 'uv add', 'pipenv install'],
};

/** The command that a word names. */
export function knownProgram(word: string): string | undefined {
  const name = toolName(word);
  const isCommand = groupsOf(name).some(({ purpose }) => purpose);
  return isCommand || OTHER_PROGRAMS.includes(name) || TECHNOLOGIES.includes(name) ? name : undefined;
}

/** Whether a text names a tool that has rivals, by a name that is no everyday word. */
export function namesTool(text: string): boolean {
  return namesIn(text).some((name) => !isEnglish(name) && groupsOf(name).length > 0);
}

/** Whether one text names a tool, and the other one that people use in its place. */
export function namesRivals(left: string, right: string): boolean {
  const others = namesIn(right);
  return namesIn(left).some((one) => others.some((other) => areRivals(one, other, 'area')));
}

export function isEnglish(program: string): boolean {
  return ENGLISH.includes(program);
}

export function isTechnology(program: string): boolean {
  return TECHNOLOGIES.includes(program);
}

/** Whether two tools compete: in one exclusive group, for one purpose, or at the loosest in one area. */
export function areRivals(one: string, other: string, within: 'exclusive' | 'purpose' | 'area' = 'purpose'): boolean {
  const compete = (a: ToolGroup, b: ToolGroup): boolean => {
    if (within === 'exclusive') return a === b && a.exclusive === true;
    const share = (field: 'purpose' | 'area'): boolean => a[field] !== undefined && a[field] === b[field];
    return a === b || share('purpose') || share(within);
  };
  return one !== other && groupsOf(one).some((a) => groupsOf(other).some((b) => compete(a, b)));
}

/** Whether "for installing packages" is everything that this program is used for. */
export function isWholeJob(purpose: string, program: string): boolean {
  const job = groupsOf(program).flatMap((group) => (group.purpose ? wordsOf(PURPOSES[group.purpose]) : []));
  return wordsOf(purpose.toLowerCase()).every(
    (word) =>
      ANY_PURPOSE.includes(word) ||
      job.some((known) => (known.endsWith('*') ? word.startsWith(known.slice(0, -1)) : word === known)),
  );
}

function groupsOf(tool: string): ToolGroup[] {
  return TOOL_GROUPS.filter(({ tools }) => tools.includes(tool));
}

function namesIn(text: string): string[] {
  return (text.match(/[a-z][a-z\d-]*/gi) ?? []).map(toolName);
}

function toolName(word: string): string {
  const lower = word.toLowerCase();
  return (Object.hasOwn(SPELLED_OUT, lower) && SPELLED_OUT[lower]) || lower;
}
