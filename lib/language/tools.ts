import { wordsOf } from '../guards/shell/options.ts';

/** Programs that do one job, and the words by which "for …" names all of that job rather than a part of it. */
const FAMILIES = [
  {
    programs: 'npm pnpm yarn bun npx pnpx bunx deno node',
    job: 'packages? dep\\w* install\\w* manage\\w* scripts? node js javascript',
  },
  {
    programs: 'pip pip3 uv uvx poetry pipenv conda mamba micromamba pdm pipx pixi rye hatch virtualenv python python3',
    job: 'packages? dep\\w* install\\w* manage\\w* python env\\w* venvs?',
  },
  { programs: 'grep rg ag ack ast-grep', job: 'search\\w* code text files? codebase' },
  { programs: 'find fd fdfind', job: 'search\\w* find\\w* files? look\\w* up' },
  { programs: 'docker podman nerdctl docker-compose podman-compose buildah', job: 'containers? images? build\\w*' },
  {
    programs:
      'jest vitest mocha ava pytest unittest nose tox nox rspec minitest karma jasmine gotestsum phpunit pest cypress playwright',
    job: 'test\\w* unit',
  },
  {
    programs: 'eslint biome prettier oxlint tslint dprint ruff black flake8 pylint isort autopep8 yapf gofmt gofumpt',
    job: 'lint\\w* format\\w* python',
  },
  { programs: 'mypy pyright basedpyright pyrefly ty tsc vue-tsc tsgo', job: 'type\\w* check\\w*' },
  { programs: 'tsx ts-node nodemon', job: 'scripts? typescript ts files?' },
  {
    programs: 'make just task mvn mvnw gradle gradlew bazel bazelisk cmake ninja meson rake ant sbt',
    job: 'build\\w* tasks?',
  },
  { programs: 'terraform tofu terragrunt pulumi', job: 'infra\\w*' },
  { programs: 'curl wget http httpie xh', job: 'http requests? download\\w*' },
  { programs: 'rm trash trash-put', job: 'delet\\w* remov\\w* files?' },
  { programs: 'apt apt-get brew yum dnf pacman nix port', job: 'packages? install\\w* system' },
  { programs: 'nvm fnm mise asdf volta pyenv rbenv', job: 'versions? node manage\\w*' },
  { programs: 'git jj hg svn', job: 'version control' },
  { programs: 'ls eza exa', job: 'list\\w* files?' },
  { programs: 'cat bat', job: 'read\\w* view\\w* files?' },
  { programs: 'sed gsed sd awk gawk perl', job: 'replac\\w*' },
  { programs: 'gh glab hub', job: 'github gitlab prs? issues?' },
  { programs: 'sudo doas su', job: 'root' },
  { programs: 'gcc g++ clang clang++', job: 'compil\\w* build\\w*' },
  { programs: 'cabal stack', job: 'build\\w* haskell' },
  { programs: 'kubectl oc k3s microk8s', job: 'kubernetes k8s cluster' },
  { programs: 'psql pgcli', job: 'postgres db database quer\\w*' },
  { programs: 'flutter fvm', job: 'flutter' },
].map(({ programs, job }) => ({ programs: wordsOf(programs), job: wordsOf(job) }));

const TOOLS = wordsOf(`helm gcloud gsutil az rustup composer gem redis-cli mongosh dropdb drizzle-kit
  flyctl wrangler ansible-playbook twine chmod chown kill killall pkill scp rsync dd mkfs systemctl reboot shutdown crontab
  vim nano jq yq golangci-lint rubocop shellcheck pre-commit swiftlint phpstan ctest xcodebuild manage.py artisan
  django-admin pg_restore pg_dump kustomize eksctl doctl argocd skaffold minikube vagrant packer fastlane adb ng tuist goreleaser
  semantic-release sqlx diesel goose dbmate liquibase typeorm dbt protoc buf launchctl iptables shred mv cp tmux pm2 ngrok`);

/** Also languages, services or libraries: "don't use Firebase" is a choice of design, not of command. */
const TECHNOLOGIES =
  wordsOf(`aws cargo go dotnet php ruby bundle rails mix swift pod flutter dart java mysql sqlite3 prisma alembic
  supabase knex sequelize flyway vercel netlify fly heroku firebase serverless sam cdk ansible turbo nx lerna changeset vite
  next webpack expo eas railway amplify convex stripe nuxt astro ssh python node http`);

/** Also everyday words, so that a sentence must show that it means the program. */
const ENGLISH = wordsOf(
  'find make just task go next kill black cat port fly mix pod bundle http node trash swift rails gem nose pest ninja hatch changeset reboot shutdown stack ant hub karma goose',
);

const SPELLED_OUT: Record<string, string> = {
  ripgrep: 'rg',
  maven: 'mvn',
  opentofu: 'tofu',
  homebrew: 'brew',
  jujutsu: 'jj',
  nodejs: 'node',
  anaconda: 'conda',
  'node.js': 'node',
};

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

export function knownProgram(word: string): string | undefined {
  const lower = word.toLowerCase();
  const name = Object.hasOwn(SPELLED_OUT, lower) ? SPELLED_OUT[lower] : lower;
  return [...FAMILIES.flatMap(({ programs }) => programs), ...TOOLS, ...TECHNOLOGIES].find(
    (program) => program === name,
  );
}

export function isEnglish(program: string): boolean {
  return ENGLISH.includes(program);
}

export function isTechnology(program: string): boolean {
  return TECHNOLOGIES.includes(program);
}

export function areRivals(one: string, other: string): boolean {
  return one !== other && FAMILIES.some(({ programs }) => programs.includes(one) && programs.includes(other));
}

/** Whether "for installing packages" is everything that this program is used for. */
export function isWholeJob(purpose: string, program: string): boolean {
  const job = FAMILIES.find(({ programs }) => programs.includes(program))?.job ?? [];
  const words = wordsOf(purpose.toLowerCase()).filter(
    (word) =>
      !/^(?:for|to|as|when|the|our|all|any|and|or|you|need|re|run|running|stuff|things|commands|operations|with|anything|everything|related|new|add|adding|work|working)$/.test(
        word,
      ),
  );
  return words.every((word) => job.some((pattern) => new RegExp(`^${pattern}$`).test(word)));
}
