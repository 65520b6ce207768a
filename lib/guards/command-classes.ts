// Names such as `<tests>` for all the commands that do one job.

import { MANAGERS } from '../language/package-managers.ts';
import { hasFlag, lookUp, type Options, optionsOf, wordsOf } from './shell/options.ts';
import { matchesCommand, TEXT_PROGRAMS } from './shell/pattern.ts';
import type { Step } from './shell/step.ts';
import { formsOf } from './shell/wrappers.ts';

type CommandClass = {
  title: string;
  /** Command patterns, with commas between them. */
  commands?: string;
  /** Names of scripts and targets. `test` also covers `test:unit`. */
  scripts?: string;
  /** Words in a command that may well do the job, and so get the benefit of the doubt where the job is required. */
  likely?: string;
  holds?: (step: Step, steps: Step[]) => boolean;
  keywords?: string[][];
};

/** Scripts that projects use to run everything. */
const ALL_CHECKS = 'check checks verify validate ci precommit pre-commit preflight';
const TASK_RUNNERS = new Set(
  wordsOf('npm pnpm yarn bun deno make just task mise turbo nx lerna composer rake poe mvn mvnw gradle gradlew sbt'),
);
const GIT_WRITES = wordsOf(`add am apply checkout cherry-pick clean commit merge mv pull push rebase reset restore
  revert rm stash switch tag`);

const CLASSES: Record<string, CommandClass> = {
  '<tests>': {
    title: 'the tests',
    commands: `pytest, unittest, tox, nox, jest, vitest, mocha, ava, rspec, phpunit, pest, ctest, bats, go test, npm test,
      cargo test, cargo nextest, dotnet test, swift test, mix test, flutter test, dart test, rails test, node --test,
      playwright test, cypress run, manage.py test, artisan test, bazel test, gotestsum`,
    scripts: 'test tests spec e2e',
    likely: `test tests t spec e2e pytest unittest tox nox jest vitest mocha ava rspec phpunit pest ctest nextest bats
      runtests verify validate ci check`,
  },
  '<linter>': {
    title: 'the linter',
    commands: `eslint, biome lint, biome check, biome ci, oxlint, ruff check, flake8, pylint, cargo clippy, go vet, rubocop,
      golangci-lint, shellcheck, stylelint, swiftlint, ktlint, phpcs, mix credo, staticcheck, next lint`,
    scripts: 'lint',
    likely: `lint eslint biome oxlint ruff flake8 pylint clippy vet rubocop shellcheck stylelint swiftlint ktlint
      phpcs credo staticcheck ${ALL_CHECKS}`,
  },
  '<typecheck>': {
    title: 'the typecheck',
    commands: 'tsc, tsgo, vue-tsc, svelte-check, mypy, pyright, basedpyright, ty check, phpstan, cargo check',
    scripts: 'typecheck type-check check-types check:types',
    likely: `typecheck types type tsc tsgo mypy pyright ty build phpstan ${ALL_CHECKS}`,
  },
  '<formatter>': {
    title: 'the formatter',
    commands: `prettier, biome format, black, isort, ruff format, gofmt, go fmt, goimports, rustfmt, cargo fmt, dprint,
      pint, clang-format, dotnet format, mix format, dart format, terraform fmt`,
    scripts: 'format fmt spotlessApply',
    likely: `format fmt prettier biome black gofmt goimports rustfmt dprint spotless pint fix ${ALL_CHECKS}`,
  },
  '<build>': {
    title: 'the build',
    commands: `cargo build, go build, dotnet build, swift build, next build, vite build, nuxt build, astro build, ng build,
      flutter build, bazel build, xcodebuild, tsc -b, tsc --build, cmake --build, mvn package, mvnw package,
      mvn verify, mvnw verify, mvn install, mvnw install`,
    scripts: 'build compile assemble',
    likely: 'build compile tsc package assemble make xcodebuild verify ci',
  },
  '<dev-server>': {
    title: 'a dev server',
    commands: `next dev, next start, vite $, vite dev, vite serve, nuxt dev, nuxi dev, astro dev, remix dev, ng serve, nodemon,
      webpack serve, webpack-dev-server, wrangler dev, vercel dev, netlify dev, expo start, rails server, rails s, uvicorn,
      manage.py runserver, flask run, fastapi dev, artisan serve, mix phx.server, hugo server, jekyll serve, mkdocs serve`,
    scripts: 'dev start serve bootRun spring-boot:run',
  },
  '<add-dependency>': {
    title: 'a new dependency',
    holds: (step) => step.forms.some((form) => addsDependency(optionsOf(form))),
    keywords: [['add'], ['install'], ['require'], ['go', 'get'], ['npm'], ['bun']],
  },
  '<db-reset>': {
    title: 'a database reset',
    commands: `prisma migrate reset, prisma db push --force-reset, supabase db reset, rails db:reset, rails db:drop, dropdb,
      rails db:migrate:reset, rails db:schema:load, artisan migrate:fresh, artisan migrate:refresh, artisan migrate:reset,
      artisan db:wipe, manage.py flush, manage.py reset_db, mix ecto.reset, mix ecto.drop, dotnet ef database drop,
      flyway clean, sqlx database reset, sqlx database drop, diesel database reset, typeorm schema:drop`,
    scripts: 'db:reset db-reset reset-db reset:db db:drop db:wipe migrate:reset',
  },
  '<git-write>': {
    title: 'a git command that changes the repository',
    commands: [...GIT_WRITES, 'branch -d', 'branch -D', 'branch -m', 'branch -M', 'worktree add', 'worktree remove']
      .map((subcommand) => `git ${subcommand}`)
      .join(),
    keywords: [['git']],
  },
  '<chained>': {
    title: 'chained commands',
    holds: (step) => step.chained === true,
    keywords: [['&&'], [';'], ['||'], ['\n']],
  },
};

