import { resolvePath } from '../paths.ts';
import type { Script, Start, Step } from './step.ts';
import { MAX_WRAPPERS, SHELL, unwrap, WINDOWS_SHELL } from './wrappers.ts';

const PLAIN_CHARS = 2_000;
const WORD = /[\w@%+=:,./-]+|"[^"$`\\]*"|'[^']*'/g;
/** The shell gives these a meaning of their own at the start of a command. */
const RESERVED =
  /^(?:if|then|elif|else|fi|for|select|while|until|do|done|case|esac|in|function|coproc|time|export|declare|local|readonly|typeset|alias)$|=/;

/** Whether a line is one program with literal words, which takes no shell parser to read. */
export function isPlain(command: string): boolean {
  return plainForms(command) !== undefined;
}

/** `parseShell` for plain lines. Any other line is the caller's mistake, and must not pass for one that does nothing. */
export function parsePlain(command: string, { cwd }: Start): Script {
  const forms = plainForms(command);
  if (!forms) throw new Error('This command needs the shell parser, which was not loaded');
  const step: Step = { ...forms, cwd: resolvePath('/', cwd), redirects: [] };
  return { steps: [step], proven: [step] };
}

function plainForms(command: string): Pick<Step, 'forms' | 'written'> | undefined {
  const written = command.length <= PLAIN_CHARS ? (command.match(WORD) ?? []) : [];
  if (written.length === 0 || written.join(' ') !== command || RESERVED.test(written[0] ?? '')) return undefined;
  const unwrapped = unwrap(written.map((word) => (/^["']/.test(word) ? word.slice(1, -1) : word)));
  const { forms } = unwrapped;
  if (forms.length >= MAX_WRAPPERS) return undefined;
  return forms.some(([program = '']) => program === 'eval' || SHELL.test(program) || WINDOWS_SHELL.test(program))
    ? undefined
    : unwrapped;
}
