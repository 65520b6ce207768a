import { lookUp, optionsOf, wordsOf } from '../shell/options.ts';
import { matchesCommand, TEXT_PROGRAMS } from '../shell/pattern.ts';
import type { Step } from '../shell/step.ts';
import { formsOf } from '../shell/wrappers.ts';

/** Scripts that projects use to run everything. */
const ALL_CHECKS = 'check checks verify validate ci precommit pre-commit preflight';

/** For a rule that says "the tests" and no command: the programs, and words in script names, that count. */
const NAMED_CHECKS: Record<string, string> = {
  '<tests>': `test tests t spec e2e pytest unittest tox nox jest vitest mocha ava rspec phpunit pest ctest nextest bats
    runtests verify validate ci check`,
  '<linter>': `lint eslint biome oxlint ruff flake8 pylint clippy vet rubocop shellcheck stylelint swiftlint ktlint
    phpcs credo staticcheck ${ALL_CHECKS}`,
  '<typecheck>': `typecheck types type tsc tsgo mypy pyright ty build phpstan ${ALL_CHECKS}`,
  '<formatter>': `format fmt prettier biome black gofmt goimports rustfmt dprint spotless pint fix ${ALL_CHECKS}`,
  '<build>': 'build compile tsc package assemble make xcodebuild verify ci',
};

/** They take a folder called `test` as an argument without running anything in it. */
const NO_CHECKS = new Set([
  ...TEXT_PROGRAMS,
  ...wordsOf('git gh cd ls cat head tail find rm mkdir touch cp mv wc tee diff tree chmod'),
]);

export function isNamedCheck(check: string): boolean {
  return Object.hasOwn(NAMED_CHECKS, check);
}

export function runsCheck(check: string, step: Step): boolean {
  const names = lookUp(NAMED_CHECKS, check);
  if (!names) return spellingsOf(check).some((pattern) => matchesCommand(pattern, step));
  return step.forms.some((form) => {
    const { program, operands, flags } = optionsOf(form);
    const installs =
      /^(?:add|install|i|remove|ci)$/.test(operands[0] ?? '') && program !== 'make' && program !== 'biome';
    if (NO_CHECKS.has(program) || installs || flags.has('--version') || flags.has('--help')) return false;
    const scripts = operands.slice(0, 3).filter((operand) => !operand.includes('/'));
    const words = [program, ...scripts, flags.has('--test') ? 'test' : '']
      .join(' ')
      .toLowerCase()
      .split(/[\s:._]|-(?!commit)/);
    // `cargo check` and `ruff check` run no tests; `make check` does.
    const own =
      /^(?:cargo|ruff|biome|terraform)$/.test(program) && check === '<tests>' ? ['check', 'validate', 'ci'] : [];
    return wordsOf(names).some((name) => words.includes(name) && !own.includes(name));
  });
}

/** `npx tsc` is also run by `pnpm exec tsc`, and `ruff check .` by `ruff check`. */
function spellingsOf(check: string): string[] {
  const words = wordsOf(check).filter((word) => word !== '.');
  const isScriptName = /^(?:pnpm|yarn|bun)$/.test(words[0] ?? '') && !/^(?:exec|dlx|x)$/.test(words[1] ?? '');
  return (isScriptName ? [words] : formsOf(words)).map((form) => form.join(' '));
}
