import { exceptionKind } from '../../guards/exception.ts';
import { named } from '../../guards/mention.ts';
import { commandLine, shellQuote } from '../../rules/command-line.ts';
import type { Context } from '../../store/context.ts';
import { readLibrary } from '../../store/library.ts';

/** Offered at the second exception, then at the fourth, the eighth and so on, so that it never nags. */
export function offerExcept(context: Context, id: string, narrowing: string | undefined): string | undefined {
  const rule = readLibrary(context).rules.find((candidate) => candidate.id === id && candidate.status !== 'archived');
  const count = rule?.instinct.score.exceptions ?? 0;
  if (!rule || count < 2 || !Number.isInteger(Math.log2(count))) return undefined;
  const placeholder = rule.guards.every((guard) => exceptionKind(guard) === 'glob') ? '<glob>' : '<command>';
  return (
    `Instincts: you have made exceptions to ${named(rule)} in ${count} sessions. ` +
    `To let such calls through: ${commandLine('guard', id, `--except ${shellQuote(narrowing ?? placeholder)}`)}`
  );
}
