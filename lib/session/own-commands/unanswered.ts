import { rmSync } from 'node:fs';
import { namedWithReach } from '../../guards/mention.ts';
import { commandLine } from '../../rules/command-line.ts';
import type { Context } from '../../store/context.ts';
import { unansweredDir } from '../../store/learning/unanswered.ts';
import { readLibrary } from '../../store/library.ts';
import { queueNotice } from '../../store/notices.ts';
import { waiting } from '../../store/queue.ts';
import { isInForce } from '../../store/rule.ts';

const MOST_LINES = 5;

/** Tells the user, once, of the proposed rules that still wait for them. */
export function mentionUnanswered(context: Context): void {
  const queued = waiting<{ id: string }>(unansweredDir(context));
  for (const { file } of queued) rmSync(file, { force: true });
  const lines = readLibrary(context)
    .rules.filter((rule) => queued.some(({ item }) => item?.id === rule.id))
    .filter((rule) => rule.status !== 'archived' && !isInForce(rule))
    .map(
      (rule) =>
        `Instincts: the agent proposed ${namedWithReach(rule)}, which does not apply without your yes. To keep it: !${commandLine('confirm', rule.id)}`,
    );
  const more = lines.splice(MOST_LINES).length;
  if (more > 0) lines.push(`Instincts: and ${more} more. To go through them: !instincts review`);
  if (lines.length > 0) queueNotice(context, lines.join('\n'));
}
