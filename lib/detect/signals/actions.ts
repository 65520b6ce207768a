import { posix } from 'node:path';
import { isEdit, type PastCall } from '../../guards/call.ts';
import { optionsOf, wordsOf } from '../../guards/shell/options.ts';
import { innermost, type Step } from '../../guards/shell/step.ts';
import { parseShell } from '../../guards/shell/steps.ts';

/** Programs that only look, or hold a command line together. Every session is full of them. */
const INCIDENTAL = wordsOf(`
  cd pushd popd pwd echo printf true false test : set export unset source read sleep wait exit date which type eval sh bash
  ls cat head tail less wc sort uniq cut tr awk sed tee diff jq file stat du tree mkdir touch basename dirname instincts`);
const GIT_LOOKS = wordsOf('status diff log show add branch rev-parse remote fetch ls-files ls-tree merge-base');
const GH_LOOKS = wordsOf('api view list diff checks status');

/** Programs whose first operand says what they do. */
const WITH_SUBCOMMAND = wordsOf(`
  git docker kubectl terraform go cargo dotnet make just task mise turbo nx mvn gradle gradlew composer bundle rake
  npm pnpm yarn bun deno uv poetry pip pip3`);

/** What a call does, in words that stay the same from one use to the next: `git commit`, `edit of .ts files`. */
export function actionsOf({
  tool,
  action,
  command,
  path,
}: Pick<PastCall, 'tool' | 'action' | 'command' | 'path'>): string[] {
  if (path && isEdit({ action })) return [editOf(path)];
  if (tool.startsWith('mcp__')) return [tool];
  if (!command) return [];
  return parseShell(command, { cwd: '/' }).steps.flatMap((step) => nameOf(formOf(step)) ?? []);
}

/** Past wrappers such as `sudo` and `npx`, but not past a package manager, which is a choice of its own. */
function formOf(step: Step): string[] {
  return step.forms.find(([program = '']) => WITH_SUBCOMMAND.includes(program)) ?? innermost(step);
}

export function editOf(path: string): string {
  const { ext, base } = posix.parse(path.replaceAll('\\', '/'));
  return `edit of ${ext ? `${ext.toLowerCase()} files` : base}`;
}

function nameOf(words: string[]): string | undefined {
  const { program, operands, maybeValue } = optionsOf(words);
  const sure = operands.filter((_, at) => !maybeValue.has(at));
  const [first = '', second = ''] = sure.length > 0 ? sure : operands;
  if (INCIDENTAL.includes(program) || (program === 'git' && GIT_LOOKS.includes(first))) return undefined;
  if (program === 'gh' && (GH_LOOKS.includes(first) || GH_LOOKS.includes(second))) return undefined;
  let name = program;
  if (program === 'gh') name = `gh ${first} ${second}`;
  else if (WITH_SUBCOMMAND.includes(program)) name += ` ${first === 'run' && program !== 'docker' ? second : first}`;
  // Anything else is an expansion or a piece of text.
  return /^\w[\w.:@/ -]{0,60}$/.test(name) ? name.trim() : undefined;
}