const patterns: Record<string, [string, string][]> = {};

export const COMMAND_CLASSES = Object.keys(CLASSES);

/** They take a folder called `test` as an argument without running anything in it. */
const NO_CHECKS = new Set([
  ...TEXT_PROGRAMS,
  ...wordsOf('git gh cd ls cat head tail find rm mkdir touch cp mv wc tee diff tree chmod'),
]);

export function isCommandClass(name: string): boolean {
  return Object.hasOwn(CLASSES, name);
}

/** Whether the step surely is of the class, as a ban needs it. `steps` are all those of its line. */
export function isInClass(name: string, step: Step, steps: Step[] = [step]): boolean {
  const { scripts, holds } = lookUp(CLASSES, name) ?? {};
  if (holds) return holds(step, steps);
  if (!isCommandClass(name)) return false;
  const mayRun = (program: string): boolean => step.forms.some(([own]) => own?.startsWith(program));
  return (
    patternsOf(name).some(([program, pattern]) => mayRun(program) && matchesCommand(pattern, step)) ||
    scriptsRunBy(step).some((script) => wordsOf(scripts).some((own) => `${script}:`.startsWith(`${own}:`)))
  );
}

/** Whether the step may count as a required command or class. `make check` may well run the tests. */
export function runsCheck(check: string, step: Step): boolean {
  if (!isCommandClass(check)) return spellingsOf(check).some((pattern) => matchesCommand(pattern, step));
  const likely = wordsOf(CLASSES[check]?.likely);
  if (likely.length > 0 && NO_CHECKS.has(step.forms[0]?.[0] ?? '') && step.forms.length === 1) return false;
  return step.forms.some((form) => namesOneOf(likely, optionsOf(form), check)) || isInClass(check, step);
}

/** Lists of words. A line with a command of the class has all the words of one list. */
export function classKeywords(name: string): string[][] {
  const { scripts, keywords } = lookUp(CLASSES, name) ?? {};
  const programs = patternsOf(name).map(([program]) => program);
  return keywords ?? [...new Set([...programs, ...wordsOf(scripts)])].map((word) => [word.toLowerCase()]);
}

/** "`pnpm test`", or "the tests" for a class. */
export function describeCommand(item: string): string {
  return lookUp(CLASSES, item)?.title ?? `\`${item}\``;
}

/** Each with its program. They are kept, since a long session has thousands of steps to try them on. */
function patternsOf(name: string): [string, string][] {
  patterns[name] ??= (CLASSES[name]?.commands?.split(/,\s*/) ?? []).map((text) => [wordsOf(text)[0] ?? '', text]);
  return patterns[name];
}

