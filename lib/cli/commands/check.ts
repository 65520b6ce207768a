import type { Command } from 'commander';
import { type Checked, checkCommand } from '../../commands/check.ts';
import { handle } from '../command.ts';

export function define(command: Command): void {
  command
    .argument('<command...>', 'a shell command, which is judged and never run')
    .allowUnknownOption()
    .addHelpText('after', "\nExits with 1 if a guard would stop it.\n\nExample:\n  instincts check 'git push --force'");
  handle(command, async ({ context, args }) => {
    const line = args.length === 1 ? args.join('') : args.map(quoted).join(' ');
    const checked = await checkCommand(context, line);
    const json = { command: line, verdict: checked.stopped ? 'deny' : 'pass', ...checked };
    const gaveUp = checked.unchecked.map(({ id, why }) => `Not checked against ${id}: ${why}.`);
    return { json, text: [...linesOf(checked), ...gaveUp].join('\n'), failed: checked.stopped };
  });
}

/** The shell has taken the quotes off words that were given one by one. */
function quoted(word: string): string {
  return /\s/.test(word) ? `'${word.replaceAll("'", "'\\''")}'` : word;
}

function linesOf({ stopped, paused, armed, findings, unchecked }: Checked): string[] {
  if (paused) return ['Passes: Instincts is paused.'];
  if (armed === 0) return ['Passes: no rule here has a guard.'];
  if (findings.length === 0 && unchecked.length === 0)
    return [`Passes: it concerns ${armed === 1 ? 'no guard' : `none of the ${armed} guards`} here.`];
  const details = findings.flatMap(({ id, rule, enforces, outcome, what, advice }) => {
    const verdict = {
      broken: `It ${what}. ${advice}`,
      excepted: `It ${what}, which you asked for.`,
      followed: 'It follows the rule.',
    };
    return ['', `"${rule}" (${id})`, `  The guard ${enforces}.`, `  ${verdict[outcome]}`];
  });
  return [stopped ? 'Would be stopped.' : 'Passes.', ...details];
}
