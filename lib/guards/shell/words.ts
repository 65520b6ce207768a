import type { ParsedScript, Word, WordPart } from 'unbash';
import { innermost, outputOf, type Step } from './step.ts';

/** What expanding a word needs from the shell around it. */
export type Expander = {
  variable: (name: string) => string | undefined;
  /** Records the steps of a substitution, and returns the last. */
  substitute: (script: ParsedScript) => Step | undefined;
  root?: string;
};

const MAX_EXPANSIONS = 64;
const MAX_BRACED_CHARS = 2_000;
const INNERMOST_BRACES = /\{([^{},]*,[^{}]*)\}/;

/** The words that one becomes: `a.{js,ts}` is two. Past a limit, the rest of its braces stay as written. */
export function expandWords(word: Word, expander: Expander): string[] {
  if (word.text.length > MAX_BRACED_CHARS || !word.parts?.some(({ type }) => type === 'BraceExpansion'))
    return [expandWord(word, expander)];
  let words = [''];
  for (const part of word.parts) {
    const text = expandParts([part], expander);
    const choices = part.type === 'BraceExpansion' ? choicesIn(text.replace(/["']/g, '')) : [text];
    const endings = words.length * choices.length > MAX_EXPANSIONS ? [text] : choices;
    words = words.flatMap((start) => endings.map((ending) => start + ending));
  }
  return words.map((text) => text.replace(/^~(?=\/)/, expander.variable('HOME') ?? '$HOME'));
}

function choicesIn(braces: string): string[] {
  const choices = new Set([braces]);
  let turns = 0;
  for (const text of choices) {
    const match = turns++ < MAX_EXPANSIONS && INNERMOST_BRACES.exec(text);
    if (!match) continue;
    choices.delete(text);
    for (const choice of (match[1] ?? '').split(',')) choices.add(text.replace(match[0], () => choice));
  }
  return [...choices];
}

/** A word as the program would get it. What only a running shell knows stays as written, `$` included. */
export function expandWord(word: Word, expander: Expander): string {
  const value = word.parts ? expandParts(word.parts, expander) : word.value;
  const home = /^~(?:\/|$)/.test(word.text) ? (expander.variable('HOME') ?? '$HOME') : undefined;
  return home ? home + value.slice(1) : value;
}

export function expandParts(parts: readonly WordPart[], expander: Expander): string {
  return parts.map((part) => expandPart(part, expander) ?? part.text).join('');
}

function expandPart(part: WordPart, expander: Expander): string | undefined {
  switch (part.type) {
    case 'Literal':
    case 'SingleQuoted':
    case 'AnsiCQuoted':
      return part.value;
    case 'DoubleQuoted':
    case 'LocaleString':
      return expandParts(part.parts, expander);
    case 'SimpleExpansion':
      return expander.variable(part.text.slice(1));
    case 'ParameterExpansion':
      if (part.operation?.type === 'Default') expandWord(part.operation.operand, expander);
      return part.operation || part.prefix ? undefined : expander.variable(part.parameter);
    case 'CommandExpansion':
    case 'ProcessSubstitution': {
      const last = part.script && expander.substitute(part.script);
      // The text of a substitution is a command, and must not pass for a message or a path.
      return (last && part.type === 'CommandExpansion' ? printedBy(last, expander) : undefined) ?? '$(…)';
    }
    default:
      return undefined;
  }
}

function printedBy(step: Step, { root }: Expander): string | undefined {
  const words = innermost(step);
  switch (words.slice(0, 5).join(' ')) {
    case 'pwd':
      return step.cwd;
    case 'git rev-parse --show-toplevel':
      return root;
    case 'git branch --show-current':
    case 'git rev-parse --abbrev-ref HEAD':
      return 'HEAD';
    default:
      return words[0] === 'which' ? words[1] : outputOf(step)?.trimEnd();
  }
}
