import type { SyntaxNode, TestExpression } from 'unbash';
import { type AndOr, type Command, type Pipeline, parse, type Redirection, type Statement } from 'unbash';
import { LIMITS } from '../../rules/limits.ts';
import { resolvePath, UNKNOWN_FOLDER } from '../paths.ts';
import { textGivenTo } from './cmdlets.ts';
import { toPosix } from './powershell.ts';
import { scriptRunBy } from './scripts.ts';
import { ACTIVATE, innermost, outputOf, type Proof, type Script, type Start, type Step } from './step.ts';
import { type Expander, expandParts, expandWord, expandWords } from './words.ts';
import { MAX_WRAPPERS, shellArguments, unwrap } from './wrappers.ts';

const MAX_STEPS = 5_000;
const MAX_NESTED_SHELLS = 5;
const TOO_MANY = `it has over ${MAX_STEPS} commands`;
const TOO_DEEP = 'its commands are nested too deeply';
const MAX_EXPORTS = 100;
const MAX_VARIABLE_CHARS = 20_000;

/** One shell process. A subshell gets a copy, so its `cd` ends with it. */
type Shell = Start & {
  steps: Step[];
  /** Shared with every subshell, like `steps`. */
  reading: { loopTurns: number; unread?: string };
  variables: Map<string, string>;
  /** The exported ones. Replaced on each change, since steps and subshells share it. */
  env?: Record<string, string>;
  depth: number;
  previousCwd?: string;
  exitOnError?: boolean;
  pipefail?: boolean;
};

/** What a node inherits from those around it. */
type Context = { after?: Proof; pipedFrom?: Step; chained?: boolean };

/** Every program that a command line would run, in order. Text in quotes, comments and heredocs is none. */
export function parseShell(command: string, start: Start): Script {
  if (command.length > LIMITS.guardedChars)
    return { steps: [], proven: [], unread: `the command is over ${LIMITS.guardedChars / 2 ** 20} MB` };
  const cwd = resolvePath('/', start.cwd);
  const shell: Shell = { ...start, cwd, steps: [], reading: { loopTurns: 0 }, variables: new Map(), depth: 0 };
  try {
    const proven = walk(parse(start.dialect ? toPosix(command) : command), shell, {});
    return { steps: shell.steps, proven, unread: shell.reading.unread };
  } catch {
    // Nested deeper than the stack: keep what was read.
    return { steps: shell.steps, proven: [], unread: TOO_DEEP };
  }
}

/** Records the node's steps, and returns those that must have succeeded if the node did. */
function walk(node: SyntaxNode, shell: Shell, context: Context): Step[] {
  if (shell.steps.length >= MAX_STEPS || shell.reading.loopTurns > MAX_STEPS) {
    shell.reading.unread = TOO_MANY;
    return [];
  }
  switch (node.type) {
    case 'Script':
    case 'CompoundList':
      return walkList(node.commands, shell, context);
    case 'AndOr':
      return walkAndOr(node, shell, context);
    case 'Pipeline':
      return walkPipeline(node, shell, context);
    case 'Command':
      return walkCommand(node, shell, context);
    case 'Subshell':
      return walk(node.body, { ...shell }, context);
    case 'BraceGroup':
      return walk(node.body, shell, context);
    case 'Redirected': {
      const start = shell.steps.length;
      const group = redirect({ forms: [], cwd: shell.cwd, redirects: [] }, node.redirects, expanderOf(shell, context));
      const proven = walk(node.command, shell, context);
      const printed = shell.steps.slice(start).map((step) => outputOf(step) ?? '');
      shell.steps.push({ ...group, input: printed.join('\n') });
      return proven;
    }
    default:
      walkBranches(node, shell, context);
      return [];
  }
}

