import { existsSync } from 'node:fs';
import { activityOf } from '../../guards/activity.ts';
import { parseShell } from '../../guards/shell/steps.ts';
import type { Payload } from '../../hosts/claude-code/payload.ts';
import type { Reply } from '../../hosts/claude-code/reply.ts';
import { linkedPathIn } from '../../project/root.ts';
import type { Context } from '../../store/context.ts';

/** A new rule of the agent's can wait for the user, but an edit or removal would lift one of theirs at once. */
export function askBeforeChangingStore(
  { tool_name: tool = '', tool_input: input, cwd }: Payload,
  context: Context,
): Reply | undefined {
  const { touches } = activityOf({ tool, input, cwd }, { root: context.root, parseShell });
  const changed = touches.find(
    ({ action, path }) =>
      action !== 'read' &&
      existsSync(path) &&
      /^(?:global|projects|state)(?:\/|$)/.test(linkedPathIn(context.home, path) ?? ''),
  );
  const reason = `Instincts: this would change ${changed?.path}, among the files that hold your own rules.`;
  return changed && { decision: { kind: 'ask', reason } };
}
