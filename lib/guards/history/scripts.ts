// What a project's own scripts run: those of package.json, a Makefile's targets, and Husky's pre-commit hook.

import { resolvePath } from '../paths.ts';
import { escapeRegex } from '../regex.ts';
import { hasFlag, lookUp, optionsOf, wordsOf } from '../shell/options.ts';
import type { Step } from '../shell/step.ts';
import type { SituationWithParser } from '../situation.ts';

const MOST_STEPS = 60;
/** Any other flag may choose another package or folder, or turn the run into a rehearsal. */
const PLAIN_CALL = /^(p?npm|yarn|bun|make)(?: -s| --silent)?( run)?(?: -s| --silent)? (\w[\w:.-]*)$/;

/** The steps inside a script that succeed whenever it does, in order, each followed by those inside it. */
export function stepsInside(step: Step, situation: SituationWithParser, seen = new Set<string>()): Step[] {
  const script = scriptOf(step, situation);
  if (!script || seen.has(script) || seen.size > MOST_STEPS) return [];
  seen.add(script);
  return stepsOf(script, step.cwd, situation, seen);
}

/** The commands of a script that is nothing but `a && b && c`, with the scripts that it calls written out. */
export function chainOf(step: Step, situation: SituationWithParser): Step[] {
  const all = [step, ...stepsInside(step, situation)];
  if (all.some((inner) => /[;|\n]|(?<![&>])&(?!&)/.test(scriptOf(inner, situation) ?? ''))) return [];
  return all.slice(1).filter((inner) => !scriptOf(inner, situation));
}

/** The steps that must succeed for this commit to be made. Husky runs its hooks with `sh -e`, executable or not. */
export function stepsOfCommitHook(commit: Step, situation: SituationWithParser): Step[] {
  const { root, fileText } = situation;
  const [words = []] = commit.forms;
  const isSkipped = hasFlag(optionsOf(words), '-n', '--no-verify') || commit.env?.HUSKY !== undefined;
  if (words[1] !== 'commit' || isSkipped) return [];
  const textOf = (path: string): string => fileText?.(resolvePath(root, path)) ?? '';
  if (!/^\s*hooksPath = \.husky\/_\s*$/m.test(textOf('.git/config')) || !textOf('.husky/_/pre-commit')) return [];
  const hook = textOf('.husky/pre-commit');
  return /\bexit\b/.test(hook) ? [] : stepsOf(`set -e\n${hook}`, root, situation, new Set());
}

function stepsOf(script: string, cwd: string, situation: SituationWithParser, seen: Set<string>): Step[] {
  const { proven } = situation.parseShell(script, { cwd, root: situation.root });
  return proven.slice(0, MOST_STEPS).flatMap((inner) => [inner, ...stepsInside(inner, situation, seen)]);
}

function scriptOf({ forms, cwd }: Step, { fileText }: SituationWithParser): string | undefined {
  const [, program, run, name = ''] = forms.map((form) => PLAIN_CALL.exec(form.join(' '))).find(Boolean) ?? [];
  if (!program) return undefined;
  if (program === 'make') return recipeOf(name, fileText?.(resolvePath(cwd, 'Makefile')) ?? '');
  // `npm ci` and `bun test` are the programs' own commands, whatever the scripts are called.
  if (!run && (program === 'npm' ? name !== 'test' : program === 'bun' && /^(?:test|build)$/.test(name)))
    return undefined;
  try {
    const script: unknown = lookUp(
      JSON.parse(fileText?.(resolvePath(cwd, 'package.json'))?.trim() ?? '').scripts,
      name,
    );
    return typeof script === 'string' ? script : undefined;
  } catch {
    return undefined;
  }
}

/** Make stops at the first line that fails, unless that line starts with `-`. */
function recipeOf(target: string, makefile: string): string | undefined {
  const rule = new RegExp(`^${escapeRegex(target)} *:(?!=)([^#\\n]*).*((?:\\n\\t.*)*)`, 'm');
  const [, needs, recipe = ''] = rule.exec(makefile.replaceAll('\r', '').replaceAll('\\\n', ' ')) ?? [];
  const lines = recipe.split(/\n\t@?/).filter((line) => /^[^-#]/.test(line));
  return [...wordsOf(needs).map((name) => `make ${name}`), ...lines.map((line) => `( ${line} )`)]
    .join(' && ')
    .replaceAll('$(MAKE)', 'make');
}
