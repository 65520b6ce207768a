import { existsSync } from 'node:fs';
import { activityOf } from '../../guard/activity.ts';
import { parseShell } from '../../guard/shell/steps.ts';
import type { Payload } from '../../host/payload.ts';
import type { Reply } from '../../host/reply.ts';
import { linkedPathIn } from '../../project/root.ts';
import type { Place } from '../../store/place.ts';

/** A new rule of the agent's can wait for the user, but an edit or removal would lift one of theirs at once. */
export function askBeforeChangingStore(
  { tool_name: tool = '', tool_input: input, cwd }: Payload,
  place: Place,
): Reply | undefined {
  const { touches } = activityOf({ tool, input, cwd }, { root: place.root, parseShell });
  const changed = touches.find(
    ({ action, path }) =>
      action !== 'read' &&
      existsSync(path) &&
      /^(?:global|projects|state)(?:\/|$)/.test(linkedPathIn(place.home, path) ?? ''),
  );
  const reason = `Instincts: this would change ${changed?.path}, among the files that hold your own rules.`;
  return changed && { decision: { kind: 'ask', reason } };
}
