import { pathIn } from '../../project/root.ts';
import { clip } from '../../rules/body.ts';
import type { Context } from '../../store/context.ts';
import { isInForce, type Rule } from '../../store/rule.ts';
import { filesHolding } from '../../store/synced.ts';

/** Names the instruction files that go on giving the agent a rule that has been retired. A notice gives its own `command`. */
export function stillSyncedLine(context: Context, rule: Rule, command = 'instincts sync'): string | undefined {
  const files = isInForce(rule) ? [] : filesHolding(context, rule.text, rule.scope);
  return files.length > 0
    ? `"${clip(rule.text, 60)}" is still in ${files.map((file) => pathIn(context.root, file) ?? file).join(', ')}: run "${command}".`
    : undefined;
}