/** Parts that may or may not run, and so prove nothing. */
function walkBranches(node: SyntaxNode, shell: Shell, context: Context): void {
  if (node.type === 'If') {
    for (const { clause, then } of [node, ...node.elif])
      walk(then, shell, given(walk(clause, shell, context), context));
    if (node.else) walk(node.else, shell, context);
  } else if (node.type === 'For') {
    const values = (node.wordlist ?? []).flatMap((word) => expandWords(word, expanderOf(shell, context)));
    for (const value of values.length > 0 ? values : ['$1']) {
      shell.reading.loopTurns++;
      shell.variables.set(node.name.value, value);
      walk(node.body, shell, context);
    }
  } else if (node.type === 'Case') {
    for (const item of node.items) walk(item.body, shell, context);
  } else if (node.type === 'TestCommand') {
    expandTest(node.expression, expanderOf(shell, context));
  } else if ('body' in node && typeof node.body === 'object') {
    if (node.type === 'While') walk(node.clause, shell, context);
    walk(node.body, shell, context);
  }
}

function walkList(statements: readonly Statement[], shell: Shell, outer: Context): Step[] {
  const proven: Step[][] = [];
  let context = outer;
  for (const [index, { command, background }] of statements.entries()) {
    if (index === 1) context = { ...context, chained: true };
    const steps = walk(command, background ? { ...shell } : shell, context);
    // `set -e` lets a failure on the left of `&&` go by.
    const endsOnFailure = command.type === 'AndOr' ? exitsOnFailure(command) : shell.exitOnError;
    if (background || !(endsOnFailure || index === statements.length - 1)) continue;
    proven.push(steps);
    context = given(steps, context);
  }
  return proven.flat();
}

function walkAndOr(node: AndOr, shell: Shell, outer: Context): Step[] {
  let proven: Step[][] = [];
  let context = outer;
  for (const [index, command] of node.commands.entries()) {
    if (node.operators[index - 1] === '||') {
      walk(command, shell, { ...outer, chained: true });
      if (!isFailingExit(command)) [proven, context] = [[], outer];
    } else {
      const steps = walk(command, shell, index > 0 ? { ...context, chained: true } : context);
      proven.push(steps);
      context = given(steps, context);
    }
  }
  return proven.flat();
}

function walkPipeline({ commands, prefixes }: Pipeline, shell: Shell, context: Context): Step[] {
  const proven = commands.map((command, index) =>
    walk(command, commands.length > 1 ? { ...shell } : shell, {
      ...context,
      pipedFrom: index > 0 ? shell.steps.at(-1) : context.pipedFrom,
    }),
  );
  if (prefixes.some(({ type }) => type === 'Negation')) return [];
  return shell.pipefail ? proven.flat() : (proven.at(-1) ?? []);
}

function walkCommand(node: Command, shell: Shell, context: Context): Step[] {
  const expander = expanderOf(shell, context);
  const words: string[] = [];
  const assigned: Record<string, string> = {};
  for (const item of [...node.prefix, ...(node.name ? [node.name] : []), ...node.args]) {
    if (item.type === 'Word') words.push(...expandWords(item, expander));
    if (item.type !== 'Assignment' || item.value.type !== 'Word') continue;
    const value = expandWord(item.value, expander).slice(0, MAX_VARIABLE_CHARS);
    shell.variables.set(item.name, value);
    assigned[item.name] = value;
  }
  const isSetting = Object.keys(assigned).length > 0 && Object.keys(shell.env ?? {}).length < MAX_EXPORTS;
  const env = isSetting ? { ...shell.env, ...assigned } : shell.env;
  if (words[0] === 'export') shell.env = env;
  const input = textGivenTo(words) ?? (context.pipedFrom && outputOf(context.pipedFrom));
  const step: Step = { ...unwrap(words), env, cwd: shell.cwd, redirects: [], input, ...context };
  shell.steps.push(redirect(step, node.redirects, expander));
  applyBuiltin(/-Location$/.test(words[0] ?? '') ? innermost(step) : words, shell);

  const script = scriptRunBy(step);
  const isTooDeep = step.forms.length >= MAX_WRAPPERS || (script !== undefined && shell.depth >= MAX_NESTED_SHELLS);
  if (isTooDeep) shell.reading.unread = TOO_DEEP;
  if (script === undefined || shell.depth >= MAX_NESTED_SHELLS) return [step];
  const pipefail = innermost(step).includes('pipefail');
  const exitOnError = shellArguments(innermost(step).slice(1)).letters.includes('e');
  return [step, ...walk(parse(script), { ...shell, env, depth: shell.depth + 1, pipefail, exitOnError }, context)];
}

