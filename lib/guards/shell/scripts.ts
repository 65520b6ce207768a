import { toPosix } from './powershell.ts';
import { innermost, type Step } from './step.ts';
import { SHELL, shellArguments, WINDOWS_SHELL } from './wrappers.ts';

/** Git Bash needs `//c`, and PowerShell takes any start of `-Command`. */
const COMMAND_FLAG = /^(?:\/\/?[ck]|-c(?:om[mand]*)?)$/i;

/** The POSIX text of what `eval`, `bash -c`, `bash <<EOF`, `pwsh -Command` or `cmd /c` would run. */
export function scriptRunBy(step: Step): string | undefined {
  const [program = '', ...args] = innermost(step);
  if (program === 'eval') return args.join(' ');
  if (/^(?:iex|invoke-expression)$/i.test(program)) return toPosix(args.at(-1) ?? step.input ?? '');
  if (WINDOWS_SHELL.test(program)) return windowsScriptOf(args, step.input);
  if (!SHELL.test(program)) return undefined;
  const { letters, operands } = shellArguments(args);
  if (letters.includes('n')) return undefined;
  if (letters.includes('c')) return operands[0];
  return operands.length === 0 || letters.includes('s') ? step.input : undefined;
}

/** cmd's simple commands read as PowerShell's, whose aliases they are. */
function windowsScriptOf(args: string[], input: string | undefined): string | undefined {
  const flag = args.findIndex((arg) => COMMAND_FLAG.test(arg));
  const words = flag < 0 ? [] : args.slice(flag + 1).filter((word) => word !== '-');
  const line = words.map((word) => (words.length > 1 && /\s/.test(word) ? `'${word.replaceAll("'", "''")}'` : word));
  const script = line.join(' ') || input;
  return script && toPosix(script);
}
