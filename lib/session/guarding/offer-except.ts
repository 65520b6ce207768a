import { exceptionKind } from '../../guards/exception.ts';
import { guardKey } from '../../guards/key.ts';
import { namedWithReach } from '../../guards/mention.ts';
import { momentsOf } from '../../guards/traits.ts';
import { commandToType, shellQuote } from '../../rules/command-line.ts';
import type { Context } from '../../store/context.ts';
import { readLibrary } from '../../store/library.ts';
import { countsOf } from '../../store/outcomes.ts';

/** Offered at the second exception, then at the fourth, the eighth and so on, so that it never nags. */
export function offerExcept(
  context: Context,
  { id, key }: { id: string; key?: string },
  narrowing: string | undefined,
): string | undefined {
  const rule = readLibrary(context).rules.find((candidate) => candidate.id === id && candidate.status !== 'archived');
  const guard = rule?.guards.find((one) => key === undefined || guardKey(one) === key);
  if (!rule || !guard) return undefined;
  const count =
    rule.guards.length > 1 ? countsOf(rule.instinct, guardKey(guard)).excepted : (rule.instinct.score.exceptions ?? 0);
  if (count < 2 || !Number.isInteger(Math.log2(count)) || momentsOf(guard).join() === 'finish') return undefined;
  const placeholder = `<${exceptionKind(guard)}>`;
  return (
    `Instincts: you have made exceptions to ${namedWithReach(rule)}, in ${count} sessions. ` +
    `To let such calls through: ${commandToType('guard', id, `--except ${shellQuote(narrowing ?? placeholder)}`)}`
  );
}