function scriptsRunBy({ forms }: Step): string[] {
  return forms.flatMap((form) => {
    if (!TASK_RUNNERS.has(form[0] ?? '')) return [];
    const options = optionsOf(form);
    const { program, operands, maybeValue } = options;
    if (hasFlag(options, '--help', '--dry-run', '--version')) return [];
    if (program.startsWith('gradle')) return operands.map((task) => task.replace(/^.*:/, ''));
    if (!/^(?:p?npm|yarn|bun|deno|composer)$/.test(program)) return operands;
    // The script follows `run`, a workspace and the values of flags. What comes after it are its arguments.
    const start = operands[0] === 'workspace' ? 2 : 0;
    const named = operands.findIndex((word, at) => at >= start && !maybeValue.has(at) && !/^(?:run|task)$/.test(word));
    const afterRun = operands.indexOf('run') + 1 || operands.length;
    if (named < 0) return operands.slice(-1);
    return [operands[named] ?? '', ...(afterRun < named ? [operands[afterRun] ?? ''] : [])];
  });
}

function namesOneOf(names: string[], { program, operands, flags }: Options, check: string): boolean {
  const installs = /^(?:add|install|i|remove|ci)$/.test(operands[0] ?? '') && program !== 'make' && program !== 'biome';
  if (NO_CHECKS.has(program) || installs || flags.has('--version') || flags.has('--help')) return false;
  const scripts = operands.slice(0, 3).filter((operand) => !operand.includes('/'));
  const isTestFile = /^(?:node|tsx)$/.test(program) && /(?:^|\/)tests?\/[^/]*test[^/]*$/.test(operands[0] ?? '');
  const words = [program, ...scripts, flags.has('--test') || isTestFile ? 'test' : '']
    .join(' ')
    .toLowerCase()
    .split(/[\s:._]|-(?!commit)/);
  // `cargo check` and `ruff check` run no tests; `make check` does.
  const own =
    /^(?:cargo|ruff|biome|terraform)$/.test(program) && check === '<tests>' ? ['check', 'validate', 'ci'] : [];
  return names.some((name) => words.includes(name) && !own.includes(name));
}

/** `npx tsc` is also run by `pnpm exec tsc`, and `ruff check .` by `ruff check`. */
function spellingsOf(check: string): string[] {
  const words = wordsOf(check).filter((word) => word !== '.');
  const isScriptName = /^(?:pnpm|yarn|bun)$/.test(words[0] ?? '') && !/^(?:exec|dlx|x)$/.test(words[1] ?? '');
  return (isScriptName ? [words] : formsOf(words)).map((form) => form.join(' '));
}

/** It names a package. An install of what the project already lists, or of a global tool, adds none. */
function addsDependency(options: Options): boolean {
  const { operands, maybeValue, flags } = options;
  const program = options.program.replace(/[\d.]+$/, '');
  if (hasFlag(options, '-g', '--global', '--help', '--dry-run')) return false;
  const isPip = program === 'pip' || (program === 'uv' && operands[0] === 'pip');
  const verbs =
    isPip || MANAGERS[program]?.ecosystem === 'JavaScript' || /^(?:pipenv|expo)$/.test(program)
      ? ['add', 'install', 'i']
      : wordsOf(lookUp({ go: 'get', composer: 'require' }, program));
  if (/^(?:uv|poetry|pdm|rye|pixi|cargo|bundle|deno|dotnet|dart|flutter)$/.test(program)) verbs.push('add');
  const start = operands[0] === 'workspace' ? 2 : Number(/^(?:pip|pub|package)$/.test(operands[0] ?? ''));
  const verb = operands.findIndex((word, at) => at >= start && (verbs.includes(word) || !maybeValue.has(at)));
  if (!verbs.includes(operands[verb] ?? '')) return false;
  if (program === 'dotnet') return operands.includes('package');
  const takesPackageNext = [...flags.keys()].every((flag) =>
    /^(?:-[DEOPSUdqu]|--(?:save.*|dev|exact|upgrade|user|quiet|silent|legacy-peer-deps|force))$/.test(flag),
  );
  const isSure = operands[verb] === 'add' || takesPackageNext;
  return operands.some((word, at) => at > verb && !/^[./]|\.txt$/.test(word) && (isSure || !maybeValue.has(at)));
}
