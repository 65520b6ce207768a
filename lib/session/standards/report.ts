import { findAgain } from '../../conventions/line-hash.ts';
import type { Breach } from '../../conventions/standards/check-edit.ts';
import { oneLine } from '../../rules/body.ts';
import { logEvent } from '../../store/events.ts';
import type { AfterCall } from '../event.ts';
import type { SessionContext } from '../views/views.ts';

/** Records every breach, and words those of a standard that this agent has not yet been told of. */
export function reportBreaches(
  breaches: Breach[],
  { call, agent }: AfterCall,
  context: SessionContext,
): string | undefined {
  const lines = breaches.flatMap(({ standard, found, path }) => {
    // It was compiled some time ago, perhaps on another branch. A line that moved may be in another section.
    if (findAgain(context.tree, standard)?.line !== standard.line) return [];
    const [key = ''] = standard.key.split(':');
    const at = standard.seal === undefined ? standard.file : `${standard.file}:${standard.line}`;
    logEvent(context, 'violation', {
      standard: key,
      expected: standard.value,
      declared: at,
      tool: call.tool,
      path,
    });
    if (!context.log.once(`standard:${agent ?? ''}:${standard.key}:${standard.value}`)) return [];
    const line = path
      ? `${path} now has ${found}, but ${at} declares ${key.replaceAll('_', ' ')}: ${standard.value}. Bring your change in line`
      : `You ran ${found}, but this project uses ${standard.value} (${at}). Remove any lock file that it made and use ${standard.value}`;
    return [oneLine(`${line}, unless the user asked otherwise.`)];
  });
  return lines.length > 0 ? lines.map((line) => `Project standard: ${line}`).join('\n') : undefined;
}