function redirect(step: Step, redirections: readonly Redirection[], expander: Expander): Step {
  for (const item of redirections) {
    if (item.type === 'HereDoc') {
      step.input = item.body.parts ? expandParts(item.body.parts, expander) : item.body.text;
      continue;
    }
    const target = item.target ? expandWord(item.target, expander) : '';
    if (item.type === 'HereString') step.input = target;
    else if (!item.operator.endsWith('&') && target !== '' && !target.startsWith('/dev/')) {
      const mode = item.operator === '<' ? 'read' : item.operator.endsWith('>>') ? 'append' : 'write';
      step.redirects.push({ path: resolvePath(step.cwd, target), mode });
    }
  }
  return step;
}

function applyBuiltin([program = '', ...args]: string[], shell: Shell): void {
  const sourced = program === 'source' || program === '.' ? (args[0] ?? '') : program;
  if (program === 'set') {
    for (const [index, arg] of args.entries()) {
      if (/^[-+][a-z]{0,4}e/.test(arg)) shell.exitOnError = arg.startsWith('-');
      if (arg === 'pipefail') shell.pipefail = args[index - 1]?.startsWith('-');
    }
  } else if (ACTIVATE.test(sourced)) {
    shell.env = { ...shell.env, VIRTUAL_ENV: resolvePath(shell.cwd, `${sourced}/../..`) };
  } else if (program === 'deactivate') {
    shell.env = { ...shell.env, VIRTUAL_ENV: '' };
  } else if (program === 'cd' || program === 'pushd' || program === 'popd') {
    const target = program === 'popd' ? '-' : (args.find((arg) => !/^-./.test(arg)) ?? shell.home ?? '$HOME');
    const next = target === '-' ? (shell.previousCwd ?? UNKNOWN_FOLDER) : resolvePath(shell.cwd, target);
    shell.previousCwd = shell.cwd;
    shell.cwd = next.includes('$') ? UNKNOWN_FOLDER : next;
  }
}

function expanderOf(shell: Shell, context: Context): Expander {
  const known = new Map([
    ['HOME', shell.home],
    ['PWD', shell.cwd],
  ]);
  return {
    root: shell.root,
    variable: (name) => shell.variables.get(name) ?? known.get(name),
    substitute: (script) => {
      const start = shell.steps.length;
      walk(script, { ...shell }, { after: context.after });
      return shell.steps.length > start ? shell.steps.at(-1) : undefined;
    },
  };
}

function expandTest(test: TestExpression, expander: Expander): void {
  if (test.type === 'TestBinary') for (const word of [test.left, test.right]) expandWord(word, expander);
  else if (test.type === 'TestUnary') expandWord(test.operand, expander);
  else if (test.type === 'TestLogical') for (const operand of test.operands) expandTest(operand, expander);
  else expandTest(test.type === 'TestNot' ? test.operand : test.expression, expander);
}

function given(steps: Step[], context: Context): Context {
  return { ...context, after: { steps, earlier: context.after } };
}

function exitsOnFailure({ operators, commands }: AndOr): boolean {
  return operators.at(-1) === '||' && isFailingExit(commands.at(-1));
}

/** `exit 1`, alone or at the end of `{ echo failed; exit 1; }`. */
function isFailingExit(node: SyntaxNode | undefined): boolean {
  if (node?.type === 'BraceGroup') return isFailingExit(node.body.commands.at(-1)?.command);
  return node?.type === 'Command' && node.name?.value === 'exit' && node.args[0]?.text !== '0';
}
