import { inRepository } from '../../guards/paths.ts';
import { hasFlag, lookUp, optionsOf } from '../../guards/shell/options.ts';
import { parseShell } from '../../guards/shell/steps.ts';
import { MANAGERS, managerKey } from '../../language/package-managers.ts';
import type { Breach } from './check-edit.ts';
import { type Compiled, standardsInForce } from './in-force.ts';

/** With these an install goes somewhere other than the project of the current folder, or changes nothing. */
const ELSEWHERE = [
  '-g',
  '--global',
  '--location',
  '--user',
  '--prefix',
  '-C',
  '--dir',
  '--cwd',
  '--directory',
  '--project',
  '-t',
  '--target',
];
const HARMLESS = ['--dry-run', '--help', '-h', '--version', '-v'];

/** Installs that a command line runs with another package manager than the one its folder has. */
export function checkCommand(command: string, place: { cwd: string; root: string }, standards: Compiled[]): Breach[] {
  return parseShell(command, place).steps.flatMap(({ forms, cwd }) => {
    const folder = inRepository(cwd, place);
    if (folder === undefined) return [];
    return forms.flatMap((form) => {
      const options = optionsOf(form);
      const program = options.program.replace(/^pip[\d.]+$/, 'pip');
      const [subcommand = '', ...packages] = options.operands;
      const manager = lookUp(MANAGERS, program);
      if (!manager?.installs.includes(subcommand) || hasFlag(options, ...ELSEWHERE, ...HARMLESS)) return [];
      const standard = standardsInForce(standards, folder ? `${folder}/package` : 'package').get(
        managerKey(manager.ecosystem),
      );
      // The right manager has to be installed with something.
      const isOff = standard && standard.value !== program && !packages.includes(standard.value);
      return isOff ? [{ standard, found: `\`${`${program} ${subcommand}`.trim()}\`` }] : [];
    });
  });
}
