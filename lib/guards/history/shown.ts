// Whether a check whose exit status was lost, in a pipe or a chain, is shown by its output to have passed.

import { posix } from 'node:path';
import { isCommandClass, isInClass, runsCheck } from '../command-classes.ts';
import { hasFlag, lookUp, type Options, optionsOf, valuesOf, wordsOf } from '../shell/options.ts';
import { innermost, type Step } from '../shell/step.ts';
import type { SituationWithParser } from '../situation.ts';
import { RUNNERS, type Runner, type Summary } from './runners.ts';
import { chainOf, stepsInside } from './scripts.ts';

const JOBS = ['<tests>', '<linter>', '<typecheck>', '<formatter>', '<build>'];
const RUNNER_PROGRAMS = new Set(Object.values(RUNNERS).flatMap(({ programs }) => wordsOf(programs)));
/** They run any script, so their name does not tell which runner it starts. */
const GENERAL = /^(?:bun|node|tsx|deno)$/;
const MANY_PACKAGES = /^(?:p?npm|yarn|bun|lerna) (?:.* )?(?:-r|--recursive|-ws|--workspaces|workspaces)(?: |$)|^lerna /;
/** Flags with which grep prints something other than all the lines that match. */
const LOSSY_GREP = ['-o', '-c', '-q', '-l', '-m', '-f', '--only-matching', '--count', '--max-count'];
/** The host trims blank lines, which `head` and `tail` have counted. */
const TRIMMED_LINES = 1;

export function isShownToPass(step: Step, check: string, steps: Step[], { passed, lines }: Summary): boolean {
  const filters = filtersOf(step, steps);
  return [...new Set(passed)].some((name) => {
    const runner = lookUp(RUNNERS, name);
    if (!runner || !mayPrint(step, runner) || (runner.job && isCommandClass(check) && runner.job !== check))
      return false;
    // Two runs need two totals.
    const totals = passed.filter((other) => other === name).length;
    const runs = steps.filter((other) => other === step || isRival(other, step, runner, passed));
    if (totals < runs.length) return false;
    const isOnePart =
      (runner.isPartial && !endsWithFailure(name, step, totals)) ||
      (!!runner.job && step.forms.some((form) => MANY_PACKAGES.test(form.join(' '))));
    return filters.every((filter) => keepsFailures(filter, runner, isOnePart, lines));
  });
}

/** In a script that is `a && b && c`, a total that only `c` prints shows that all three have passed. */
export function isChainShownToPass(
  step: Step,
  steps: Step[],
  { passed, lines }: Summary,
  situation: SituationWithParser,
): boolean {
  const chain = chainOf(step, situation);
  const filters = filtersOf(step, steps);
  return passed.some((name) => {
    const runner = lookUp(RUNNERS, name);
    if (!runner) return false;
    const isRunner = (inner: Step): boolean => wordsOf(runner.programs).includes(innermost(inner)[0] ?? '');
    const first = chain.findIndex(isRunner);
    if (first < 0 || first < chain.length - 1) return false;
    const mayRun = (other: Step): boolean => mayPrint(other, runner) || stepsInside(other, situation).some(isRunner);
    const others = steps.filter((other) => other !== step && mayRun(other));
    if (passed.filter((other) => other === name).length <= others.length) return false;
    return filters.every((filter) => keepsFailures(filter, runner, runner.isPartial === true, lines));
  });
}

/** A step that names a runner prints only that one's totals. A script may print those of any that does its job. */
function mayPrint(step: Step, { job, programs, isDirect }: Runner): boolean {
  if (!(job ? [job] : JOBS).some((name) => runsCheck(name, step))) return false;
  const [program = '', subcommand] = innermost(step);
  if (isDirect) return step.forms.some(([own = '']) => wordsOf(programs).includes(own));
  if (GENERAL.test(program) && subcommand !== 'test') return true;
  return wordsOf(programs).includes(program) || !RUNNER_PROGRAMS.has(program);
}

/** Whether a total could be the other step's. Beside `npm test`, that of a test runner is hardly from `npm run validate`. */
function isRival(other: Step, step: Step, runner: Runner, passed: string[]): boolean {
  if (!mayPrint(other, runner)) return false;
  return runner.job ? isInClass(runner.job, other) || !isInClass(runner.job, step) : !hasOwnTotal(other, passed);
}

function hasOwnTotal(step: Step, passed: string[]): boolean {
  return Object.entries(RUNNERS).some(
    ([name, runner]) => runner.job && passed.includes(name) && mayPrint(step, runner),
  );
}

/** Cargo stops at the first target that fails, and go closes a failed run of several packages with `FAIL`. */
function endsWithFailure(name: string, step: Step, totals: number): boolean {
  const words = innermost(step);
  if (name === 'cargo') return totals > 1 && !words.includes('--no-fail-fast');
  return name === 'go' && (totals > 1 || (words[0] === 'go' && !words.some((word) => word.endsWith('...'))));
}

/** The commands that the step's output went through, by a pipe or by way of a file. */
function filtersOf(step: Step, steps: Step[]): string[][] {
  const logs = step.redirects.flatMap(({ path, mode }) => (mode === 'read' ? [] : posix.basename(path)));
  const chain = [step];
  for (const later of steps.slice(steps.indexOf(step) + 1)) {
    const readsLog = innermost(later).some((word) => logs.includes(posix.basename(word)));
    if (readsLog || (later.pipedFrom && chain.includes(later.pipedFrom))) chain.push(later);
  }
  return chain.slice(1).map(innermost);
}

function keepsFailures(filter: string[], runner: Runner, isOnePart: boolean, lines: number): boolean {
  const options = optionsOf(filter);
  const { program } = options;
  if (program === 'head' || program === 'tail') {
    const count = Number(/(?:^| )(?:-n ?|--lines=|-)(\d+)/.exec(filter.join(' '))?.[1] ?? 10);
    const isWhole = lines + TRIMMED_LINES < count && !hasFlag(options, '-c');
    return isWhole || (program === 'tail' && !isOnePart);
  }
  if (program === 'grep' || program === 'rg') {
    const failures = runner.failures ?? (isOnePart ? ['1 failed'] : undefined);
    return !hasFlag(options, ...LOSSY_GREP) && (failures?.some((line) => letsThrough(options, line)) ?? true);
  }
  return (
    /^(?:cat|tee|sort|uniq|rm)$/.test(program) ||
    (program === 'sed' && /^s.\\(?:x1b|033|e)/i.test(options.operands[0] ?? ''))
  );
}

function letsThrough(options: Options, line: string): boolean {
  const given = valuesOf(options, '-e', '--regexp');
  const source = (given.length > 0 ? given : options.operands.slice(0, 1)).join('|').replaceAll('\\|', '|');
  try {
    return new RegExp(source, hasFlag(options, '-i') ? 'i' : '').test(line) !== hasFlag(options, '-v');
  } catch {
    return false;
  }
}
